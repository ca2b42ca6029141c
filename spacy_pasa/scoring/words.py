"""Score frames word by word, as section 5.1 of Omori and Komachi (2019) does.

A case has at most one right word, in the predicate's sentence. Every word that a system labels counts, under
the category of its own position.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from spacy.training import Example
from spacy.util import registry

from ..extensions import get_frames
from ..gold import ArgumentGold, get_gold
from ..records import KINDS, PREDICATE
from ..text.reading import GIVEN_SYNTAX
from .arguments import TASKS
from .counts import Counts

CASES = ("NOM", "ACC", "DAT")
GROUPS = ("dep", "zero", "bunsetsu", "attributive")

Triple = tuple[int, str, int]  # predicate, case, argument; words count from the start of the sentence


class Tree(NamedTuple):
    bunsetsu: Sequence[int]  # for each word
    heads: Sequence[int]  # for each bunsetsu

    def groups(self, predicate: int, word: int) -> tuple[str, ...]:
        """A word's category, and "attributive" as well if the predicate modifies it: パン in 買ったパン."""
        own, other = self.bunsetsu[predicate], self.bunsetsu[word]
        if own == other:
            return ("bunsetsu",)
        if self.heads[own] == other:
            return ("dep", "attributive")
        return ("dep",) if self.heads[other] == own else ("zero",)

    def choose(self, predicate: int, words: Iterable[int]) -> int:
        """Of several gold arguments: one with a dependency, then the nearest, then the one on the left."""
        return min(
            words, key=lambda word: ("dep" not in self.groups(predicate, word), abs(predicate - word), word)
        )


def _triples(example: Example, tree: Tree, gold: ArgumentGold, kind: str) -> tuple[set[Triple], set[Triple]]:
    """The right links of one kind of frame, and the system's."""
    starts = [token.idx for token in example.reference]

    def word(char: int) -> int:
        return bisect_right(starts, char) - 1

    right = set()
    for frame in gold.frames:
        own = word(frame.word[1] - 1)
        for case, slot in frame.slots.items() if frame.kind == kind else ():
            if words := {word(x[1] - 1) for x in slot.arguments if not isinstance(x, str)} - {own}:
                right.add((own, case, tree.choose(own, words)))
    known = {(word(frame.word[1] - 1), case) for frame in gold.frames for case in frame.slots}
    said = {
        (word(frame.end_char - 1), argument.case, word(argument.head_char))
        for frame in get_frames(example.predicted)
        for argument in frame.arguments
        if frame.kind == kind and argument.head_char is not None
    }
    return right, {triple for triple in said if triple[:2] in known}


def count_words(examples: Iterable[Example], *, kind: str) -> dict[str, Counts]:
    """Counts for "all", for each of GROUPS, and for each of those by case, as in "dep NOM"."""
    counts = {name: Counts() for name in ("all", *GROUPS, *(f"{g} {case}" for g in GROUPS for case in CASES))}
    for example in examples:
        gold = get_gold(example.reference, ArgumentGold)
        if gold is None or GIVEN_SYNTAX not in example.reference.user_data:
            raise ValueError(
                "spacy_pasa.WordScorer.v1 scores a corpus's own words. Read the corpus with "
                "spacy_pasa.GoldSentences.v1, or leave the component's scorer out to score from raw text."
            )
        tree = Tree(*example.reference.user_data[GIVEN_SYNTAX])
        right, said = _triples(example, tree, gold, kind)
        for triple in right | said:
            predicate, case, word = triple
            groups = tree.groups(predicate, word)
            if kind != PREDICATE or "bunsetsu" not in groups:
                is_right, is_said = triple in right, triple in said
                for name in ("all", *groups, *(f"{group} {case}" for group in groups)):
                    counts[name].add(gold=is_right, said=is_said, right=is_right and is_said)
    return counts


def score_words(examples: Iterable[Example], *, kind: str, **_: Any) -> dict[str, Any]:
    """The scores of one component. `per_type` leaves out what neither the corpus nor the system has."""
    counts, task = count_words(examples, kind=kind), TASKS[kind]
    per_type = {name: found.to_dict() for name, found in counts.items() if found.gold or found.said}
    scores = {f"{task}_{name}": value for name, value in counts["all"].to_dict().items()}
    return scores | {f"{task}_intra_f": counts["all"].f, f"{task}_per_type": per_type}


@registry.scorers("spacy_pasa.WordScorer.v1")
def make_word_scorer(kind: str) -> Callable[..., dict[str, Any]]:
    if kind not in KINDS:
        raise ValueError(f"The kind of spacy_pasa.WordScorer.v1 is {' or '.join(KINDS)}, not {kind!r}.")
    return partial(score_words, kind=kind)
