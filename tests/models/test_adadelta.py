import numpy as np
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.util import registry


def adadelta(**options):
    return registry.resolve({"it": {"@optimizers": "spacy_pasa.AdaDelta.v1", **options}})["it"]


def test_first_step_worked_out_by_hand():
    weights, gradient = np.zeros(2, dtype="f"), np.array([6, -8], dtype="f")  # clipped to 3, -4
    weights, gradient = adadelta(rho=0.0, eps=9.0, grad_clip=5.0)((0, "w"), weights, gradient)
    np.testing.assert_allclose(weights, [-3 * 3 / 18**0.5, 4 * 3 / 5], rtol=1e-6)
    assert not gradient.any()


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.sampled_from([(5,), (6, 3), (4, 2, 2)]), st.sampled_from([0.0, 0.3, 0.8]), st.integers(0, 99))
def test_agrees_with_torch_when_rows_go_without_gradients(shape, idle, seed):
    random, optimizer = np.random.default_rng(seed), adadelta()
    weights, expected = np.zeros(shape, dtype="f"), torch.zeros(shape, requires_grad=True)
    reference = torch.optim.Adadelta([expected], rho=0.95, eps=1e-6)
    for _ in range(12):
        gradient = random.normal(scale=2, size=shape).astype("f")
        gradient[random.random(shape[0]) < idle] = 0
        expected.grad = torch.tensor(gradient)
        torch.nn.utils.clip_grad_norm_(expected, 4.0)
        reference.step()
        weights, _ = optimizer((0, "w"), weights, gradient)
    np.testing.assert_allclose(weights, expected.detach(), atol=1e-6)
