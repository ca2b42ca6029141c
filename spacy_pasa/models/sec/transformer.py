"""SEC over a Hugging Face encoder: the paper's model."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from spacy.training import Example
from spacy.util import registry
from thinc.api import Model
from torch.nn import functional as F

from ...nn.sec import SECNetwork
from ...nn.transformer import Transformer
from ...text.reading import Reading
from .. import hub
from ..base import Spec, wrap
from ..pieces import MOST_PIECES, specials, windows
from ..windows import tensor
from .mentions import Encoded, Stretch
from .model import SEC

_SPECIAL = 4  # room in a window for the pieces that open and close it
_LEAST_WINDOW = 3 * MOST_PIECES + _SPECIAL


@dataclass(frozen=True)
class TransformerSEC(SEC):
    """The spec holds the encoder's config and tokenizer, so that saved weights load without the hub."""

    name = "spacy_pasa.TransformerSEC.v1"

    encoder: str  # a name on the Hugging Face hub, or a folder
    window: int = 256  # pieces
    trained_layers: int | None = None  # counted from the top; None for all

    def __post_init__(self) -> None:
        if self.window < _LEAST_WINDOW:
            raise ValueError(f"The window must hold at least {_LEAST_WINDOW} pieces, not {self.window}.")

    def describe(self, examples: Iterable[Example]) -> Spec:
        spec = super().describe(examples)
        tokenizer, model = hub.load(self.encoder)
        if self.window > (most := getattr(model.config, "max_position_embeddings", self.window)):
            raise ValueError(f"{self.encoder!r} reads {most} pieces at once. Set window to that or less.")
        config = json.loads(model.config.to_json_string())
        return spec | {"transformer": config, "tokenizer": tokenizer.backend_tokenizer.to_str()}

    def _around(self, model: Any, spec: Spec) -> SECNetwork:
        tokenizer = hub.plain_tokenizer(spec["tokenizer"])
        encoder = Transformer(model, tokenizer, trained_layers=self.trained_layers)
        return self.assemble(spec, encoder, width=model.config.hidden_size)

    def build(self, spec: Spec) -> SECNetwork:
        hub.require_extra()
        from transformers import AutoConfig, AutoModel

        return self._around(AutoModel.from_config(AutoConfig.for_model(**spec["transformer"])).float(), spec)

    def start(self, spec: Spec) -> SECNetwork:
        return self._around(hub.load(self.encoder)[1], spec)

    def encode(self, encoder: Transformer, readings: Sequence[Reading]) -> Iterator[Encoded]:
        """One window at a time: none is padded, and no text's result depends on its batch."""
        opening, closing = specials(encoder.tokenizer)
        for text, reading in enumerate(readings):
            for window in windows(reading, encoder.tokenizer, size=self.window - _SPECIAL):
                states = encoder((*opening, *window.pieces, *closing))
                members, bags = (
                    tensor(window.members + len(opening), states.device),
                    tensor(window.bags, states.device),
                )
                vectors = F.embedding_bag(members, states, bags, mode="sum")
                yield Encoded([Stretch(text, window.start, len(bags), window.core)], vectors)


@registry.architectures(TransformerSEC.name)
def build_transformer_sec(
    encoder: str = "google-bert/bert-base-uncased",
    window: int = 256,
    trained_layers: int | None = None,
    chain: bool = True,
    categories: list[str] | None = None,
    link_width: int = 0,
    pair_width: int = 0,
    tag_weight: float = 1.0,
) -> Model:
    return wrap(TransformerSEC(**locals()))
