"""AdaDelta (Zeiler 2012), which Thinc lacks."""

from typing import Any

import torch
from spacy.util import registry
from thinc.api import Optimizer, xp2torch
from torch import Tensor


class AdaDelta(Optimizer):
    """Computes what `torch.optim.Adadelta` does, after clipping the norm of each tensor's gradient.

    A row without a gradient does not move, and only its two averages decay. That decay is made up for when
    the row next has a gradient, so a step costs little for the many words that it does not hold.
    """

    def __init__(self, *, rho: float, eps: float, grad_clip: float) -> None:
        super().__init__(1.0, eps=eps, grad_clip=grad_clip, use_averages=False)
        self.rho = rho
        # By parameter: the mean squares of its gradients and of its steps, and each row's latest update.
        self.state: dict[tuple[int, str], tuple[Tensor, Tensor, Tensor]] = {}

    def __call__(self, key: tuple[int, str], weights: Any, gradient: Any, *, lr_scale: float = 1.0) -> Any:
        values, slopes = (xp2torch(x).view(len(x) if x.ndim > 1 else 1, -1) for x in (weights, gradient))
        if key not in self.state:
            latest = values.new_zeros(len(values), 1, dtype=torch.int64)
            self.state[key] = torch.zeros_like(values), torch.zeros_like(values), latest
        slope_squares, step_squares, latest = self.state[key]
        self.nr_update[key] += 1
        norms = torch.linalg.vector_norm(slopes, dim=1)
        rows = slice(None) if norms.all() else norms.nonzero()[:, 0]
        slope, slope_square, step_square = slopes[rows], slope_squares[rows], step_squares[rows]
        if self.grad_clip and (norm := float(norms.norm())) > self.grad_clip:
            slope *= self.grad_clip / norm
        if (missed := self.nr_update[key] - 1 - latest[rows]).any():
            slope_square *= self.rho**missed
            step_square *= self.rho**missed
        slope_square.mul_(self.rho).addcmul_(slope, slope, value=1 - self.rho)
        step = (step_square + self.eps).div_(slope_square + self.eps).sqrt_().mul_(slope)
        step_square.mul_(self.rho).addcmul_(step, step, value=1 - self.rho)
        slope_squares[rows], step_squares[rows], latest[rows] = slope_square, step_square, self.nr_update[key]
        values[rows] -= step.mul_(self.learn_rate * lr_scale)
        slopes[rows] = 0
        return weights, gradient


@registry.optimizers("spacy_pasa.AdaDelta.v1")
def make_adadelta(rho: float = 0.95, eps: float = 1e-6, grad_clip: float = 4.0) -> Optimizer:
    return AdaDelta(rho=rho, eps=eps, grad_clip=grad_clip)
