"""Dropout that follows the config's `[training] dropout`."""

import torch
from torch import Tensor, nn


class Dropout(nn.Dropout):
    """`models.base` sets its rate before each step. A plain `nn.Dropout`, as inside BERT, keeps its own."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training or self.p == 0:
            return input
        # One random number gives eight dice: on a CPU, drawing them is most of dropout's cost.
        dice = input.new_empty(input.numel() // 8 + 1, dtype=torch.int64).random_(-(2**63), None)
        dropped = min(255, round(256 * self.p))
        kept = dice.view(torch.uint8)[: input.numel()].view(input.shape) >= dropped
        return input * kept.to(input.dtype).mul_(256 / (256 - dropped))
