"""Bundle a trained component's weights with the package."""

from pathlib import Path

import safetensors.torch
import typer

from .weights import BUNDLES, Weights


def bundle(component: Path, name: str = "fast") -> None:
    """Copy the weights in a COMPONENT's folder into the package, in half precision."""
    weights = Weights.read(component)
    tensors = safetensors.torch.load(weights.tensors)
    halved = {key: x.half() if x.is_floating_point() else x for key, x in tensors.items()}
    folder = BUNDLES / name / weights.meta["task"]
    Weights.make(weights.meta, safetensors.torch.save(halved)).write(folder, siblings=[])
    print(f"Wrote {folder}")


if __name__ == "__main__":
    typer.run(bundle)
