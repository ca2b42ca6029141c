"""Pair a text's mentions, and lay the pairs out as chains."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import torch

from ...nn.sec import Chains
from ...temporal.analysis import Question
from ...temporal.pairing import CATEGORIES, DCT, PAIRINGS, Mentions, Pair
from ..windows import tensor
from .mentions import Found

_WORD_DISTANCES = (-40, -24, -14, -9, -6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8, 11, 15, 22, 32, 48)


class Paired(NamedTuple):
    pairs: list[Pair]  # in chain order
    table: np.ndarray  # a row a pair: category, then for source and target `_COLUMNS` each


_COLUMNS = ("row", "word", "sentence", "events before", "times before")


def _main_events(events: Sequence[Found], sentences: Sequence[int]) -> list[int]:
    best: dict[int, int] = {}
    for i, (event, sentence) in enumerate(zip(events, sentences, strict=True)):
        if event.main > (events[best[sentence]].main if sentence in best else 0):
            best[sentence] = i
    return list(best.values())


def pair_up(
    question: Question, events: list[Found], times: list[Found], *, pairing: str, categories: Collection[str]
) -> Paired:
    mentions, n = events + times, len(events)
    event_words, time_words = [event.word for event in events], [time.word for time in times]
    sentences = [question.reading.sentence_of(mention.word) for mention in mentions]
    times_before = [bisect_left(time_words, mention.word) for mention in mentions]
    if question.pairs is None:
        layout = Mentions(sentences[:n], sentences[n:], times_before[:n], _main_events(events, sentences[:n]))
        pairs = list(PAIRINGS[pairing](layout))
    else:
        event_at = {event.chars: i for i, event in enumerate(events)}
        time_at = {time.chars: n + i for i, time in enumerate(times)}
        pairs = [
            Pair(
                event_at[source],
                DCT if target is None else (time_at if category == "E2T" else event_at)[target],
                category,
            )
            for source, target, category in question.pairs
        ]
    places = [mention.word for mention in mentions] + [-1]  # the last stands for the DCT, which comes first
    pairs = sorted(
        (pair for pair in pairs if pair.category in categories), key=lambda p: (p.source, places[p.target])
    )
    rows = [
        (mention.row, mention.word, sentence, bisect_left(event_words, mention.word), before)
        for mention, sentence, before in zip(mentions, sentences, times_before, strict=True)
    ]
    columns = np.array([*rows, (-1,) * len(_COLUMNS)], dtype=np.int32)
    ends = np.array(
        [(CATEGORIES.index(c), source, target) for source, target, c in pairs], dtype=np.int32
    ).reshape(-1, 3)
    return Paired(pairs, np.concatenate([ends[:, :1], columns[ends[:, 1]], columns[ends[:, 2]]], 1))


def to_chains(table: np.ndarray, device: torch.device) -> Chains:
    """The network's input for whole chains of `Paired.table` rows."""
    category, (source, target) = table[:, 0], np.split(table[:, 1:], 2, axis=1)
    opens = np.append(True, source[1:, 0] != source[:-1, 0])
    steps = np.arange(len(table)) - opens.nonzero()[0][opens.cumsum() - 1]
    _, words, sentences, events, times = ((target - source) * (target[:, :1] >= 0)).T
    is_time = category == CATEGORIES.index("E2T")
    places = [
        4 * category + sentences.clip(-1, 2) + 1,
        16 + 24 * is_time + np.searchsorted(_WORD_DISTANCES, words),
        64 + 10 * is_time + events.clip(-4, 5) + 4,
        84 + 6 * (2 * is_time + (words > 0)) + times.clip(-3, 2) + 3,
        108 + 12 * is_time + 3 * (np.abs(events).clip(0, 3)) + times.clip(-2, 0) + 2,
    ]
    return Chains(*(tensor(x, device) for x in (source[:, 0], target[:, 0], steps, np.stack(places, 1))))
