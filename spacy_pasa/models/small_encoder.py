"""The settings of the small encoder, for the architectures that are built on it."""

from dataclasses import dataclass

import safetensors.torch
from torch import nn

from ..nn.adapted import AdaptedTransformer
from ..nn.encoder import Encoder, Noise, WordVectors
from .base import Spec
from .hub import frozen_encoder
from .vectors import packed_vectors


@dataclass(frozen=True)
class SmallEncoder:
    width: int = 256
    word_depth: int = 1
    unit_depth: int = 3
    word_dropout: float = 0.2
    word_masking: float = 0.0
    weight_dropout: float = 0.0
    start_from: str | None = None  # a model.safetensors to take the tensors of the same name and shape from
    vectors: str | None = None  # a spaCy pipeline to take word vectors from, needed only to start training
    transformer: str | None = (
        None  # a name on the Hugging Face hub, or a folder; it is adapted, and not saved
    )
    transformer_layers: int | None = None  # how many to run, from the bottom; None for all
    frozen_layers: int = 0  # how many get no adapters, from the bottom
    rank: int = 16  # of the adapters

    def describe_encoder(self) -> Spec:
        if self.vectors is None:
            return {"vectors": None}
        packed = packed_vectors(self.vectors, self.width // 2)
        return {
            "vectors": {"n_keys": len(packed.keys), "n_vectors": len(packed.table), "width": self.width // 2}
        }

    def _build_transformer(self) -> AdaptedTransformer | None:
        if self.transformer is None:
            return None
        tokenizer, model = frozen_encoder(self.transformer, self.transformer_layers)
        return AdaptedTransformer(model, tokenizer, rank=self.rank, frozen_layers=self.frozen_layers)

    def build_encoder(self, spec: Spec) -> Encoder:
        return Encoder(
            WordVectors(**spec["vectors"]) if spec["vectors"] else None,
            self._build_transformer(),
            width=self.width,
            word_depth=self.word_depth,
            unit_depth=self.unit_depth,
            noise=Noise(self.word_dropout, self.word_masking, self.weight_dropout),
        )

    def fill(self, network: nn.Module) -> None:
        """Give a fresh network, which has an `encoder`, its pretrained parts."""
        tensors = {} if self.start_from is None else safetensors.torch.load_file(self.start_from)
        shapes = {name: tensor.shape for name, tensor in network.state_dict().items()}
        tensors = {name: tensor for name, tensor in tensors.items() if tensor.shape == shapes.get(name)}
        if self.start_from is not None and "encoder.table" not in tensors:
            raise ValueError(f"{self.start_from} holds no encoder of this width and these vectors.")
        if self.vectors is not None:
            tensors |= packed_vectors(self.vectors, self.width // 2).state_dict(prefix="encoder.vectors.")
        network.load_state_dict(tensors, strict=False)
