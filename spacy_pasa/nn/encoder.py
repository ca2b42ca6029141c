"""The small encoder: GRUs over the words, then more over the units that content words start."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .adapted import AdaptedTransformer
from .dropout import Dropout
from .gru import BiGRU, pack

# For each hashed feature, the first row and the number of rows it may take in the table. The closed
# classes (tag, form, script) have rows of their own, so that no word collides with them.
_FIRST_ROWS = (0, 0, 8192, 8192, 11264, 11264, 11776)
_N_ROWS = (8192, 8192, 3072, 3072, 509, 509, 251)
_SENTENCE_START = 12030  # two rows: no, yes
_N_LEXICAL, _N_SPELLING = 2, 4  # the first features are norm and surface, then the first and last character
_CONTEXT_GAIN = 0.2  # so many inputs would swamp the rest at the same learning rate


class Words(NamedTuple):
    """T words of B sequences, end to end. A unit is a content word with the function words after it."""

    features: Tensor  # (T, 7) hashes
    opens_sentence: Tensor  # (T,) 0 or 1
    unit_of: Tensor  # (T,)
    unit_starts: Tensor  # (U,) each unit's first word
    lengths: Tensor  # (B,) in words
    unit_lengths: Tensor  # (B,) in units
    context: Tensor | None = None  # (T, any) from the encoder's transformer, if it has one


class Noise(NamedTuple):
    """Regularisation beyond dropout, as rates."""

    word_dropout: float  # a content word is read like a rare one: by its vector, characters and tags
    word_masking: float  # a content word is read by its tags alone
    weight_dropout: float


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

    def __init__(self, width: int, depth: int, noise: Noise) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(depth))
        self.layers = nn.ModuleList(BiGRU(width, weight_dropout=noise.weight_dropout) for _ in range(depth))
        self.dropout = Dropout()

    def forward(self, x: Tensor, lengths: Tensor, types: Tensor | None = None) -> Tensor:
        packing = pack(lengths)
        for norm, layer in zip(self.norms, self.layers, strict=True):
            update = self.dropout(layer(norm(x), packing, types))
            x, types = update.mul_(2.0).add_(x if types is None else x.index_select(0, types)), None
        return x


def _distinct(words: Words) -> tuple[Words, Tensor]:
    """The features of each distinct word, and which of those each word is. Most words are repeats."""
    keys = words.opens_sentence
    for column in words.features.T:
        keys = keys * 0x2545F4914F6CDD1D + column  # wraps around: a 64-bit hash
    keys, types = keys.unique(return_inverse=True)
    at = torch.empty_like(keys).scatter_(0, types, torch.arange(len(types), device=types.device))
    return words._replace(features=words.features[at], opens_sentence=words.opens_sentence[at]), types


class Encoder(nn.Module):
    first_rows: Tensor
    n_rows: Tensor

    def __init__(
        self,
        vectors: WordVectors | None,
        transformer: AdaptedTransformer | None,
        *,
        width: int,
        word_depth: int,
        unit_depth: int,
        noise: Noise,
    ) -> None:
        super().__init__()
        self.vectors, self.width, self.noise = vectors, width, noise
        vector_width = 0 if vectors is None else vectors.table.shape[1]
        self.table = nn.Parameter(torch.randn(_SENTENCE_START + 2, width - vector_width) * 0.03)
        self.vector_gain = nn.Parameter(torch.full((max(1, vector_width),), 0.6))
        self.register_buffer("first_rows", torch.tensor(_FIRST_ROWS), persistent=False)
        self.register_buffer("n_rows", torch.tensor(_N_ROWS), persistent=False)
        self.word_layers = _Stack(width, word_depth, noise)
        self.unit_layers = _Stack(width, unit_depth, noise)
        self.tail_gain = nn.Parameter(torch.ones(width))
        self.norm = nn.LayerNorm(width)
        self.dropout = Dropout()
        self.transformer = transformer
        if transformer is not None:  # from zeros, so that an encoder trained without it starts unchanged
            self.context = nn.Parameter(torch.zeros(2, transformer.width, width))

    def embed(self, words: Words) -> Tensor:
        rows = words.features % self.n_rows + self.first_rows
        rows = torch.cat([rows, _SENTENCE_START + words.opens_sentence[:, None]], 1)
        weights = torch.full(rows.shape, 5.0, device=rows.device)  # a small table learns faster under Adam
        if self.training:  # content words only: a missing particle would change the meaning
            dice = torch.rand(len(words.unit_starts), device=rows.device)
            weights[
                words.unit_starts[dice < self.noise.word_masking + self.noise.word_dropout], :_N_LEXICAL
            ] = 0
            weights[words.unit_starts[dice < self.noise.word_masking], :_N_SPELLING] = 0
        x = F.embedding_bag(rows, self.table, mode="sum", per_sample_weights=weights)
        if self.vectors is not None:
            unmasked = weights[:, _N_LEXICAL, None] > 0
            x = torch.cat([x, self.vectors(words.features[:, 0]) * self.vector_gain * unmasked], 1)
        return self.dropout(x)

    def forward(self, words: Words) -> tuple[Tensor, Tensor]:
        """Vectors for the words in their near context (T, width), and for the units (U, width)."""
        context = None if words.context is None else self.dropout(words.context) * _CONTEXT_GAIN
        distinct, types = (words, None) if self.training or context is not None else _distinct(words)
        x = self.embed(distinct)
        if context is not None:
            x = x.addmm(context, self.context[0])
        x = self.word_layers(x, words.lengths, types)
        heads = x.index_select(0, words.unit_starts)
        sums = F.embedding_bag(torch.arange(len(x), device=x.device), x, words.unit_starts, mode="sum")
        n_tail = torch.bincount(words.unit_of).sub_(1).clamp_(min=1)
        units = heads.addcmul((sums - heads).mul_(n_tail.rsqrt()[:, None]), self.tail_gain)
        del heads, sums  # fresh memory is slow, so the next layers should reuse theirs
        units = self.norm(self.unit_layers(units, words.unit_lengths))
        return x, units if context is None else units.addmm(context[words.unit_starts], self.context[1])
