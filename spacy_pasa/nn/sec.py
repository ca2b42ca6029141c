"""Source-event-centric chains of temporal links (Cheng et al. 2020)."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn

from .dropout import Dropout
from .products import Linear

N_PLACES = 160  # the size of the table for Chains.places
N_TAGS = 5  # outside, then the first and a later word of an event, and of a time


class Chains(NamedTuple):
    """L links, chain by chain. A chain holds one source's links: the DCT first, then targets in text order."""

    sources: Tensor  # (L,) rows of the mention matrix
    targets: Tensor  # (L,) likewise, or -1 for the DCT
    steps: Tensor  # (L,) each link's place in its chain, from 0
    places: Tensor  # (L, k) codes for how source and target lie in the text


class Linker(nn.Module):
    """Turns mention vectors into link vectors, and has one linear head for each category."""

    def __init__(self, width: int, *, n_labels: Mapping[str, int], chain: bool, pair_width: int) -> None:
        super().__init__()
        self.dct = nn.Parameter(torch.randn(width) * 0.1)
        self.gru = nn.ModuleList(nn.GRUCell(width, width) for _ in range(2 if chain else 0))
        self.dropout = Dropout()
        self.pair = _PairLayer(width, pair_width) if pair_width else None
        self.heads = nn.ModuleDict({name: Linear(pair_width or 2 * width, n) for name, n in n_labels.items()})

    def source_states(self, sources: Tensor, targets: Tensor, steps: Tensor) -> Tensor:
        """The source of each link, as updated by the targets before it in its chain."""
        has_next = torch.cat([steps[1:] > 0, steps.new_zeros(1, dtype=torch.bool)])
        links = ((steps == 0) & has_next).nonzero()[:, 0]
        if not self.gru or len(links) == 0:
            return sources
        hidden = [sources[links] for _ in self.gru]
        rows, states = [], []
        while len(links):
            x = targets[links]
            for i, cell in enumerate(self.gru):
                x = hidden[i] = cell(x, hidden[i])
            links = links + 1
            rows.append(links)
            states.append(torch.maximum(x, sources[links]))  # the original vector anchors the state
            going = has_next[links]
            links, hidden = links[going], [state[going] for state in hidden]
        return sources.index_copy(0, torch.cat(rows), torch.cat(states))

    def forward(self, mentions: Tensor, chains: Chains) -> Tensor:
        """(M, width) to a vector for each link, to be fed to the head of its category."""
        mentions = torch.cat([self.dropout(mentions), self.dct[None]])
        targets = mentions[chains.targets]
        states = self.source_states(mentions[chains.sources], targets, chains.steps)
        if self.pair is None:
            return torch.cat([states, targets], 1)
        return self.dropout(self.pair(states, targets, chains.places))


class _PairLayer(nn.Module):
    """Beyond the paper: lets source and target interact, and sees how far apart they lie."""

    def __init__(self, width: int, pair_width: int) -> None:
        super().__init__()
        self.source, self.target = Linear(width, 2 * pair_width), Linear(width, 2 * pair_width)
        self.places = nn.EmbeddingBag(N_PLACES, pair_width, mode="mean")

    def forward(self, sources: Tensor, targets: Tensor, places: Tensor) -> Tensor:
        (a, b), (c, d) = self.source(sources).chunk(2, 1), self.target(targets).chunk(2, 1)
        return (a + c + b * d + self.places(places)).relu()


class SECNetwork(nn.Module):
    """An encoder of words, a tagger of mentions and a linker. A `link_width` of 0 keeps the encoder's."""

    def __init__(
        self,
        encoder: nn.Module,
        *,
        width: int,
        link_width: int,
        n_labels: Mapping[str, int],
        chain: bool,
        pair_width: int,
    ) -> None:
        super().__init__()
        self.encoder = encoder
        # The last output says whether a word is the main-clause event of its sentence.
        self.tagger = nn.Sequential(Dropout(), Linear(width, 64), nn.ReLU(), Linear(64, N_TAGS + 1))
        self.narrow = (
            nn.Sequential(Dropout(), Linear(width, link_width), nn.LayerNorm(link_width))
            if link_width
            else nn.Identity()
        )
        self.linker = Linker(link_width or width, n_labels=n_labels, chain=chain, pair_width=pair_width)
