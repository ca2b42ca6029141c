"""Matrix products by the quickest kernel at hand."""

from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor, nn
from torch.nn import functional as F

_ROWS, _REPEATED_ROWS = 64, 24  # the fewest for which oneDNN pays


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
    return -n % max(_ROWS // 2, 1 << (n.bit_length() - 5)) if n >= _ROWS else 0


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


def repeated_product(weight: Tensor, bias: Tensor, *, most_rows: int) -> Callable[[Tensor], Tensor]:
    """`x -> baddbmm(bias, x, weight)`, for many calls. If they may be large, the weight is laid out for oneDNN once."""
    if most_rows < _REPEATED_ROWS or not _suits_onednn(weight):
        return lambda x: torch.baddbmm(bias, x, weight)
    packed = [torch.ops.mkldnn._reorder_linear_weight(own.T.contiguous(), most_rows) for own in weight]
    parts, kernel = list(zip(packed, bias[:, 0], strict=True)), torch.ops.mkldnn._linear_pointwise.default

    def product(x: Tensor) -> Tensor:
        if x.shape[1] < _REPEATED_ROWS:
            return torch.baddbmm(bias, x, weight)
        return torch.stack(
            [kernel(rows, *part, "none", [], "") for rows, part in zip(x.unbind(), parts, strict=True)]
        )

    return product


class Linear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        return linear(input, self.weight, self.bias)
