"""From a temporal analysis to stored rows, with a value for each time."""

import datetime
from bisect import bisect_left

from ..storage import Row
from ..text.reading import Reading
from .analysis import Analysis
from .pairing import DCT
from .values import TimeMention, time_values

_DIRECTIONS = {"BEFORE": -1, "AFTER": 1}


def _values(reading: Reading, analysis: Analysis, dct: datetime.date | None) -> list[str | None]:
    """Whether 金曜日 is the last one or the next follows from the event that lies in it, or else the next event."""
    events, times, links = analysis
    tense = {
        source: _DIRECTIONS.get(relation, 0) for (source, target, _), relation, _ in links if target == DCT
    }
    inside: dict[int, tuple[float, int]] = {}
    for (source, target, category), relation, score in links:
        if category == "E2T" and relation == "OVERLAP":
            inside[target] = max(inside.get(target, (0, 0)), (score, source))
    mentions = []
    for i, chars in enumerate(times, len(events)):
        words = reading.words_in(*chars)
        event = inside[i][1] if i in inside else bisect_left(events, chars)
        mentions.append(
            TimeMention(
                reading.surface(words.start, words.stop),
                reading.sentence_of(words.start),
                tense.get(event, 0),
            )
        )
    return time_values(mentions, dct=dct)


def mention_rows(
    reading: Reading, analysis: Analysis, *, dct: datetime.date | None, threshold: float
) -> tuple[list[Row], list[Row]]:
    """The rows of the events, each with the links from it, and of the times."""
    events, times, links = analysis
    ranges, values = events + times, [None] * len(events) + (_values(reading, analysis, dct) if times else [])
    stored: list[list[tuple]] = [[] for _ in events]
    for (source, target, category), relation, score in links:
        if score < threshold:
            continue
        if target == DCT:
            stored[source].append((category, None, None, None, relation, score))
        else:
            start, end = ranges[target]
            stored[source].append(
                (
                    category,
                    start - events[source][0],
                    reading.text[start:end],
                    values[target],
                    relation,
                    score,
                )
            )
    event_rows = [Row(*chars, tuple(own)) for chars, own in zip(events, stored, strict=True)]
    return event_rows, [Row(*chars, value) for chars, value in zip(times, values[len(events) :], strict=True)]
