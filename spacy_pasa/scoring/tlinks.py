"""Score temporal links, mentions and time values against gold data. A missed link counts as wrong."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from spacy.training import Example

from ..extensions import EVENT, TIME, get_mentions, get_tlinks
from ..gold import Range, TemporalGold, get_gold
from ..records import Mention, TLink
from .counts import Counts

GROUPS = {"E2D": "E2D", "E2T": "E2T", "E2E": "E2E", "MAT": "E2E"}  # MAT is reported with E2E


def _chars(mention: Mention) -> Range:
    return mention.start_char, mention.end_char


def _match(gold: Sequence[Range], found: Sequence[Mention]) -> dict[Range, Range]:
    """For each found mention, the gold mention that it overlaps most. None is matched twice."""
    overlaps = [(min(g[1], m.end_char) - max(g[0], m.start_char), g, _chars(m)) for g in gold for m in found]
    matches: dict[Range, Range] = {}
    taken = set()
    for _, chars, said in sorted((overlap for overlap in overlaps if overlap[0] > 0), reverse=True):
        if said not in matches and chars not in taken:
            matches[said] = chars
            taken.add(chars)
    return matches


class TLinkScorer:
    def __init__(self) -> None:
        self.by_label: dict[str, dict[str, Counts]] = defaultdict(lambda: defaultdict(Counts))
        self.links, self.events, self.times, self.values = Counts(), Counts(), Counts(), Counts()

    def add(
        self, gold: TemporalGold, events: Sequence[Mention], times: Sequence[Mention], links: Sequence[TLink]
    ) -> None:
        """Count one document. Mention F1 wants exact ranges; links and values go by overlap."""
        for counts, wanted, found in ((self.events, gold.events, events), (self.times, gold.times, times)):
            right = len(set(wanted) & set(map(_chars, found)))
            counts.add(gold=len(wanted), said=len(found) if gold.complete else right, right=right)
        time_matches = _match(gold.times, times)
        values = {time_matches.get(_chars(time)): time.value for time in times}
        for chars, value in zip(gold.times, gold.values, strict=False):
            self.values.add(gold=value is not None, right=value is not None and values.get(chars) == value)
        matches = _match(gold.events, events) | time_matches
        said: dict[tuple, dict[str, str]] = defaultdict(dict)
        for link in links:
            ends = [
                m and matches.get(_chars(m), ("unmatched", _chars(m)))
                for m in (link.source_mention, link.target_mention)
            ]
            said[tuple(ends)][link.category] = link.relation
        for wanted_link in gold.links:
            if wanted_link.relation is None:
                continue
            # A missed event turns a MAT pair into an E2E pair, which is the same link to a reader.
            answers = said.get((wanted_link.source, wanted_link.target), {})
            answer = answers.get(wanted_link.category) or next(iter(answers.values()), None)
            right = answer == wanted_link.relation
            self.links.add(gold=1, said=answer is not None, right=right)
            for group in (GROUPS[wanted_link.category], "all"):
                self.by_label[group][wanted_link.relation].add(gold=1, right=right)
                if answer is not None:
                    self.by_label[group][answer].add(said=1)
        if gold.complete:
            self.links.add(said=len(said.keys() - {(link.source, link.target) for link in gold.links}))

    def table(self) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for group, labels in sorted(self.by_label.items()):
            total, definite = Counts(), Counts()
            for label, counts in labels.items():
                for summed in (total, *([] if label == "VAGUE" else [definite])):
                    summed.add(gold=counts.gold, said=counts.said, right=counts.right)
            table[group] = {
                "n": total.gold,
                "accuracy": total.right / total.gold,
                "macro_f": sum(counts.f for counts in labels.values()) / len(labels),
                "f_without_vague": definite.f,
            }
        mentions = {name: getattr(self, name).to_dict() for name in ("links", "events", "times")}
        return (
            table
            | mentions
            | {"time_values": {"n": self.values.gold, "accuracy": self.values.to_dict()["r"]}}
        )


def score_tlinks(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """The scores of `tlink_classifier`, for `spacy train` and `spacy evaluate`."""
    scorer = TLinkScorer()
    for example in examples:
        if (gold := get_gold(example.reference, TemporalGold)) is not None:
            doc = example.predicted
            scorer.add(gold, get_mentions(doc, EVENT), get_mentions(doc, TIME), get_tlinks(doc))
    table = scorer.table()
    names = {"tlink_acc": "all", "tlink_e2d": "E2D", "tlink_e2t": "E2T", "tlink_e2e": "E2E"}
    scores = {name: table[group]["accuracy"] if group in table else 0.0 for name, group in names.items()}
    return scores | {"tlink_event_f": table["events"]["f"], "tlink_details": table}
