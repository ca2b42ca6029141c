"""The multi-task pointer network: each predicate points, for each case, at a unit, an exophor or nothing."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .dropout import Dropout
from .encoder import Encoder, Words
from .products import Linear, linear, rounded

MASKED = -1e4
_N_DISTANCES = 27
_N_CONTEXTS = 4 * 4 * 3 * 3 * 2
_DISTANCE_EDGES = (
    -32,
    -22,
    -16,
    -12,
    -9,
    -7,
    -6,
    -5,
    -4,
    -3,
    -2,
    -1,
    0,
    1,
    2,
    3,
    4,
    5,
    6,
    8,
    10,
    13,
    17,
    23,
    32,
    44,
)


class Reach(NamedTuple):
    """What each of U units may point at: the units `first:last`."""

    first: Tensor  # (U,)
    last: Tensor  # (U,)
    counts: Tensor  # (U, 4) how many sentence starts, inflected words, commas and topics came before


class PairScorer(nn.Module):
    """Scores (query, candidate) pairs on several channels, from their sum, product and what lies between."""

    edges: Tensor
    caps: Tensor
    strides: Tensor

    def __init__(self, width: int, *, pair_width: int, n_channels: int) -> None:
        super().__init__()
        self.query, self.key = Linear(width, 2 * pair_width), Linear(width, 2 * pair_width)
        self.between = nn.Parameter(torch.randn(_N_DISTANCES + _N_CONTEXTS, pair_width) * 0.05)
        self.output = Linear(pair_width, n_channels)
        self.product_output = nn.Parameter(torch.randn(pair_width, n_channels) * 0.03)
        self.register_buffer("edges", torch.tensor(_DISTANCE_EDGES), persistent=False)
        self.register_buffer("caps", torch.tensor([3, 3, 2, 2]), persistent=False)
        self.register_buffer("strides", torch.tensor([72, 18, 6, 2]), persistent=False)

    def keys(self, units: Tensor) -> list[Tensor]:
        return [part.contiguous() for part in self.key(units).chunk(2, 1)]

    def forward(self, units: Tensor, keys: list[Tensor], queries: Tensor, reach: Reach) -> Tensor:
        """(Q, C, n_channels): column c is the unit `reach.first[query] + c`, or MASKED."""
        first, n_candidates = reach.first[queries], (reach.last - reach.first)[queries]
        columns = torch.arange(max(1, int(n_candidates.max())), device=units.device)
        valid = (columns < n_candidates[:, None]) & (columns != (queries - first)[:, None])
        pairs = valid.nonzero().T
        row, column = pairs if torch.is_grad_enabled() else rounded(pairs)
        source, target = queries[row], first[row] + column
        passed = reach.counts.index_select(0, source) - reach.counts.index_select(0, target)
        context = (passed.abs_().minimum(self.caps) * self.strides).sum(1) + (target > source)
        features = torch.stack([torch.bucketize(source - target, self.edges), _N_DISTANCES + context], 1)
        added, multiplied = self.query(units.index_select(0, queries)).chunk(2, 1)
        hidden = F.embedding_bag(features, 4 * self.between, mode="sum")
        hidden = hidden.add_(added.index_select(0, row)).add_(keys[0].index_select(0, target)).relu_()
        product = multiplied.index_select(0, row) * keys[1].index_select(0, target)
        scores = self.output(hidden).add_(linear(product, self.product_output.T))
        padded = scores.new_full((valid.numel(), scores.shape[1]), MASKED)
        return padded.index_copy_(0, row * len(columns) + column, scores).view(*valid.shape, -1)


class PointerNetwork(nn.Module):
    """`n_roles` counts cases and side relations; `n_fixed` the choices that are no unit (nothing, exophors)."""

    def __init__(
        self, encoder: Encoder, *, pair_width: int, n_cases: int, n_roles: int, n_fixed: int
    ) -> None:
        super().__init__()
        width = encoder.width
        self.encoder, self.n_roles, self.n_fixed = encoder, n_roles, n_fixed
        self.dropout = Dropout()
        self.word_boundary, self.unit_boundary = Linear(width, 3), Linear(width, 6)
        self.kind = Linear(width, 3)
        self.heads = PairScorer(width, pair_width=pair_width // 2, n_channels=2)
        self.roles = PairScorer(width, pair_width=pair_width, n_channels=n_roles + n_cases)
        self.fixed = nn.Sequential(Linear(width, 128), nn.ReLU(), Linear(128, n_fixed * n_roles))

    def forward(self, words: Words) -> tuple[Tensor, Tensor, Tensor]:
        """Unit vectors (U, width), kind logits (U, 3) and boundary logits (T, 3)."""
        near, units = self.encoder(words)
        units = self.dropout(units)
        # A unit speaks of its first word and, apart, of the rest, where the next unit's prefixes lie.
        is_tail = torch.ones_like(words.unit_of).index_fill_(0, words.unit_starts, 0)
        by_unit = self.unit_boundary(units).view(-1, 3).index_select(0, 2 * words.unit_of + is_tail)
        return units, self.kind(units), self.word_boundary(near) + by_unit

    def point(
        self, units: Tensor, keys: list[Tensor], queries: Tensor, reach: Reach
    ) -> tuple[Tensor, Tensor]:
        """Logits (Q, n_fixed + C, n_roles) of each choice, and (Q, C, n_cases) of being one of the fillers."""
        scores = self.roles(units, keys, queries, reach)
        fixed = self.fixed(units.index_select(0, queries)).view(len(queries), self.n_fixed, self.n_roles)
        return torch.cat([fixed, scores[:, :, : self.n_roles]], 1), scores[:, :, self.n_roles :]
