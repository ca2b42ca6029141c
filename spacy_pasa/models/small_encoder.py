"""The settings of the small encoder, for the architectures that are built on it."""

from dataclasses import dataclass

from ..nn.encoder import Encoder, WordVectors
from .base import Spec
from .vectors import packed_vectors


@dataclass(frozen=True)
class SmallEncoder:
    width: int = 256
    word_depth: int = 1
    unit_depth: int = 3
    word_dropout: float = 0.2
    vectors: str | None = None  # a spaCy pipeline to take word vectors from, needed only to start training

    def describe_encoder(self) -> Spec:
        if self.vectors is None:
            return {"vectors": None}
        packed = packed_vectors(self.vectors, self.width // 2)
        return {
            "vectors": {"n_keys": len(packed.keys), "n_vectors": len(packed.table), "width": self.width // 2}
        }

    def build_encoder(self, spec: Spec) -> Encoder:
        return Encoder(
            WordVectors(**spec["vectors"]) if spec["vectors"] else None,
            width=self.width,
            word_depth=self.word_depth,
            unit_depth=self.unit_depth,
            word_dropout=self.word_dropout,
        )

    def start_encoder(self, encoder: Encoder) -> None:
        if self.vectors is not None and encoder.vectors is not None:
            encoder.vectors.load_state_dict(packed_vectors(self.vectors, self.width // 2).state_dict())
