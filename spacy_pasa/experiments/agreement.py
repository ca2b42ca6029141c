"""How far the two passes over the temporal dev and test sets agree."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import srsly
import typer

from ..corpora.standoff import labelled_links
from ..scoring.counts import Counts
from ..scoring.tlinks import GROUPS


def agreement(records: list[Any]) -> dict[str, Counts]:
    """F1 between the passes for mentions and pairs; for labels and values, the share alike among what both have."""
    counts: dict[str, Counts] = defaultdict(Counts)
    for record in records:
        links = [labelled_links(labels) for labels in record["passes"]]
        values = [{tuple(time[:2]): time[2] for time in labels["times"]} for labels in record["passes"]]
        events = [dict.fromkeys(map(tuple, labels["events"])) for labels in record["passes"]]
        for name, (first, second) in (("events", events), ("times", values), ("pairs", links)):
            counts[name].add(gold=len(first), said=len(second), right=len(first.keys() & second.keys()))
        for key in values[0].keys() & values[1].keys():
            counts["values"].add(gold=1, said=1, right=values[0][key] == values[1][key])
        for key in links[0].keys() & links[1].keys():
            for name in ("labels", f"labels, {GROUPS[key[2]]}"):
                counts[name].add(gold=1, said=1, right=links[0][key] == links[1][key])
    return counts


def main(files: list[Path]) -> None:
    """Print the agreement in the JSONL FILES."""
    records = [record for path in files for record in srsly.read_jsonl(path)]
    for name, counts in sorted(agreement(records).items()):
        print(f"{name}: {100 * counts.f:.1f} (n = {counts.gold})")


if __name__ == "__main__":
    typer.run(main)
