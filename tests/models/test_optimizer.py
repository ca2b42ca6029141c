import pytest
import torch

from spacy_pasa.models.optimizer import make_fine_tuner


@pytest.mark.parametrize(("name", "rate"), [("encoder.weight", 0.01), ("linker.weight", 0.1)])
def test_steps_as_torchs_adamw_does(name, rate):
    generator = torch.Generator().manual_seed(0)
    expected = torch.randn(3, 4, generator=generator)
    weights, reference = expected.numpy().copy(), torch.optim.AdamW([expected], lr=rate, weight_decay=0.2)
    optimizer = make_fine_tuner(learn_rate=0.1, encoder_rate=0.01, L2=0.2)
    for _ in range(4):
        expected.grad = torch.randn(3, 4, generator=generator)
        weights, _ = optimizer((0, name), weights, expected.grad.numpy().copy())
        reference.step()
    torch.testing.assert_close(torch.from_numpy(weights), expected)


def test_the_rate_rises_and_falls():
    optimizer, rates = make_fine_tuner(learn_rate=1.0, warmup_steps=1, total_steps=4), []
    for _ in range(6):
        rates.append(optimizer.rate("head"))
        optimizer.step_schedules()
    assert rates == [0.5, 0.75, 0.5, 0.25, 0, 0]
