"""A Hugging Face encoder, set up to be fine-tuned on a CPU."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

_LAYERED = ("bert", "roberta", "xlm-roberta")  # whose layers can be called one by one
_MOST_CACHED = 2000  # windows: at most 1.6 GB at the default sizes

Cache = dict[tuple[int, ...], Tensor]


class Transformer(nn.Module):
    """Trains the top `trained_layers` layers, or with None all but the table of pieces.

    In training, what is frozen runs without dropout, and once for each input.
    """

    def __init__(self, model: Any, tokenizer: Any, *, trained_layers: int | None) -> None:
        super().__init__()
        self.model, self.tokenizer, self.trained_layers = model, tokenizer, trained_layers
        self.lower_cache: Cache = {}  # the output of the layers that are never trained
        self.frozen_cache: Cache = {}  # the output of the whole, once all is frozen
        model.get_input_embeddings().requires_grad_(False)
        if trained_layers is not None:
            if model.config.model_type not in _LAYERED or not 0 < trained_layers <= len(model.encoder.layer):
                raise ValueError(
                    f"trained_layers = {trained_layers} needs a model of type {', '.join(_LAYERED)} with at "
                    "least so many layers, and at least one. Set it to null to train them all."
                )
            model.requires_grad_(False)
            model.encoder.layer[-trained_layers:].requires_grad_(True)

    def _cached(
        self, cache: Cache, pieces: tuple[int, ...], run: Callable[[tuple[int, ...]], Tensor]
    ) -> Tensor:
        if (states := cache.get(pieces)) is None:
            was_training = self.model.training
            self.model.eval()
            with torch.no_grad():
                states = run(pieces)
            self.model.train(was_training)
            if len(cache) < _MOST_CACHED:
                cache[pieces] = states
        return states

    def _lower(self, pieces: tuple[int, ...]) -> Tensor:
        states = self.model.embeddings(input_ids=torch.tensor([pieces], device=self.model.device))
        for layer in self.model.encoder.layer[: -(self.trained_layers or 0)]:
            states = layer(states)
        return states

    def _whole(self, pieces: tuple[int, ...]) -> Tensor:
        if not self.training or self.trained_layers is None:
            return self.model(input_ids=torch.tensor([pieces], device=self.model.device)).last_hidden_state[0]
        states = self._cached(self.lower_cache, pieces, self._lower)
        for layer in self.model.encoder.layer[-self.trained_layers :]:
            states = layer(states)
        return states[0]

    def forward(self, pieces: tuple[int, ...]) -> Tensor:
        """The ids of one window's P pieces to (P, width)."""
        if not self.training:
            return self._whole(pieces)
        if any(parameter.requires_grad for parameter in self.parameters()):
            self.frozen_cache.clear()
            return self._whole(pieces)
        return self._cached(self.frozen_cache, pieces, self._whole)
