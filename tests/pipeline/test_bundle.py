import safetensors.torch
import torch

import spacy_pasa
from spacy_pasa.pipeline import bundle
from spacy_pasa.pipeline.weights import BUNDLES, Weights


def test_checkpoints_are_averaged_and_their_integers_kept():
    states = [{"weight": torch.tensor([value]), "keys": torch.tensor([2**30 + 1])} for value in (1.0, 2.0)]
    mean = safetensors.torch.load(
        bundle.average([Weights.make({}, safetensors.torch.save(x)) for x in states]).tensors
    )
    assert (mean["weight"].item(), mean["keys"].item()) == (1.5, 2**30 + 1)


def test_a_higher_temperature_lowers_the_scores(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "BUNDLES", tmp_path)
    scores = []
    for name, temperature in (("cold", 1.0), ("hot", 2.0)):
        bundle.main([BUNDLES / "fast/arguments"], name, temperature)
        (frame,) = spacy_pasa.load(tmp_path / name, components=["pasa_labeler"])("犬が走った。")._.frames
        scores.append(frame.arguments[0].score)
    assert scores[0] > scores[1] > 0.5
