"""Train every config for a few steps on the samples in `assets/samples`."""

from pathlib import Path
from typing import Any

import typer
from spacy.cli.train import train
from spacy.tokens import DocBin

from ..corpora.kyoto import convert_files
from ..corpora.standoff import read_standoff
from ..corpora.timeml import read_timeml


def _convert(samples: Path, output: Path) -> None:
    convert_files(sorted(samples.glob("knp/*.knp")), output / "arguments.spacy")
    docs = read_standoff(samples / "temporal.jsonl", samples)
    DocBin(store_user_data=True, docs=docs).to_disk(output / "tlinks.spacy")
    read_timeml(sorted(samples.glob("timeml/*.tml"))).to_disk(output / "timebank.spacy")


def _overrides(name: str, output: Path) -> dict[str, Any]:
    kind = next((kind for kind in ("timebank", "tlinks") if kind in name), "arguments")
    corpus = str(output / f"{kind}.spacy")
    first_stage = str(output / "fast_arguments/model-last/pasa_labeler/model.safetensors")
    special: dict[str, dict[str, Any]] = {
        "fast_arguments_informal": {"paths.train": [corpus], "paths.weights": first_stage},
        "fast_arguments_last": {"paths.train": [corpus], "paths.weights": first_stage},
        "fast_tlinks": {"paths.encoder": first_stage},
    }
    steps = {"training.max_steps": 2, "training.eval_frequency": 2}
    return {"paths.train": corpus, "paths.dev": corpus} | steps | special.get(name, {})


def main(
    output: Path, configs: Path = Path("configs"), samples: Path = Path("assets/samples"), only: str = "*"
) -> None:
    """Train the configs whose names match ONLY, each into a folder of OUTPUT."""
    _convert(samples, output)
    for config in sorted(configs.rglob(f"{only}.cfg")):
        train(config, output / config.stem, overrides=_overrides(config.stem, output))


if __name__ == "__main__":
    typer.run(main)
