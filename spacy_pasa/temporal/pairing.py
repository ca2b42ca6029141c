"""Which pairs of mentions get a link. Each corpus has its own way, and a model keeps that of its corpus."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

CATEGORIES = ("E2D", "E2T", "E2E", "MAT")
DCT = -1
_MOST_TARGETS = 32  # on each side of an event, so that one endless sentence still takes linear time


class Mentions(NamedTuple):
    """The mentions of a text, each kind in text order. They are numbered events first, then times."""

    event_sentences: Sequence[int]
    time_sentences: Sequence[int]
    times_before: Sequence[int]  # for each event, how many times precede it
    main_events: Sequence[int]  # at most one a sentence


class Pair(NamedTuple):
    source: int
    target: int  # or DCT
    category: str


def _times(mentions: Mentions, event: int, *, reach: int) -> Iterator[Pair]:
    sentence, here = mentions.event_sentences[event], mentions.times_before[event]
    first = max(bisect_left(mentions.time_sentences, sentence - reach), here - _MOST_TARGETS)
    last = min(bisect_right(mentions.time_sentences, sentence + reach), here + _MOST_TARGETS)
    return (Pair(event, len(mentions.event_sentences) + time, "E2T") for time in range(first, last))


def adjacent(mentions: Mentions) -> Iterator[Pair]:
    """BCCWJ-TimeBank: the DCT, the times of the sentence, the next event, and the next main-clause event."""
    n_events = len(mentions.event_sentences)
    next_main = dict(zip(mentions.main_events, mentions.main_events[1:], strict=False))
    for event in range(n_events):
        yield Pair(event, DCT, "E2D")
        yield from _times(mentions, event, reach=0)
        if event + 1 < n_events:
            yield Pair(event, event + 1, "E2E")
        if next_main.get(event, event) > event + 1:
            yield Pair(event, next_main[event], "MAT")


def dense(mentions: Mentions) -> Iterator[Pair]:
    """TimeBank-Dense and MATRES: the DCT, and every mention in the same or a neighbouring sentence."""
    for event, sentence in enumerate(mentions.event_sentences):
        yield Pair(event, DCT, "E2D")
        yield from _times(mentions, event, reach=1)
        last = min(bisect_right(mentions.event_sentences, sentence + 1), event + 1 + _MOST_TARGETS)
        yield from (Pair(event, other, "E2E") for other in range(event + 1, last))


PAIRINGS: dict[str, Callable[[Mentions], Iterator[Pair]]] = {"adjacent": adjacent, "dense": dense}
