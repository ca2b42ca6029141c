"""Turn gold arguments into the pointer network's targets."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ...arguments.analysis import BASE_PHRASE, BUNSETSU, INSIDE
from ...gold import ArgumentGold, Range, Slot
from ...records import KINDS
from ...text.reading import Reading
from ..windows import Window, windows
from .reach import FIXED

UNKNOWN = -100


class Lesson(NamedTuple):
    """The targets of one window. Units count from the window's first."""

    window: Window
    boundaries: np.ndarray  # (T,)
    kinds: np.ndarray  # (U, 3) the probability of no frame and of each of KINDS; zeros if unknown
    heads: np.ndarray  # (n, 3) unit, its head, whether they are conjuncts
    answers: np.ndarray  # (n, 4) unit, role, target unit or -1 - the index in FIXED, whether it is as marked
    shares: np.ndarray  # (n,) a teacher's probability of each answer; 0 for gold, where any one will do


class _Aligner:
    def __init__(self, reading: Reading, window: Window) -> None:
        self.reading, self.window = reading, window
        self.unit_of = window.opens_unit.cumsum() - 1
        self.unit_starts = window.opens_unit.nonzero()[0]

    def word(self, char: int) -> int:
        return self.reading.word_at(char) - self.window.start

    def unit(self, span: Range) -> int | None:
        """The unit of a range's last character, if the window holds it."""
        word = self.word(span[1] - 1)
        return int(self.unit_of[word]) if 0 <= word < len(self.unit_of) else None

    def core_unit(self, span: Range) -> int | None:
        unit = self.unit(span)
        return unit if unit is not None and self.unit_starts[unit] in self.window.core else None

    def answers(self, unit: int, role: int, slot: Slot) -> list[tuple[int, int, int, int]]:
        if not slot.arguments:
            return [(unit, role, -1, 1)]
        targets: dict[int, int] = {}
        for marked, answers in ((0, slot.also), (1, slot.arguments)):
            for answer in answers:
                target = -1 - FIXED.index(answer) if isinstance(answer, str) else self.unit(answer)
                if target is not None and target != unit:
                    targets[target] = marked
        return [(unit, role, target, marked) for target, marked in targets.items()]


def _syntax(aligner: _Aligner, gold: ArgumentGold) -> tuple[np.ndarray, np.ndarray]:
    core, n_words = aligner.window.core, len(aligner.unit_of)
    boundaries = np.full(n_words, UNKNOWN)
    heads: dict[int, tuple[int, int]] = {}
    for i, phrase in enumerate(gold.phrases):
        first, last = aligner.word(phrase.span[0]), aligner.word(phrase.span[1] - 1)
        if last < core.start or first >= core.stop:
            continue
        first, last = max(first, 0), min(last, n_words - 1)
        opens = i == 0 or gold.phrases[i - 1].bunsetsu != phrase.bunsetsu
        if boundaries[first] == UNKNOWN:  # otherwise the phrase starts inside one of our words
            boundaries[first] = BUNSETSU if opens else BASE_PHRASE
        boundaries[first + 1 : last + 1] = INSIDE
        own = aligner.unit(phrase.word)
        head = aligner.unit(gold.phrases[phrase.head].word) if phrase.head >= 0 else None
        for word in range(first, last + 1):
            if aligner.window.opens_unit[word] and own is not None:
                unit = int(aligner.unit_of[word])
                if unit < own:
                    heads[unit] = (own, 0)
                elif head is not None:
                    heads[unit] = (head, phrase.parallel)
    return boundaries, np.array([(unit, *head) for unit, head in heads.items()], dtype=np.int64).reshape(
        -1, 3
    )


def lessons(reading: Reading, gold: ArgumentGold, roles: Mapping[str, int]) -> list[Lesson]:
    """`roles` numbers the model's cases and side relations."""
    found = []
    for window in windows(reading):
        aligner = _Aligner(reading, window)
        kinds = np.zeros((len(aligner.unit_starts), 1 + len(KINDS)))
        if gold.complete:
            kinds[aligner.unit_of[window.core.start : window.core.stop], 0] = 1
        slots: dict[tuple[int, int], Slot] = {}
        for frame in gold.frames:
            if (unit := aligner.core_unit(frame.word)) is not None:
                kinds[unit] = [frame.kind == kind for kind in (None, *KINDS)]
                if unknown := [case for case in frame.slots if case not in roles]:
                    raise ValueError(
                        f"The training data has the case {unknown[0]!r}, which these weights do not know. "
                        "Train with pretrained = null to learn new labels."
                    )
                slots |= {(unit, roles[case]): slot for case, slot in frame.slots.items()}
        for phrase in gold.phrases:
            if (unit := aligner.core_unit(phrase.word)) is not None:
                slots |= {
                    (unit, roles[name]): slot for name, slot in phrase.relations.items() if name in roles
                }
        answers = [row for (unit, role), slot in slots.items() for row in aligner.answers(unit, role, slot)]
        boundaries, heads = _syntax(aligner, gold)
        rows = np.array(answers, dtype=np.int32).reshape(-1, 4)
        found.append(Lesson(window, boundaries, kinds, heads, rows, np.zeros(len(rows))))
    return found
