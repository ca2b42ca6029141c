import safetensors.torch
import torch

from spacy_pasa.pipeline.bundle import average
from spacy_pasa.pipeline.weights import BUNDLES, TENSORS, Weights


def test_checkpoints_are_averaged_and_their_integers_kept():
    states = [{"weight": torch.tensor([value]), "keys": torch.tensor([2**30 + 1])} for value in (1.0, 2.0)]
    mean = safetensors.torch.load(
        average([Weights.make({}, safetensors.torch.save(x)) for x in states]).tensors
    )
    assert (mean["weight"].item(), mean["keys"].item()) == (1.5, 2**30 + 1)


def test_the_bundled_weights_stay_small():
    assert (BUNDLES / "fast/arguments" / TENSORS).stat().st_size < 20e6
    assert (BUNDLES / "fast/tlinks" / TENSORS).stat().st_size < 10e6
