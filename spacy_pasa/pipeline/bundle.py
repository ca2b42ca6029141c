"""Bundle a trained component's weights with the package."""

from pathlib import Path

import safetensors.torch
import torch
import typer

from .weights import BUNDLES, Weights


def average(checkpoints: list[Weights]) -> Weights:
    """The mean of checkpoints from one line of training, in half precision."""
    states = [safetensors.torch.load(weights.tensors) for weights in checkpoints]
    tensors = {
        name: torch.stack([state[name] for state in states]).mean(0).half() if x.is_floating_point() else x
        for name, x in states[-1].items()
    }
    return Weights.make(checkpoints[-1].meta, safetensors.torch.save(tensors))


def main(components: list[Path], name: str = "fast", temperature: float | None = None) -> None:
    """Write the mean of the weights in the folders COMPONENTS into the package.

    An argument model divides its logits by TEMPERATURE: choose it so that on dev the mean score is the precision.
    """
    weights = average([Weights.read(folder) for folder in components])
    if temperature is not None:
        weights.meta["spec"]["temperature"] = temperature
    folder = BUNDLES / name / weights.meta["task"]
    weights.write(folder, siblings=[])
    print(f"Wrote {folder}")


if __name__ == "__main__":
    typer.run(main)
