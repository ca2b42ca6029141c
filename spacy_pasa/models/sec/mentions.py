"""Encode texts window by window, and keep only their mentions: ranges, vectors and tags."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from ...gold import Range
from ...nn.sec import N_TAGS, SECNetwork
from ...temporal.analysis import Question
from ...text.reading import Reading
from ..windows import tensor

EVENT_TAG, TIME_TAG = 1, 3  # of a mention's first word; its later words have the next tag


class Stretch(NamedTuple):
    """The words `start:start + length` of one text. It answers for its `core`, which counts from `start`."""

    text: int
    start: int
    length: int
    core: range


class Encoded(NamedTuple):
    stretches: list[Stretch]
    vectors: Tensor  # one row a word, the stretches end to end


class Found(NamedTuple):
    chars: Range
    word: int  # the first
    row: int  # in the matrix of mention vectors
    main: float  # the logit of being a main-clause event


class Collected(NamedTuple):
    events: list[list[Found]]  # by text, in text order
    times: list[list[Found]]
    vectors: Tensor
    tagged: list[tuple[Stretch, Tensor]]  # in training only: the tagger's logits for each core


def _tagged_ranges(tags: np.ndarray, tag: int, breaks: np.ndarray) -> np.ndarray:
    """(n, 2) word ranges. A later word's tag with nothing before it opens a mention too."""
    inside = (tags == tag) | (tags == tag + 1)
    goes_on = np.append(False, (tags[1:] == tag + 1) & inside[:-1]) & ~breaks
    return np.stack(
        [(inside & ~goes_on).nonzero()[0], (inside & ~np.append(goes_on[1:], False)).nonzero()[0] + 1], 1
    )


def word_range(reading: Reading, chars: Range) -> Range:
    words = reading.words_in(*chars)
    return (words.start, words.stop) if words else (reading.word_at(chars[0]), reading.word_at(chars[0]) + 1)


def _in_core(
    reading: Reading, stretch: Stretch, given: list[Range] | None, tagged: np.ndarray
) -> list[tuple[Range, Range]]:
    """The word range and the character range of each mention that starts in a stretch's core."""
    first, last = stretch.start + stretch.core.start, stretch.start + stretch.core.stop
    if given is None:
        ranges = (tagged + stretch.start).tolist()
        return [((a, b), (reading.starts[a], reading.ends[b - 1])) for a, b in ranges if first <= a < last]
    low, high = (
        bisect_left(given, edge, key=lambda chars: word_range(reading, chars)[0]) for edge in (first, last)
    )
    return [(word_range(reading, chars), chars) for chars in given[low:high]]


def collect(network: SECNetwork, batches: Iterable[Encoded], questions: Sequence[Question]) -> Collected:
    """A mention's vector is the sum of its words' vectors."""
    events: list[list[Found]] = [[] for _ in questions]
    times: list[list[Found]] = [[] for _ in questions]
    vectors, tagged, n_rows = [], [], 0
    for stretches, words in batches:
        logits = network.tagger(words)
        scores = logits.detach().cpu().numpy()
        tags, mains = scores[:, :N_TAGS].argmax(1), scores[:, N_TAGS].tolist()
        offsets = np.cumsum([0] + [stretch.length for stretch in stretches])
        breaks = np.zeros(len(tags), dtype=bool)
        for stretch, offset in zip(stretches, offsets, strict=False):
            sentences = questions[stretch.text].reading.sentences
            low, high = (bisect_left(sentences, stretch.start + x) for x in (0, stretch.length))
            breaks[[offset] + [word - stretch.start + offset for word in sentences[low:high]]] = True
        found = {tag: _tagged_ranges(tags, tag, breaks) for tag in (EVENT_TAG, TIME_TAG)}
        cuts = {tag: ranges[:, 0].searchsorted(offsets) for tag, ranges in found.items()}
        members: list[int] = []
        bags: list[int] = []
        for i, (stretch, offset) in enumerate(zip(stretches, offsets.tolist(), strict=False)):
            question, shift = questions[stretch.text], offset - stretch.start
            for tag, given, kept in ((EVENT_TAG, question.events, events), (TIME_TAG, question.times, times)):
                own = found[tag][cuts[tag][i] : cuts[tag][i + 1]] - offset
                for (first, last), chars in _in_core(question.reading, stretch, given, own):
                    rows = range(first + shift, min(last + shift, offset + stretch.length))
                    kept[stretch.text].append(Found(chars, first, n_rows + len(bags), mains[rows[0]]))
                    bags.append(len(members))
                    members += rows
            if network.training:
                tagged.append((stretch, logits[offset + stretch.core.start : offset + stretch.core.stop]))
        if bags:
            summed = F.embedding_bag(
                tensor(members, words.device), words, tensor(bags, words.device), mode="sum"
            )
            vectors.append(network.narrow(summed))
            n_rows += len(bags)
    for mentions in (*events, *times):
        mentions.sort()
    return Collected(events, times, torch.cat(vectors) if vectors else torch.zeros(0), tagged)
