"""From links between ids, as corpora write them, to links from an event to a range of text."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ..gold import GoldLink
from .markup import Markup

_logger = logging.getLogger("spacy_pasa")
_OPPOSITES = {
    "BEFORE": "AFTER",
    "IBEFORE": "IAFTER",
    "INCLUDES": "IS_INCLUDED",
    "BEGINS": "BEGUN_BY",
    "ENDS": "ENDED_BY",
    "DURING": "DURING_INV",
    "BEFORE-OR-OVERLAP": "OVERLAP-OR-AFTER",
}
_SYMMETRIC = ("SIMULTANEOUS", "IDENTITY", "OVERLAP", "EQUAL", "VAGUE")
INVERSE = _OPPOSITES | {b: a for a, b in _OPPOSITES.items()} | {label: label for label in _SYMMETRIC}


class Row(NamedTuple):
    """Reads "source RELATION target". The ends are eids, eiids or tids."""

    source: str
    target: str
    relation: str | None
    place: str  # the file and line, for messages
    between_events: str = "E2E"  # its category, if it joins two events


class Tally:
    """What a reader left out or changed, told once at its end."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.places: dict[str, list[str]] = defaultdict(list)

    def add(self, what: str, place: str | None = None, *, count: int = 1) -> None:
        self.counts[what] += count
        if place is not None:
            self.places[what].append(place)

    def tell(self) -> None:
        for what, count in self.counts.items():
            _logger.warning("%s: %d%s", what, count, "".join(f"\n  {place}" for place in self.places[what]))


def check_label(label: str, known: Collection[str], *, place: str) -> None:
    if label not in known:
        raise ValueError(f"{place} has the unknown label {label!r}. Use one of {', '.join(known)}.")


def _has_ends(markup: Markup, row: Row, tally: Tally) -> bool:
    for name in (row.source, row.target):
        end = markup.instances.get(name, name)
        if end in markup.events or end in markup.times or end in markup.dct_ids:
            continue
        if end in markup.outside:
            tally.add("Skipped links to a mention outside the text")
        else:
            tally.add(
                "Skipped links to a missing mention", f"{row.place}: {markup.path.name} has no {name!r}"
            )
        return False
    return True


def _oriented(markup: Markup, row: Row) -> GoldLink | None:
    """The link from an event, and from the earlier of two, as the pairings ask for it."""
    source, target = (markup.instances.get(name, name) for name in (row.source, row.target))
    events, relation = markup.events, row.relation
    if target in events and (source not in events or events[target] < events[source]):
        source, target, relation = target, source, relation and INVERSE[relation]
    if source not in events:
        return None
    if target in markup.dct_ids:
        return GoldLink(events[source], None, "E2D", relation)
    if target in events:
        return GoldLink(events[source], events[target], row.between_events, relation)
    return GoldLink(events[source], markup.times[target], "E2T", relation)


def gold_links(markup: Markup, rows: Iterable[Row], tally: Tally) -> list[GoldLink]:
    """One link for each pair and category. Every row that gives none is counted."""
    links: dict[tuple, GoldLink] = {}
    for row in rows:
        if not _has_ends(markup, row, tally):
            continue
        if (link := _oriented(markup, row)) is None:
            tally.add("Skipped links between two times")
        elif link.source == link.target:
            tally.add("Skipped links from an event to itself")
        elif (first := links.setdefault((link.source, link.target, link.category), link)) != link:
            tally.add("Skipped links that contradict an earlier one", row.place)
        elif first is not link:
            tally.add("Skipped links that repeat an earlier one")
    return list(links.values())
