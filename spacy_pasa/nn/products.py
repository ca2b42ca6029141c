"""Matrix products by the quickest kernel at hand."""

from functools import cache

import torch
from torch import Tensor, nn
from torch.nn import functional as F

_ROWS = 64  # the fewest for which oneDNN pays


@cache
def has_bfloat16(device_type: str) -> bool:
    if device_type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device_type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def rough_product(a: Tensor, b: Tensor) -> Tensor:
    """`a @ b` for training: in bfloat16 where the processor has it, which is four times as fast."""
    if a.dtype == torch.float32 and has_bfloat16(a.device.type):
        return (a.bfloat16() @ b.bfloat16()).float()
    return a @ b


def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`F.linear` over rows. Many go through oneDNN: on recent AMD processors torch's default takes twice as long."""
    suited = x.is_cpu and x.dtype == torch.float32 and torch.backends.mkldnn.is_available()
    if len(x) < _ROWS or torch.is_grad_enabled() or not suited:
        return F.linear(x, weight, bias)
    # oneDNN compiles and keeps a kernel for each shape, so it should meet few.
    step = max(_ROWS // 2, 1 << (len(x).bit_length() - 4))
    padded = F.pad(x, (0, 0, 0, -len(x) % step)) if len(x) % step else x
    return torch.ops.mkldnn._linear_pointwise(padded, weight, bias, "none", [], "")[: len(x)]


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        return linear(input, self.weight, self.bias)
