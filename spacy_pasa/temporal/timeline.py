"""Order events into a timeline.

Links between events form a graph. Links to the DCT and to dates put events in windows on two axes, tense
and date. Where these contradict each other, the evidence with the lowest score gives way.
"""

import datetime
import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..records import Frame, Mention, TimelineEntry, TLink
from .graph import Edge, Graph, acyclic, topological
from .intervals import interval

# A tense is the side of the DCT that an event is on.
_PAST, _PRESENT = -1, 0
# Where a relation puts its source. Others (VAGUE, BEFORE-OR-OVERLAP) leave that open.
_SIDES = (
    dict.fromkeys(["BEFORE", "IBEFORE", "MEETS"], -1)
    | dict.fromkeys(["AFTER", "IAFTER", "MET_BY"], 1)
    | dict.fromkeys(["OVERLAP", "OVERLAPS", "OVERLAPPED_BY", "SIMULTANEOUS", "EQUAL", "IDENTITY"], 0)
    | dict.fromkeys(["INCLUDES", "IS_INCLUDED", "CONTAINS", "DURING", "DURING_INV"], 0)
    | dict.fromkeys(["BEGINS", "BEGUN_BY", "STARTS", "STARTED_BY"], 0)
    | dict.fromkeys(["ENDS", "ENDED_BY", "FINISHES", "FINISHED_BY"], 0)
)


class _Window(NamedTuple):
    """Some of an event lies between `low` and `high`."""

    low: int
    high: int
    score: float


_Axis = dict[int, _Window]


def build_timeline(
    events: Sequence[Mention], links: Sequence[TLink], frames: Sequence[Frame], *, dct: datetime.date | None
) -> tuple[TimelineEntry, ...]:
    """One entry for each event, in an order that agrees with every `after`."""
    events = sorted(events, key=_place)
    to_dct, to_times, to_events = _sort_links(events, links)
    today = interval(dct.isoformat()) if dct else None
    times = {
        event: _best_time(possible)
        for event, candidates in to_times.items()
        if (possible := [time for time in candidates if not _contradicts(*time, to_dct.get(event), today)])
    }
    dates = {
        event: _Window(*bounds, score)
        for event, (score, value) in times.items()
        if (bounds := interval(value))
    }
    tenses = _tenses(to_dct, dates, today)
    graph = acyclic(len(events), _edges(to_events, tenses, dates))
    order = topological(graph, range(len(events)))
    _reconcile(graph, order, tenses)
    _reconcile(graph, order, dates)

    tense, date = _positions(graph, order, tenses), _positions(graph, order, dates)
    listing = _sort_known(range(len(events)), tense)
    listing = _sort_known(listing, {event: (tense.get(event, _PAST), at) for event, at in date.items()})
    found = _frames_at(events, frames)
    return tuple(
        TimelineEntry(
            events[event],
            found[event],
            times[event][1] if event in times else None,
            tuple(events[other] for other in sorted(graph[event])),
        )
        for event in topological(graph, listing)
    )


def _place(mention: Mention | Frame) -> tuple[int, int]:
    return mention.start_char, mention.end_char


def _sort_links(
    events: Sequence[Mention], links: Sequence[TLink]
) -> tuple[_Axis, dict[int, list[tuple[float, str]]], list[tuple[float, int, int, int | None]]]:
    """Each event's best tense, the values that it overlaps, and (score, source, target, side) for pairs."""
    numbers = {_place(event): number for number, event in enumerate(events)}
    to_dct: _Axis = {}
    to_times: dict[int, list[tuple[float, str]]] = {}
    to_events = []
    for link in links:
        source, target = numbers.get(_place(link.source_mention)), link.target_mention
        side = _SIDES.get(link.relation.upper().replace("-", "_"))
        if source is None:
            continue
        if target is None:
            if side is not None and (source not in to_dct or to_dct[source].score < link.score):
                to_dct[source] = _Window(side, side, link.score)
        elif link.category == "E2T":
            if side == 0 and target.value is not None:
                to_times.setdefault(source, []).append((link.score, target.value))
        elif (other := numbers.get(_place(target), source)) != source:
            to_events.append((link.score, source, other, side))
    return to_dct, to_times, to_events


def _contradicts(score: float, value: str, tense: _Window | None, today: tuple[int, int] | None) -> bool:
    """Whether a surer tense rules a date out: what has happened did not happen next week."""
    if not (tense and today and tense.score >= score and (bounds := interval(value))):
        return False
    return tense.low * ((bounds[0] > today[1]) - (bounds[1] < today[0])) < 0


def _best_time(candidates: list[tuple[float, str]]) -> tuple[float, str]:
    """The value with the best score, unless another narrows it down."""
    best, *others = sorted(candidates, key=lambda candidate: -candidate[0])
    for other in others:
        if _narrows(other[1], best[1]):
            best = other
    return best


