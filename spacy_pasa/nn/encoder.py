"""The small encoder: GRUs over the words, then more over the units that content words start."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .dropout import Dropout
from .gru import BiGRU, pack

# For each hashed feature, the first row and the number of rows it may take in the table. The closed
# classes (tag, form, script) have rows of their own, so that no word collides with them.
_FIRST_ROWS = (0, 0, 8192, 8192, 11264, 11264, 11776)
_N_ROWS = (8192, 8192, 3072, 3072, 509, 509, 251)
_SENTENCE_START = 12030  # two rows: no, yes
_N_LEXICAL = 2  # norm and surface, which training hides now and then


class Words(NamedTuple):
    """T words of B sequences, end to end. A unit is a content word with the function words after it."""

    features: Tensor  # (T, 7) hashes
    opens_sentence: Tensor  # (T,) 0 or 1
    unit_of: Tensor  # (T,)
    unit_starts: Tensor  # (U,) each unit's first word
    lengths: Tensor  # (B,) in words
    unit_lengths: Tensor  # (B,) in units


class WordVectors(nn.Module):
    """Fixed, 8-bit vectors by the hash of a word. An unknown word gets zeros."""

    keys: Tensor  # (n_keys,) sorted
    rows: Tensor  # (n_keys,)
    table: Tensor  # (n_vectors, width)
    SCALE = 24.0

    def __init__(self, *, n_keys: int, n_vectors: int, width: int) -> None:
        super().__init__()
        self.register_buffer("keys", torch.zeros(n_keys, dtype=torch.int32))
        self.register_buffer("rows", torch.zeros(n_keys, dtype=torch.int16))
        self.register_buffer("table", torch.zeros(n_vectors, width, dtype=torch.int8))

    def forward(self, hashes: Tensor) -> Tensor:
        keys = hashes.to(torch.int32)
        at = torch.searchsorted(self.keys, keys).clamp_(max=len(self.keys) - 1)
        return (
            self.table.index_select(0, self.rows[at].long()) * ((self.keys[at] == keys) / self.SCALE)[:, None]
        )


class _Stack(nn.Module):
    """Residual bidirectional GRU layers."""

    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(depth))
        self.layers = nn.ModuleList(BiGRU(width) for _ in range(depth))
        self.dropout = Dropout()

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        packing = pack(lengths)
        for norm, layer in zip(self.norms, self.layers, strict=True):
            x = torch.add(x, self.dropout(layer(norm(x), packing)), alpha=2.0)
        return x


class Encoder(nn.Module):
    first_rows: Tensor
    n_rows: Tensor

    def __init__(
        self,
        vectors: WordVectors | None,
        *,
        width: int,
        word_depth: int,
        unit_depth: int,
        word_dropout: float,
    ) -> None:
        super().__init__()
        self.vectors, self.width, self.word_dropout = vectors, width, word_dropout
        vector_width = 0 if vectors is None else vectors.table.shape[1]
        self.table = nn.Parameter(torch.randn(_SENTENCE_START + 2, width - vector_width) * 0.03)
        self.vector_gain = nn.Parameter(torch.full((max(1, vector_width),), 0.6))
        self.register_buffer("first_rows", torch.tensor(_FIRST_ROWS), persistent=False)
        self.register_buffer("n_rows", torch.tensor(_N_ROWS), persistent=False)
        self.word_layers = _Stack(width, word_depth)
        self.unit_layers = _Stack(width, unit_depth)
        self.tail_gain = nn.Parameter(torch.ones(width))
        self.norm = nn.LayerNorm(width)
        self.dropout = Dropout()

    def embed(self, words: Words) -> Tensor:
        rows = words.features % self.n_rows + self.first_rows
        rows = torch.cat([rows, _SENTENCE_START + words.opens_sentence[:, None]], 1)
        weights = torch.full(rows.shape, 5.0, device=rows.device)  # a small table learns faster under Adam
        if self.training:  # content words only: a missing particle would change the meaning
            hidden = torch.rand(len(words.unit_starts), device=rows.device) < self.word_dropout
            weights[words.unit_starts[hidden], :_N_LEXICAL] = 0
        x = F.embedding_bag(rows, self.table, mode="sum", per_sample_weights=weights)
        if self.vectors is not None:
            x = torch.cat([x, self.vectors(words.features[:, 0]) * self.vector_gain], 1)
        return self.dropout(x)

    def forward(self, words: Words) -> tuple[Tensor, Tensor]:
        """Vectors for the words in their near context (T, width), and for the units (U, width)."""
        x = self.word_layers(self.embed(words), words.lengths)
        heads = x.index_select(0, words.unit_starts)
        tails = (
            F.embedding_bag(torch.arange(len(x), device=x.device), x, words.unit_starts, mode="sum") - heads
        )
        n_tail = torch.bincount(words.unit_of).sub_(1).clamp_(min=1)
        units = heads + tails * n_tail.rsqrt()[:, None] * self.tail_gain
        return x, self.norm(self.unit_layers(units, words.unit_lengths))
