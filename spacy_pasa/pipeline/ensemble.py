"""Combine saved multi-task GRU models into weights that one component can use."""

from pathlib import Path

import typer

from ..models.base import module_of
from ..models.multitask import MultiTaskGRU
from .weights import Weights, find


def _read(model: Path) -> Weights:
    folder = find(str(model), task="arguments", names=["pasa_labeler"])
    if folder is None:
        raise ValueError(f"{model} holds no argument model. Name the folder of a trained pipeline.")
    weights = Weights.read(folder)
    if (name := weights.meta["model"]["@architectures"]) != MultiTaskGRU.name:
        raise ValueError(f"{model} is a {name}. Only {MultiTaskGRU.name} models form ensembles.")
    return weights


def ensemble(output: Path, models: list[Path]) -> None:
    """Write to OUTPUT the weights that average MODELS, which were trained with one config on one corpus."""
    first, *others = map(_read, models)
    combined = first.to_model()
    taggers = module_of(combined).taggers
    for path, other in zip(models[1:], others, strict=True):
        settings = other.meta["model"].items()
        differing = [
            key for key, value in settings if key != "n_members" and value != first.meta["model"][key]
        ]
        if differing or other.meta["spec"] != first.meta["spec"]:
            raise ValueError(
                f"{path} and {models[0]} differ in {', '.join(differing) or 'their vocabulary'}. Train the "
                "members of an ensemble with one config on one corpus, and vary training.seed."
            )
        taggers.extend(module_of(other.to_model()).taggers)
    meta, tensors = Weights.of(combined)
    Weights(meta | {"model": meta["model"] | {"n_members": len(taggers)}}, tensors).write(output, siblings=[])


if __name__ == "__main__":
    typer.run(ensemble)
