"""Compare the models of Omori and Komachi (2019) on KWDLC and WAC, and the largest of them with `fast`."""

from pathlib import Path
from typing import Annotated

import typer

from .. import load
from ..corpora.kyoto import SPLITS, convert_files, split_files
from .multitask.raw_text import measure, raw_text_table, with_ginza
from .multitask.runs import COMPONENTS, Run, Study, once
from .multitask.tables import WITHOUT_DEP, findings_table, paper_tables, title

_LARGEST = "multi_all_dep"
_ENSEMBLES = ("multi_all", _LARGEST)  # the paper's best for event nouns, and for predicates


def _convert(assets: Path, folder: Path) -> None:
    for split in SPLITS:
        files = [path for name in ("kwdlc", "wac") for path in split_files(assets, name, split)]
        convert_files(files, folder / f"{split}.spacy")


def main(
    assets: Path,
    output: Path,
    *,
    seeds: Annotated[int, typer.Option(min=1, help="Runs of each model at the reduced size.")] = 3,
    members: Annotated[int, typer.Option(min=2, help="Models in an ensemble.")] = 5,
    width: Annotated[int, typer.Option(min=1, help="The reduced size.")] = 96,
    epochs: Annotated[int, typer.Option(min=1, help="At the reduced size.")] = 6,
    hours: Annotated[float, typer.Option(min=1e-9, help="For the one run at the paper's widths.")] = 2.0,
    jobs: Annotated[int, typer.Option(min=1, help="Runs that train at once.")] = 2,
    pretrained: Annotated[str, typer.Option(help="The weights to compare with from raw text.")] = "fast",
    vectors: str = "ja_ginza",
    configs: Path = Path("configs/paper"),
) -> None:
    """Train on the corpora in ASSETS, and write OUTPUT/tables.md. Run it again to resume."""
    study = Study(output=output, configs=configs, vectors=vectors)
    study.prepare(assets, lambda folder: _convert(assets, folder))
    test = study.corpus("test")
    bundled = measure(load(pretrained, components=COMPONENTS), test)  # not kept: those weights may change
    counts = dict.fromkeys(WITHOUT_DEP, seeds) | dict.fromkeys(_ENSEMBLES, max(seeds, members))
    runs = {model: [Run(model, seed, epochs, width) for seed in range(n)] for model, n in counts.items()}
    full = Run(_LARGEST, seed=0, epochs=20, hours=hours)
    results = study.results([full, *(run for group in runs.values() for run in group)], jobs=jobs)
    rows = {title(model): [results[run] for run in group[:seeds]] for model, group in runs.items()}
    rows |= {
        title(model, members=members): [study.ensemble_result(runs[model][:members])] for model in _ENSEMBLES
    }
    rows[f"{title(_LARGEST)} (paper's widths, epochs: {len(results[full]['history'])})"] = [results[full]]
    weights = study.weights(full)
    parsed = once(weights.with_name("raw_text.json"), lambda: measure(with_ginza(weights), test))
    sections = [
        "# The multi-task GRU models on KWDLC and WAC",
        "Mean F1 on both test sets together, with gold words, bunsetsu and predicates, at the best epoch on "
        f"dev. Seeds: {seeds}. Epochs: {epochs}. Width: {width}.",
        *paper_tables(rows),
        "## The paper's findings",
        findings_table(rows, members=members),
        "## From raw text",
        raw_text_table({f"GiNZA and {title(_LARGEST)}": parsed, f"`{pretrained}`": bundled}),
    ]
    (output / "tables.md").write_text("\n\n".join(sections) + "\n", encoding="utf-8")
    print(f"Wrote {output / 'tables.md'}")


if __name__ == "__main__":
    typer.run(main)