def _narrows(value: str, wider: str) -> bool:
    inner, outer = interval(value), interval(wider)
    if inner and outer:
        return inner != outer and outer[0] <= inner[0] and inner[1] <= outer[1]
    if wider.endswith("_REF"):
        return not value.endswith("_REF")
    agrees = all(known in ("X", character) for known, character in zip(wider, value, strict=False))
    return agrees and len(value) >= len(wider) and value != wider


def _tenses(to_dct: _Axis, dates: _Axis, today: tuple[int, int] | None) -> _Axis:
    """A date wholly before or after the DCT gives the tense too, but a state may last from it until now."""
    tenses = dict(to_dct)
    if today:
        for event, date in dates.items():
            side = (date.low > today[1]) - (date.high < today[0])
            linked = tenses.get(event)
            if side and (linked is None or linked.low == -side and linked.score < date.score):
                tenses[event] = _Window(side, side, date.score)
    return tenses


def _edges(pairs: list[tuple[float, int, int, int | None]], tenses: _Axis, dates: _Axis) -> list[Edge]:
    """The order of each linked pair by its best evidence: a link, past against future, or two dates."""
    best: dict[tuple[int, int], tuple[float, int]] = {}
    for score, first, second, side in pairs:
        if first > second:
            first, second, side = second, first, side and -side
        evidence = [] if side is None else [(score, side)]
        one, other = tenses.get(first), tenses.get(second)
        # What holds now, or overlaps the other event, may last beyond its own date.
        if not any(tense and tense.low == _PRESENT for tense in (one, other)):
            dated = [] if side == 0 else _apart(dates.get(first), dates.get(second))
            evidence = _apart(one, other) + dated + evidence
        for found in evidence:
            if (first, second) not in best or found[0] > best[first, second][0]:
                best[first, second] = found
    return [(score, a, b) if side < 0 else (score, b, a) for (a, b), (score, side) in best.items() if side]


def _apart(one: _Window | None, other: _Window | None) -> list[tuple[float, int]]:
    """The score and the side of `one`, if the windows share no time."""
    if one and other and (side := (one.low > other.high) - (one.high < other.low)):
        return [(min(one.score, other.score), side)]
    return []


def _reconcile(graph: Graph, order: list[int], axis: _Axis) -> None:
    """Where a path leads from a window to an earlier one, remove its weakest edge or window."""
    # The latest window on a path to each event, and the weakest evidence on it: (score, is window, from, to).
    floors: dict[int, tuple[int, tuple[float, bool, int, int]]] = {}
    for event in order:
        reaching = []
        for other, score in list(graph[event].items()):
            if other not in floors:
                continue
            low, weakest = floors[other]
            _, is_window, first, second = weakest
            if first not in (axis if is_window else graph[second]):
                continue
            weakest = min(weakest, (score, False, other, event))
            if (window := axis.get(event)) and low > window.high:
                _, is_window, first, second = min(weakest, (window.score, True, event, event))
                del (axis if is_window else graph[second])[first]
                if not (is_window and first == event):
                    continue
            reaching.append((low, weakest))
        if window := axis.get(event):
            reaching.append((window.low, (window.score, True, event, event)))
        if reaching:
            floors[event] = max(reaching)


def _positions(graph: Graph, order: list[int], axis: _Axis) -> dict[int, float]:
    """A position on the axis for the events that have a window or precede one that has."""
    floors = [-math.inf] * len(graph)
    for event in order:
        own = axis[event].low if event in axis else -math.inf
        floors[event] = max([own, *(floors[other] for other in graph[event])])
    positions: dict[int, float] = {}
    at = -math.inf
    for event in sorted(axis):
        # Staying as near as possible to the last position keeps 5月10日 and 5月 in text order.
        positions[event] = at = min(max(at, floors[event]), axis[event].high)
    for event in reversed(order):
        if event in positions:
            for other in graph[event]:
                positions[other] = min(positions.get(other, math.inf), positions[event])
    return positions


def _sort_known(listing: Sequence[int], keys: dict[int, Any]) -> list[int]:
    """Sort the events that have a key among their own places; the others stay where they are."""
    known = iter(sorted((event for event in listing if event in keys), key=keys.__getitem__))
    return [next(known) if event in keys else event for event in listing]


def _frames_at(events: Sequence[Mention], frames: Sequence[Frame]) -> list[Frame | None]:
    """The frame whose content word overlaps each event. Of several it is the last: Japanese is head-final."""
    frames = sorted(frames, key=_place)
    starts = [frame.start_char for frame in frames]
    found: list[Frame | None] = []
    for event in events:
        last = bisect_right(starts, event.end_char - 1) - 1
        found.append(frames[last] if last >= 0 and frames[last].end_char > event.start_char else None)
    return found
