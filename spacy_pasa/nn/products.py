"""Matrix products by the quickest kernel at hand."""

from functools import cache

import torch
from torch import Tensor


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
