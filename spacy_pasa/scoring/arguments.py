"""Score frames from raw text against gold arguments, by character position.

Each (predicate, case) is one slot. Its best-scored argument is right if it lies in the base phrase of any gold
argument or of a mention of the same entity. Gold that a system cannot reach counts as missed.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from spacy.training import Example

from ..extensions import get_frames
from ..gold import Answer, ArgumentGold, get_gold
from ..records import EVENT_NOUN, PREDICATE, Argument, Frame
from .counts import Counts

TASKS = {PREDICATE: "pasa", EVENT_NOUN: "enasa"}
CATEGORIES = ("dep", "bunsetsu", "zero", "inter", "exophora")  # nearest first
_INTRA_CASES = ("NOM", "ACC", "DAT")
MAIN_CASES = (*_INTRA_CASES, "NOM2")

Place = int | str  # a base phrase, or an exophor


class _Layout:
    """Where characters lie among the gold phrases. Without those, each gold word stands for its phrase."""

    def __init__(self, gold: ArgumentGold) -> None:
        self.gold = gold
        if gold.phrases:
            self.starts = [phrase.span[0] for phrase in gold.phrases]
        else:
            slots = [slot for frame in gold.frames for slot in frame.slots.values()]
            words = [frame.word for frame in gold.frames] + [
                x for slot in slots for x in slot.arguments + slot.also
            ]
            self.starts = sorted({0, *(edge for word in words if not isinstance(word, str) for edge in word)})

    def at(self, char: int) -> int:
        return bisect_right(self.starts, char) - 1

    def of_answer(self, answer: Answer) -> Place:
        return answer if isinstance(answer, str) else self.at(answer[1] - 1)

    def of_argument(self, argument: Argument) -> Place:
        return argument.exophor or self.at(argument.head_char or 0)

    def kind(self, place: int, marked: str) -> str:
        """A phrase's task goes by its morphology, where the corpus has it."""
        if not self.gold.phrases:
            return marked
        return PREDICATE if self.gold.phrases[place].verbal else EVENT_NOUN

    def category(self, predicate: int, place: Place) -> str | None:
        if isinstance(place, str):
            return "exophora"
        if not self.gold.phrases:
            return None
        a, b, heads = self.gold.phrases[predicate], self.gold.phrases[place], self.gold.bunsetsu_heads
        if a.sentence != b.sentence:
            return "inter"
        if a.bunsetsu == b.bunsetsu:
            return "bunsetsu"
        return "dep" if heads[a.bunsetsu] == b.bunsetsu or heads[b.bunsetsu] == a.bunsetsu else "zero"


class ArgumentScorer:
    """Counts by task ("pasa", "enasa") and measure: see `add`."""

    def __init__(self) -> None:
        self.counts: dict[str, dict[str, Counts]] = {task: defaultdict(Counts) for task in TASKS.values()}

    def add(self, gold: ArgumentGold, frames: Sequence[Frame]) -> None:
        """Count one document.

        `all` covers NOM, ACC, DAT and NOM2, as each category does; `intra` NOM, ACC and DAT inside the
        sentence; `every case` what it says. `detection` is of frames, `further` of a slot's arguments after
        its first, and `category` is how often a right argument has the right category.
        """
        layout = _Layout(gold)
        known = {layout.at(frame.word[1] - 1): frame for frame in gold.frames}
        found: dict[int, str] = {}
        said: dict[int, dict[str, list[Argument]]] = defaultdict(lambda: defaultdict(list))
        for frame in frames:
            found.setdefault(place := layout.at(frame.end_char - 1), frame.kind)
            for argument in sorted(frame.arguments, key=lambda argument: -argument.score):
                said[place][argument.case].append(argument)
        for place in known.keys() | (found.keys() if gold.complete else set()):
            marked = known.get(place)
            kind, slots = (marked.kind, marked.slots) if marked else (None, {})
            for name, task in TASKS.items():
                is_gold, is_said = kind == name, found.get(place) == name
                self.counts[task]["detection"].add(gold=is_gold, said=is_said, right=is_gold and is_said)
            counts = self.counts[TASKS[layout.kind(place, kind or found.get(place, PREDICATE))]]
            for case in slots.keys() | (said[place].keys() if kind is None else set()):
                answers = slots[case].arguments + slots[case].also if case in slots else []
                _count_slot(
                    counts, layout, place, case, {layout.of_answer(x) for x in answers}, said[place][case]
                )

    def overall(self) -> Counts:
        """`all` for both tasks together."""
        total = Counts()
        for counts in self.counts.values():
            total.add(**vars(counts["all"]))
        return total

    def table(self) -> dict[str, dict[str, dict[str, float]]]:
        return {
            task: {name: c.to_dict() for name, c in sorted(counts.items())}
            for task, counts in self.counts.items()
        }


def _count_slot(
    counts: dict[str, Counts],
    layout: _Layout,
    predicate: int,
    case: str,
    answers: set[Place],
    said: list[Argument],
) -> None:
    places = [layout.of_argument(argument) for argument in said]
    right = bool(places) and places[0] in answers
    for name in (case, "every case", *(["all"] if case in MAIN_CASES else [])):
        counts[name].add(gold=bool(answers), said=bool(places), right=right)
    if case not in MAIN_CASES:
        return
    for place in places[1:]:
        if place != places[0]:
            counts["further"].add(gold=1, said=1, right=place in answers)
    category = layout.category(predicate, places[0]) if places else None
    categories = {layout.category(predicate, answer) for answer in answers}
    nearest = next((name for name in CATEGORIES if name in categories), None)
    if nearest:
        counts[nearest].add(gold=1, said=right, right=right)
    if category and right:
        counts["category"].add(gold=1, said=1, right=category == said[0].category)
    elif category:
        counts[category].add(said=1)
    if case in _INTRA_CASES and layout.gold.phrases:
        due = nearest in CATEGORIES[:3]
        counts["intra"].add(
            gold=due, said=category in CATEGORIES[:3] or (due and bool(places)), right=right and due
        )


def score_arguments(examples: Iterable[Example], *, kind: str, **_: Any) -> dict[str, Any]:
    """The scores of one component, for `spacy train` and `spacy evaluate`."""
    scorer, task = ArgumentScorer(), TASKS[kind]
    for example in examples:
        if (gold := get_gold(example.reference, ArgumentGold)) is not None:
            scorer.add(gold, get_frames(example.predicted))
    counts = scorer.counts[task]
    main = (
        counts["all"] if counts["all"].gold else counts["every case"]
    )  # a corpus may have labels of its own
    scores: dict[str, Any] = {f"{task}_{name}": value for name, value in main.to_dict().items()}
    return scores | {f"{task}_intra_f": counts["intra"].f, f"{task}_per_type": scorer.table()[task]}
