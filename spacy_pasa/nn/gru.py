"""A bidirectional GRU over sequences laid end to end.

It computes what `torch.nn.GRU` does, in far fewer steps on a CPU: both directions advance in one product,
and everything that does not depend on the previous state happens outside the loop.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .products import Linear, linear, rough_product, rounded

_BLOCK = 384  # rows whose input products are made at once in prediction, so that they stay in the cache


class Packing(NamedTuple):
    """The order in which a GRU visits N rows: by time step, longest sequence first."""

    order: Tensor  # (2, N) the rows of the forward pass, and of the backward pass
    inverse: Tensor  # (2N,) for each row, its two places in the flattened order
    sizes: list[int]  # how many sequences are still running at each step


def pack(lengths: Tensor) -> Packing:
    """The packing of sequences of the given positive lengths."""
    starts = lengths.cumsum(0) - lengths
    lengths, longest_first = lengths.sort(descending=True, stable=True)
    running = torch.arange(int(lengths[0]), device=lengths.device)[:, None] < lengths
    step, sequence = running.nonzero(as_tuple=True)
    first = starts[longest_first][sequence]
    order = torch.stack([first + step, first + lengths[sequence] - 1 - step])
    places = torch.arange(order.numel(), device=order.device).view_as(order)
    inverse = torch.empty_like(order).scatter_(1, order, places).T.flatten()
    return Packing(order, inverse, running.sum(1).tolist())


def _blocks(sizes: list[int]) -> Iterator[list[int]]:
    at = 0
    while at < len(sizes):
        n_steps = -(-_BLOCK // sizes[at])
        yield sizes[at : at + n_steps]
        at += n_steps


def _advance(
    state: Tensor,
    inputs: Tensor,
    weight: Tensor,
    bias: Tensor,
    sizes: list[int],
    out: Tensor,
    trace: list | None = None,
) -> Tensor:
    """Take steps from `state` (2, B, H) over `inputs` (2, N, 3H), write each state to `out`, return the last."""
    width = state.shape[2]
    columns = (*inputs.split(2 * width, 2), out)
    for size, gate_input, new_input, target in zip(sizes, *(x.split(sizes, 1) for x in columns), strict=True):
        if size < state.shape[1]:
            state = state[:, :size]
        gates, recalled = torch.baddbmm(bias, state, weight).split_with_sizes((2 * width, width), 2)
        reset, update = gates.add_(gate_input).sigmoid_().chunk(2, 2)
        new = torch.addcmul(new_input, reset, recalled)
        new = new.add_(new).sigmoid_().mul_(2).sub_(1)  # tanh, which torch takes twice as long over
        if trace is not None:
            trace.append((state, recalled, reset, update, new))
        state = torch.lerp(new, state, update, out=target)
    return state


class _Recurrence(torch.autograd.Function):
    """Inputs (2, N, 3H) in packed order, weight (2, H, 3H) and bias (2, 1, 3H) to states (2, N, H)."""

    @staticmethod
    def forward(ctx: Any, inputs: Tensor, weight: Tensor, bias: Tensor, sizes: list[int]) -> Tensor:
        states = inputs.new_empty(2, inputs.shape[1], weight.shape[1])
        trace: list[tuple[Tensor, ...]] = []
        _advance(torch.zeros_like(states[:, : sizes[0]]), inputs, weight, bias, sizes, states, trace)
        ctx.sizes = sizes
        ctx.save_for_backward(weight, *(torch.cat(column, 1) for column in zip(*trace, strict=True)))
        return states

    @staticmethod
    def backward(ctx: Any, d_states: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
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
        d_weight, d_bias = rough_product(previous.mT, flat), flat.sum(1, keepdim=True)
        d_gates[:, :, 2] = d_states * by_new
        return flat, d_weight, d_bias, None


class BiGRU(nn.Module):
    """(N, width) to (N, width): each direction fills half."""

    def __init__(self, width: int, *, weight_dropout: float = 0.0) -> None:
        super().__init__()
        self.weight_dropout = nn.Dropout(weight_dropout)  # of recurrent connections, for a whole batch
        half = width // 2
        self.input = Linear(width, 6 * half)
        self.weight = nn.Parameter(torch.empty(2, half, 3 * half).uniform_(-(half**-0.5), half**-0.5))
        self.bias = nn.Parameter(torch.zeros(2, 1, 3 * half))

    def _directions(self, x: Tensor, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each direction's rows of `x`, with its input weight and bias."""
        x = x.index_select(0, rows.flatten()).view(2, -1, x.shape[1])
        return x, self.input.weight.view(2, -1, x.shape[2]), self.input.bias.view(2, -1)

    def _predict(self, x: Tensor, packing: Packing, types: Tensor | None) -> Tensor:
        order, sizes, half = packing.order, packing.sizes, self.weight.shape[1]
        direction = torch.arange(2, device=x.device)[:, None]
        places, out = 2 * order + direction, x.new_empty(order.numel(), half)
        if types is not None:
            x, order = self.input(x).view(2 * len(x), -1), 2 * types[order] + direction
        state, at = x.new_zeros(2, sizes[0], half), 0
        for block in _blocks(sizes):
            rows = slice(at, at := at + (n := sum(block)))
            if types is None:
                parts = zip(*self._directions(x, rounded(order[:, rows])), strict=True)
                inputs = torch.stack([linear(*part)[:n] for part in parts])
            else:
                inputs = F.embedding(order[:, rows], x)
            state = _advance(state, inputs, self.weight, self.bias, block, states := x.new_empty(2, n, half))
            out.index_copy_(0, places[:, rows].flatten(), states.flatten(0, 1))
        return out.view(-1, 2 * half)

    def forward(self, x: Tensor, packing: Packing, types: Tensor | None = None) -> Tensor:
        """With `types` (N,), row i is `x[types[i]]`: prediction then projects each distinct row once."""
        if not torch.is_grad_enabled():
            return self._predict(x, packing, types)
        x, weight, bias = self._directions(x, packing.order if types is None else types[packing.order])
        inputs = rough_product(x, weight.mT).add_(bias[:, None])
        states = _Recurrence.apply(inputs, self.weight_dropout(self.weight), self.bias, packing.sizes)
        return states.flatten(0, 1).index_select(0, packing.inverse).view(-1, x.shape[2])
