"""Tables and a plot from the scores of finished runs."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean, stdev
from typing import Any

import srsly

CATEGORIES = ("E2D", "E2T", "E2E")
KS = (3, 4, 5)
_MEASURES = {"accuracy": "with VAGUE", "f_without_vague": "without VAGUE"}


def schedule_name(k: int | None) -> str:
    """`k` is the number of epochs after which the encoder is frozen."""
    return "never" if k is None else f"k{k}"


def _title(k: int | None) -> str:
    return {None: "never frozen", 0: "frozen"}.get(k, f"frozen after {k} epochs")


def _results(folder: Path, name: str) -> list[Any]:
    return [srsly.read_json(path) for path in sorted(folder.glob(f"{name}.*.json"))]


def _schedule(folder: Path, k: int | None) -> Any:
    path = folder / f"sec-{schedule_name(k)}.0.json"
    return srsly.read_json(path) if path.is_file() else None


def best_k(folder: Path) -> int:
    """The k whose best epoch is best on dev; the least of several."""
    return max(KS, key=lambda k: _schedule(folder, k)["dev"]["all"]["accuracy"])


def _table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _cell(scores: list[float]) -> str:
    return f"{100 * mean(scores):.1f}" + (f" ± {100 * stdev(scores):.1f}" if len(scores) > 1 else "")


def _rows(folder: Path, names: dict[str, str], *, split: str, measure: str) -> Iterator[list[str]]:
    for title, name in names.items():
        runs = {category: _results(folder, name.format(category=category)) for category in CATEGORIES}
        if n_seeds := min(map(len, runs.values())):
            cells = [_cell([run[split][c][measure] for run in runs[c][:n_seeds]]) for c in CATEGORIES]
            yield [title, str(n_seeds), *cells]


def tables(folder: Path) -> str:
    """Markdown. A cell is micro F1 in percent: the mean over seeds, and their standard deviation."""
    names, parts = {}, []
    schedules = {k: result for k in (0, *KS, None) if (result := _schedule(folder, k))}
    if schedules.keys() >= set(KS):
        chosen = schedule_name(best_k(folder))
        models = {"Local-BERT": "local-{category}", "Multi-BERT": "multi", "SEC": "sec"}
        names = {title: f"{name}-{chosen}" for title, name in models.items()}
        rows = [
            [_title(k), str(run["best_epoch"])]
            + [_cell([scores["all"]["accuracy"]]) for scores in (run["dev"], run["history"][-1]["dev"])]
            for k, run in schedules.items()
        ]
        parts.append(f"Schedules on dev, all links, seed 0 (chosen: {_title(best_k(folder))})")
        parts.append(_table(["Encoder", "Best epoch", "Best", "Last"], rows))
    names["SEC, RoBERTa and pair layer"] = "roberta"
    for split, measure in (("test", "accuracy"), ("test", "f_without_vague"), ("dev", "accuracy")):
        parts.append(f"{split.title()}, {_MEASURES[measure]}")
        rows = list(_rows(folder, names, split=split, measure=measure))
        parts.append(_table(["Model", "Seeds", *CATEGORIES], rows))
    return "\n\n".join(parts) + "\n"


def plot_schedules(folder: Path, path: Path) -> None:
    from matplotlib.figure import Figure  # only the plot needs it

    figure = Figure(figsize=(6.4, 3.6), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "epoch", "ylabel": "micro F1 on dev, all links"})
    for k, style in ((None, "o-"), (best_k(folder), "s--"), (0, "^:")):
        history = _schedule(folder, k)["history"]
        scores = [100 * epoch["dev"]["all"]["accuracy"] for epoch in history]
        axes.plot([epoch["epoch"] for epoch in history], scores, style, label=_title(k))
    axes.grid(alpha=0.3)
    axes.legend(title="encoder")
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=120)
