"""Tables 2 to 4 of Omori and Komachi (2019), from a licensed copy of the NAIST Text Corpus 1.5."""

from pathlib import Path
from typing import Annotated

import typer

from ..corpora.ntc import convert
from .multitask.runs import Run, Study
from .multitask.tables import WITHOUT_DEP, paper_tables, title

_WITH_DEP = ("multi_rnn_dep", "multi_output_dep", "multi_all_dep")
_ENSEMBLES = ("multi_all", *_WITH_DEP)


def main(
    tree: Path,
    output: Path,
    *,
    seeds: Annotated[int, typer.Option(min=1, help="Runs of each model, and members of each ensemble.")] = 5,
    epochs: Annotated[int, typer.Option(min=1)] = 20,
    width: Annotated[int | None, typer.Option(min=1, help="Instead of the paper's 300.")] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Runs that train at once.")] = 1,
    gpu_id: int = -1,
    encoding: str = "euc_jp",
    vectors: str = "ja_ginza",
    configs: Path = Path("configs/paper"),
) -> None:
    """Train on TREE, the corpus's knp/ or ipa/ folder, and write OUTPUT/tables.md. Run it again to resume."""
    study = Study(output=output, configs=configs, vectors=vectors, gpu_id=gpu_id)
    study.prepare(tree, lambda folder: convert(tree, folder, encoding=encoding))
    runs = {
        model: [Run(model, seed, epochs, width) for seed in range(seeds)] for model in WITHOUT_DEP + _WITH_DEP
    }
    results = study.results([run for group in runs.values() for run in group], jobs=jobs)
    rows = {title(model): [results[run] for run in group] for model, group in runs.items()}
    if seeds > 1:
        rows |= {title(model, members=seeds): [study.ensemble_result(runs[model])] for model in _ENSEMBLES}
    sections = [
        "# The multi-task GRU models on the NAIST Text Corpus",
        f"Mean F1 on test, at the best epoch on dev. Seeds: {seeds}. Epochs: {epochs}. "
        f"Width: {width or 'as in the configs'}.",
        *paper_tables(rows),
    ]
    (output / "tables.md").write_text("\n\n".join(sections) + "\n", encoding="utf-8")
    print(f"Wrote {output / 'tables.md'}")


if __name__ == "__main__":
    typer.run(main)
