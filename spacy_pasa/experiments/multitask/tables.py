"""Markdown tables in the layout of the paper's Tables 2 to 4."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import mean, stdev

from ...scoring.words import CASES
from .runs import Result

Rows = Mapping[str, Sequence[Result]]  # by the row's title, the result of each seed

_TITLES = {
    "single": "Single",
    "multi_input": "Multi-input",
    "multi_rnn": "Multi-RNN",
    "multi_output": "Multi-output",
    "multi_all": "Multi-ALL",
}
WITHOUT_DEP = tuple(_TITLES)


def title(model: str, *, members: int = 1) -> str:
    name = _TITLES[model.removesuffix("_dep")] + "+DEP" * model.endswith("_dep")
    return name if members == 1 else f"{name} (ens. of {members})"


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))


def f_scores(results: Sequence[Result], task: str, measure: str = "all") -> list[float]:
    """Each seed's F1, in percent."""
    return [100 * result[task].get(measure, {"f": 0.0})["f"] for result in results]


def _mean(results: Sequence[Result], task: str, measure: str) -> str:
    known = any(measure in result[task] for result in results)
    return f"{mean(f_scores(results, task, measure)):.2f}" if known else "-"


def _measures(group: str) -> list[str]:
    return [group, *(f"{group} {case}" for case in CASES)]


def _by_category(rows: Rows, task: str, groups: Sequence[str]) -> str:
    measures = [measure for group in groups for measure in _measures(group)]
    lines = []
    for name, results in rows.items():
        deviation = f"±{stdev(f_scores(results, task)):.2f}" if len(results) > 1 else ""
        lines.append(
            [name, _mean(results, task, "all"), deviation, *(_mean(results, task, m) for m in measures)]
        )
    return markdown(["Method", "ALL", "SD", *(m[0].upper() + m[1:] for m in measures)], lines)


def paper_tables(rows: Rows) -> list[str]:
    """The sections for predicates, event nouns and attributive modification."""
    attributive = [
        [name, *(_mean(rows[name], "pasa", measure) for measure in _measures("attributive"))]
        for name in (title("multi_all"), title("multi_all_dep"))
    ]
    return [
        "## Predicates (Table 2)",
        _by_category(rows, "pasa", ("dep", "zero")),
        "## Event nouns (Table 3)",
        _by_category(rows, "enasa", ("dep", "zero", "bunsetsu")),
        "## Attributive modification (Table 4)",
        markdown(["Method", "ALL", *CASES], attributive),
    ]


def _gain(better: list[float], baseline: list[float]) -> list[str]:
    """The difference of two means, its standard error, and a verdict at two such errors."""
    gain = mean(better) - mean(baseline)
    if len(baseline) < 2:
        return [f"{gain:+.2f}", "", "needs two seeds"]
    spread = stdev(better if len(better) > 1 else baseline)  # one ensemble is taken to vary as its members do
    error = (spread**2 / len(better) + stdev(baseline) ** 2 / len(baseline)) ** 0.5
    verdict = "holds" if gain > 2 * error else "reversed" if gain < -2 * error else "within noise"
    return [f"{gain:+.2f}", f"{error:.2f}", verdict]


def findings_table(rows: Rows, *, members: int) -> str:
    """The gains that the paper reports, from its Tables 2 and 3, beside the gains here."""
    single, multi, dep = title("single"), title("multi_all"), title("multi_all_dep")
    findings = [
        ("pasa", multi, single, 0.20),
        ("pasa", title("multi_rnn"), single, 0.29),
        ("enasa", multi, single, 1.79),
        ("pasa", dep, multi, 0.93),
        ("pasa", title("multi_all_dep", members=members), dep, 1.26),
        ("enasa", title("multi_all", members=members), multi, 3.14),
    ]
    lines = [
        [
            f"{better} over {baseline}",
            "predicates" if task == "pasa" else "event nouns",
            f"{published:+.2f}",
            *_gain(f_scores(rows[better], task), f_scores(rows[baseline], task)),
        ]
        for task, better, baseline, published in findings
    ]
    return markdown(["Gain of", "For", "Paper", "Here", "Standard error", "Verdict"], lines)
