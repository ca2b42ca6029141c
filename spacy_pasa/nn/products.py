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


def _suits_onednn(x: Tensor) -> bool:
    plain = x.is_cpu and x.dtype == torch.float32 and not torch.is_grad_enabled()
    return plain and torch.backends.mkldnn.is_available()


def _spare(n: int) -> int:
    """How many rows round `n` up to one of few sizes. oneDNN compiles and keeps a kernel for each."""
    return -n % max(_ROWS, 1 << (n.bit_length() - 3)) if n >= _ROWS else 0


def rounded(rows: Tensor) -> Tensor:
    """Row numbers (..., N), with the last repeated so that `linear` need not copy what they select."""
    spare = _spare(rows.shape[-1])
    return torch.cat([rows, rows[..., -1:].expand(*rows.shape[:-1], spare)], -1) if spare else rows


def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`F.linear` over rows. Many go through oneDNN: on recent AMD processors torch's default takes twice as long."""
    if len(x) < _ROWS or not _suits_onednn(x):
        return F.linear(x, weight, bias)
    padded = F.pad(x, (0, 0, 0, spare)) if (spare := _spare(len(x))) else x
    return torch.ops.mkldnn._linear_pointwise(padded, weight, bias, "none", [], "")[: len(x)]


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        return linear(input, self.weight, self.bias)
