"""Lay texts out as the network's input: one pass over its sentence for each predicate or event noun."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch

from ...arguments.analysis import Syntax
from ...nn.multitask import REACH, Passes
from ...records import KINDS
from ...text.reading import Reading
from .lexicon import UNKNOWN, Lexicon

_BATCH = 6000  # words, padding included
# The paper's five dependency types, in its order. That of an event noun's own bunsetsu follows the last.
_DEPENDS, _IS_HEAD, _UNRELATED, _SAME_BUNSETSU = range(4)


class Pass(NamedTuple):
    """Positions count the model's words from the start of the text."""

    task: int  # the index in KINDS
    word: int
    start: int
    stop: int


class Text(NamedTuple):
    """A text in the model's words."""

    surfaces: list[str]
    bunsetsu: np.ndarray  # for each word, its bunsetsu
    heads: np.ndarray  # for each word, the head of its bunsetsu
    eventhood: np.ndarray  # (n, 2) whether it is an event noun, and whether it is a predicate
    passes: list[Pass]


def words_of(starts: Sequence[int]) -> list[int]:
    """For each short unit, the model's word that holds it."""
    return np.arange(len(starts) - 1).repeat(np.diff(starts)).tolist()


def lay_out(reading: Reading, syntax: Syntax, starts: list[int], mentions: Iterable[tuple[int, str]]) -> Text:
    """`starts` are those of `word_starts`. Each mention, a short unit and its kind, becomes a pass."""
    word_of, passes = words_of(starts), []
    eventhood = np.zeros((len(starts) - 1, 2), dtype=bool)
    for unit, kind in mentions:
        word, task, sentence = word_of[unit], KINDS.index(kind), reading.sentence_of(unit)
        first, last = word_of[reading.sentences[sentence]], word_of[reading.sentences[sentence + 1] - 1]
        passes.append(Pass(task, word, max(first, word - REACH), min(last, word + REACH) + 1))
        eventhood[word, 1 - task] = True
    bunsetsu = np.array(syntax.bunsetsu, dtype=np.int64)[starts[:-1]]
    surfaces = [reading.surface(*units) for units in pairwise(starts)]
    return Text(surfaces, bunsetsu, np.array(syntax.heads, dtype=np.int64)[bunsetsu], eventhood, passes)


def _by_length(lengths: np.ndarray) -> Iterator[np.ndarray]:
    order = np.argsort(-lengths, kind="stable")
    while len(order):
        size = max(1, _BATCH // lengths[order[0]])
        yield order[:size]
        order = order[size:]


def batches(
    texts: Sequence[Text], lexicon: Lexicon, device: torch.device
) -> Iterator[tuple[list[int], Passes]]:
    """The passes of all texts in batches of like length, each with the running numbers of its passes."""
    passes = [one for text in texts for one in text.passes]
    if not passes:
        return
    rows = np.array([lexicon.rows.get(surface, UNKNOWN) for text in texts for surface in text.surfaces])
    bunsetsu = np.concatenate([text.bunsetsu for text in texts])
    heads = np.concatenate([text.heads for text in texts])
    eventhood = np.concatenate([text.eventhood for text in texts])
    offsets = np.cumsum([0, *(len(text.surfaces) for text in texts[:-1])])
    table = np.array(passes)
    table[:, 1:] += offsets.repeat([len(text.passes) for text in texts])[:, None]
    for numbers in _by_length(table[:, 3] - table[:, 2]):
        numbers = numbers[np.argsort(table[numbers, 0], kind="stable")]
        task, own, start, stop = table[numbers].T
        at = np.minimum(
            start + np.arange((stop - start).max())[:, None], stop - 1
        )  # padded with the last word
        types = np.select(
            [bunsetsu[at] == bunsetsu[own], heads[at] == bunsetsu[own], bunsetsu[at] == heads[own]],
            [_SAME_BUNSETSU + task, _DEPENDS, _IS_HEAD],
            _UNRELATED,
        )
        distances = (bunsetsu[own] - bunsetsu[at]).clip(-REACH, REACH)
        arrays = (rows[at], own - at, distances, types, eventhood[at], own - start, stop - start)
        tensors = (torch.from_numpy(array).to(device) for array in arrays)
        yield numbers.tolist(), Passes._make([*tensors, int((task == 0).sum())])
