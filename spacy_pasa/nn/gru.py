"""A bidirectional GRU over sequences laid end to end.

It computes what `torch.nn.GRU` does, in far fewer steps on a CPU: both directions advance in one product,
and everything that does not depend on the previous state happens outside the loop.
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn


class Packing(NamedTuple):
    """The order in which a GRU visits N rows: by time step, longest sequence first."""

    order: Tensor  # (2N,) into rows viewed as (N, 2 directions): the forward pass, then the backward pass
    inverse: Tensor  # (2N,)
    sizes: list[int]  # how many sequences are still running at each step


def pack(lengths: Tensor) -> Packing:
    """The packing of sequences of the given positive lengths."""
    starts = lengths.cumsum(0) - lengths
    lengths, longest_first = lengths.sort(descending=True, stable=True)
    running = torch.arange(int(lengths[0]), device=lengths.device)[:, None] < lengths
    step, sequence = running.nonzero(as_tuple=True)
    first = starts[longest_first][sequence]
    order = torch.cat([2 * (first + step), 2 * (first + lengths[sequence] - 1 - step) + 1])
    inverse = torch.empty_like(order).scatter_(0, order, torch.arange(len(order), device=order.device))
    return Packing(order, inverse, running.sum(1).tolist())


class _Recurrence(torch.autograd.Function):
    """Inputs (2, N, 3H) in packed order, weight (2, H, 3H) and bias (2, 1, 3H) to states (2, N, H)."""

    @staticmethod
    def forward(
        ctx: Any, inputs: Tensor, weight: Tensor, bias: Tensor, sizes: list[int], keep: bool
    ) -> Tensor:
        width = weight.shape[1]
        states = inputs.new_empty(2, inputs.shape[1], width)
        state, trace = inputs.new_zeros(2, sizes[0], width), []
        gate_inputs, new_inputs = (part.split(sizes, 1) for part in inputs.split(2 * width, 2))
        for size, gate_input, new_input, out in zip(
            sizes, gate_inputs, new_inputs, states.split(sizes, 1), strict=True
        ):
            if size < state.shape[1]:
                state = state[:, :size]
            gates, recalled = torch.baddbmm(bias, state, weight).split_with_sizes((2 * width, width), 2)
            reset, update = (gates + gate_input).sigmoid_().chunk(2, 2)
            new = torch.addcmul(new_input, reset, recalled).tanh_()
            if keep:
                trace.append((state, recalled, reset, update, new))
            state = torch.lerp(new, state, update, out=out)
        if keep:
            ctx.sizes = sizes
            ctx.save_for_backward(weight, *(torch.cat(column, 1) for column in zip(*trace, strict=True)))
        return states

    @staticmethod
    def backward(ctx: Any, d_states: Tensor) -> tuple[Tensor, Tensor, Tensor, None, None]:
        weight, previous, recalled, reset, update, new = ctx.saved_tensors
        by_new = (1 - update) * (1 - new * new)
        by_update = (previous - new) * update * (1 - update)
        # How each state moves with the three recurrent products; scaled in place to their gradients below.
        d_gates = torch.stack([by_new * recalled * reset * (1 - reset), by_update, by_new * reset], 2)
        d_states, back = d_states.clone(), weight.transpose(1, 2).contiguous()
        steps = zip(*(x.split(ctx.sizes, 1) for x in (d_states, d_gates, update)), strict=True)
        carried = None
        for d_state, d_gate, kept in reversed(list(steps)):
            if carried is not None:
                d_state[:, : carried.shape[1]].add_(carried)
            carried = torch.baddbmm(d_state * kept, d_gate.mul_(d_state.unsqueeze(2)).flatten(2), back)
        flat = d_gates.flatten(2)
        d_weight, d_bias = previous.transpose(1, 2) @ flat, flat.sum(1, keepdim=True)
        d_gates[:, :, 2] = d_states * by_new
        return flat, d_weight, d_bias, None, None


class BiGRU(nn.Module):
    """(N, width) to (N, width): each direction fills half."""

    def __init__(self, width: int) -> None:
        super().__init__()
        half = width // 2
        self.input = nn.Linear(width, 6 * half)
        self.weight = nn.Parameter(torch.empty(2, half, 3 * half).uniform_(-(half**-0.5), half**-0.5))
        self.bias = nn.Parameter(torch.zeros(2, 1, 3 * half))

    def forward(self, x: Tensor, packing: Packing) -> Tensor:
        n = len(x)
        inputs = self.input(x).view(2 * n, -1).index_select(0, packing.order).view(2, n, -1)
        states = _Recurrence.apply(inputs, self.weight, self.bias, packing.sizes, inputs.requires_grad)
        return states.view(2 * n, -1).index_select(0, packing.inverse).view(n, -1)
