"""A linear layer on oneDNN. On AMD processors it is half as fast again as torch's default, MKL."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

_MIN_ROWS = 96  # below this, setting oneDNN up costs more than it saves


def project(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`x @ weight.T + bias` for a matrix `x`, without a gradient."""
    if len(x) >= _MIN_ROWS and x.is_cpu and x.dtype == torch.float32 and torch.backends.mkldnn.is_available():
        return torch.ops.mkldnn._linear_pointwise(x, weight, bias, "none", [], "")
    return F.linear(x, weight, bias)


class _Linear(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        ctx.save_for_backward(x, weight)
        return project(x, weight, bias)

    @staticmethod
    def backward(ctx: Any, d_y: Tensor) -> tuple[Tensor | None, Tensor | None, Tensor]:
        x, weight = ctx.saved_tensors
        d_x = project(d_y, weight.T) if ctx.needs_input_grad[0] else None
        d_weight = project(d_y.T, x.T) if ctx.needs_input_grad[1] else None
        return d_x, d_weight, d_y.sum(0)


class Linear(nn.Linear):
    """A drop-in `nn.Linear` with a bias."""

    def forward(self, input: Tensor) -> Tensor:
        output = _Linear.apply(input.flatten(0, -2), self.weight, self.bias)
        return output.view(*input.shape[:-1], self.out_features)


class Dropout(nn.Dropout):
    """Dropout at the rate of the training loop, which `models.base` sets before each step."""
