"""Turn what a network found into the rows that users read."""

from collections.abc import Mapping

from ..storage import Row
from ..text.reading import Reading
from .analysis import INSIDE, Analysis


def frame_rows(
    reading: Reading,
    analysis: Analysis,
    *,
    kind: str,
    threshold: float,
    given: Mapping[int, tuple[int, int]] | None = None,
) -> list[Row]:
    """A row for each finding of one kind, with the links that score at least `threshold`."""
    syntax, rows = analysis.syntax, []
    for word, found_kind, links in analysis.findings:
        if found_kind != kind:
            continue
        start, end = (given or {}).get(word) or (reading.starts[word], reading.ends[word])
        arguments: list[tuple] = []
        for case, target, score in links:
            if score < threshold:
                continue
            score = round(float(score), 3)
            if isinstance(target, str):
                arguments.append((case, None, None, target, target, None, "exophora", score))
                continue
            first = target
            while first and syntax.boundaries[first] == INSIDE:
                first -= 1
            a, b = syntax.bunsetsu[word], syntax.bunsetsu[target]
            if reading.sentence_of(word) != reading.sentence_of(target):
                category = "inter"
            else:
                category = "bunsetsu" if a == b else "dep" if syntax.heads[min(a, b)] == max(a, b) else "zero"
            left, right = reading.starts[first], reading.ends[target]
            text, core = reading.text[left:right], reading.surface(first, target + 1)
            arguments.append((case, left - start, right - 1 - start, text, core, None, category, score))
        rows.append(Row(start, end, (reading.words[word].lemma, "active", False, "asserted", tuple(arguments))))
    return rows
