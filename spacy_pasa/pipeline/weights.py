"""Weights at rest: a folder of `meta.json` and `model.safetensors`, bundled or the user's own."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import srsly
from spacy.util import registry
from thinc.api import Model

from ..models.base import dump_weights, load_weights, module_of

FORMAT_VERSION = 1
BUNDLES = Path(__file__).parent.parent / "weights"
META, TENSORS = "meta.json", "model.safetensors"


class Weights(NamedTuple):
    meta: dict[str, Any]  # format, task, model (its config), spec and digest
    tensors: bytes

    @classmethod
    def make(cls, meta: dict[str, Any], tensors: bytes) -> "Weights":
        return cls(meta | {"digest": hashlib.sha256(tensors).hexdigest()}, tensors)

    @classmethod
    def of(cls, model: Model) -> "Weights":
        architecture = model.attrs["architecture"]
        meta = {
            "format": FORMAT_VERSION,
            "task": architecture.task,
            "model": architecture.config,
            "spec": model.attrs["spec"],
        }
        return cls.make(meta, dump_weights(module_of(model)))

    @classmethod
    def read(cls, folder: Path) -> "Weights":
        meta = read_meta(folder)
        path = folder.parent / meta["same_as"] / TENSORS if "same_as" in meta else folder / TENSORS
        if not path.is_file():
            raise ValueError(f"The weights of {folder} are missing: there is no {path}.")
        weights = cls.make({key: value for key, value in meta.items() if key != "same_as"}, path.read_bytes())
        if weights.meta["digest"] != meta["digest"]:
            raise ValueError(f"{path} is damaged, or not the file that was saved with {folder / META}.")
        return weights

    def write(self, folder: Path, *, siblings: list[str]) -> None:
        """Save to a folder, or only refer to one of the named sibling folders if it holds the same tensors."""
        folder.mkdir(parents=True, exist_ok=True)
        for name in siblings:
            other = folder.parent / name
            if other != folder and (other / TENSORS).is_file() and read_meta(other) == self.meta:
                (folder / TENSORS).unlink(missing_ok=True)
                srsly.write_json(folder / META, self.meta | {"same_as": name})
                return
        (folder / TENSORS).write_bytes(self.tensors)
        srsly.write_json(folder / META, self.meta)

    def to_model(self) -> Model:
        _check_format(self.meta)
        model = registry.resolve({"model": self.meta["model"]})["model"]
        load_weights(model, self.meta["spec"], self.tensors)
        return model


def _check_format(meta: dict[str, Any]) -> None:
    if meta.get("format") != FORMAT_VERSION:
        raise ValueError(
            f"These weights are in format {meta.get('format')}, and this release reads format {FORMAT_VERSION}. "
            "Upgrade spacy-pasa."
        )


def read_meta(folder: Path) -> dict[str, Any]:
    meta: Any = srsly.read_json(folder / META)
    return meta


def find(pretrained: str, *, task: str, names: Sequence[str] = ()) -> Path | None:
    """The folder that `pretrained` means: a bundle, a component's folder, or the pipeline folder around it."""
    bundled = [path.name for path in BUNDLES.glob("*")]
    root = BUNDLES / pretrained if pretrained in bundled else Path(pretrained).expanduser()
    folders = [root, *sorted(root.glob("*/"))]
    folders = [
        folder for folder in folders if (folder / META).is_file() and read_meta(folder).get("task") == task
    ]
    if named := [root / name for name in names if root / name in folders]:
        return named[0]
    if names and len({read_meta(folder)["digest"] for folder in folders}) > 1:
        raise ValueError(
            f"{root} has different weights in {', '.join(x.name for x in folders)}. Name one's folder."
        )
    return folders[0] if folders else None


def has_transformer(pretrained: str) -> bool:
    folders = (find(pretrained, task=task) for task in ("arguments", "tlinks"))
    models = [read_meta(folder)["model"] for folder in folders if folder]
    return any(model.get("transformer") or model.get("encoder") for model in models)
