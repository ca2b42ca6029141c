"""A frozen Hugging Face encoder with low-rank adapters (Hu et al. 2021). Its state is the adapters alone."""

import copy
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

_GAIN = 2.0  # of an adapter's output
_MOST_BATCHED = 1024  # pieces


class LowRank(nn.Module):
    def __init__(self, frozen: nn.Linear, *, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        bound = frozen.in_features**-0.5
        self.down = nn.Parameter(torch.empty(frozen.in_features, rank).uniform_(-bound, bound))
        self.up = nn.Parameter(torch.zeros(rank, frozen.out_features))

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, -2)
        out = self.frozen(rows).addmm_(rows @ self.down.to(x.dtype), self.up.to(x.dtype), alpha=_GAIN)
        return out.view(*x.shape[:-1], -1)


def _frozen_copy(model: nn.Module) -> Any:
    """The same layers around the same tensors, which are neither trained nor saved."""
    model = copy.deepcopy(model, {id(x): x for x in chain(model.parameters(), model.buffers())})
    for module in model.modules():
        for name, x in [*module.named_parameters(recurse=False), *module.named_buffers(recurse=False)]:
            delattr(module, name)
            module.register_buffer(name, x.detach(), persistent=False)
    return model


def _layers(model: Any) -> nn.ModuleList:
    depth = model.config.num_hidden_layers
    for module in model.modules():
        if isinstance(module, nn.ModuleList) and len(module) == depth:
            return module
    raise ValueError(f"A {model.config.model_type} encoder has no list of {depth} layers to put adapters in.")


def _batches(windows: Sequence[Sequence[int]]) -> Iterator[tuple[int, list[int]]]:
    """A padded length, and the numbers of some windows that have it.

    A window's padding depends on itself alone, or in bfloat16 its result would depend on its batch.
    """
    groups = defaultdict(list)
    for i, window in enumerate(windows):
        groups[len(window) + -len(window) % 8].append(i)
    for length, group in groups.items():
        size = _MOST_BATCHED // length
        yield from ((length, group[at : at + size]) for at in range(0, len(group), size))


class AdaptedTransformer(nn.Module):
    """Gives each piece the states of a middle layer and of the last, standardised."""

    def __init__(self, model: Any, tokenizer: Any, *, rank: int, frozen_layers: int) -> None:
        super().__init__()
        self.model, self.tokenizer = _frozen_copy(model), tokenizer
        self.width = 2 * model.config.hidden_size
        self.standardise = nn.BatchNorm1d(self.width, affine=False, momentum=0.03)
        for module in list(_layers(self.model)[frozen_layers:].modules()):
            for name, child in list(module.named_children()):
                if isinstance(child, nn.Linear):
                    setattr(module, name, LowRank(child, rank=rank))

    def train(self, mode: bool = True) -> "AdaptedTransformer":
        """The frozen model runs without dropout, which is slow on a CPU."""
        super().train(mode)
        self.model.eval()
        return self

    def forward(self, windows: Sequence[Sequence[int]]) -> Tensor:
        """Windows of piece ids to (P, width), end to end."""
        device = self.model.get_input_embeddings().weight.device
        states: dict[int, Tensor] = {}
        for length, group in _batches(windows):
            lengths = [len(windows[i]) for i in group]
            ids = torch.tensor([[*windows[i], *[0] * (length - len(windows[i]))] for i in group])
            mask = (torch.arange(length) < torch.tensor(lengths)[:, None]).to(device)
            layers = self.model(ids.to(device), attention_mask=mask, output_hidden_states=True).hidden_states
            both = torch.cat([layers[2 * len(layers) // 3 - 1], layers[-1]], 2)
            states |= dict(zip(group, both[mask].split(lengths), strict=True))
        return self.standardise(torch.cat([states[i] for i in range(len(windows))]).float())


def pool(states: Tensor, members: Tensor, bags: Tensor) -> Tensor:
    """Each word as the mean of its pieces. A piece that crosses words counts for each."""
    return F.embedding_bag(members, states, bags, mode="mean")
