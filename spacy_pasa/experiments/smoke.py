"""Train every config for a few steps on the samples in `assets/samples`."""

from pathlib import Path
from typing import Any

import typer
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.util import load_config

from ..corpora.kyoto import convert_files
from ..corpora.standoff import read_standoff
from ..corpora.timeml import read_timeml
from ..pipeline.weights import BUNDLES, TENSORS


def _convert(samples: Path, output: Path) -> None:
    convert_files(sorted(samples.glob("knp/*.knp")), output / "arguments.spacy")
    docs = read_standoff(samples / "temporal.jsonl", samples)
    DocBin(store_user_data=True, docs=docs).to_disk(output / "tlinks.spacy")
    read_timeml(sorted(samples.glob("timeml/*.tml"))).to_disk(output / "timebank.spacy")


def _overrides(config: Path, output: Path) -> dict[str, Any]:
    kind = next((kind for kind in ("timebank", "tlinks") if kind in config.stem), "arguments")
    corpus, paths = str(output / f"{kind}.spacy"), load_config(config)["paths"]
    overrides = {"paths.train": [corpus] if isinstance(paths["train"], list) else corpus, "paths.dev": corpus}
    if paths.get("weights", "").endswith(TENSORS):  # an earlier stage's, for which the bundled ones stand in
        overrides["paths.weights"] = str(BUNDLES / "fast" / "arguments" / TENSORS)
    return overrides | {"training.max_steps": 2, "training.eval_frequency": 2}


def main(
    output: Path, configs: Path = Path("configs"), samples: Path = Path("assets/samples"), only: str = "*"
) -> None:
    """Train the configs whose names match ONLY, each into a folder of OUTPUT."""
    _convert(samples, output)
    for config in sorted(configs.rglob(f"{only}.cfg")):
        train(config, output / config.stem, overrides=_overrides(config, output))


if __name__ == "__main__":
    typer.run(main)
