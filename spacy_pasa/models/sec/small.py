"""SEC over the small encoder: the architecture of the bundled temporal model."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from spacy.training import Example
from spacy.util import registry
from thinc.api import Model
from torch.nn import functional as F

from ...nn.encoder import Encoder
from ...nn.sec import SECNetwork
from ...text.reading import Reading
from ..base import Spec, wrap
from ..context import encoder_input
from ..small_encoder import SmallEncoder
from ..windows import batches
from .mentions import Encoded, Stretch
from .model import SEC


@dataclass(frozen=True)
class SmallSEC(SmallEncoder, SEC):
    name = "spacy_pasa.SEC.v1"

    def describe(self, examples: Iterable[Example]) -> Spec:
        return super().describe(examples) | self.describe_encoder()

    def build(self, spec: Spec) -> SECNetwork:
        return self.assemble(spec, self.build_encoder(spec), width=self.width)

    def start(self, spec: Spec) -> SECNetwork:
        network = self.build(spec)
        self.fill(network)
        return network

    def encode(self, encoder: Encoder, readings: Sequence[Reading]) -> Iterator[Encoded]:
        for batch in batches(readings):
            words = encoder_input(encoder, batch)
            near, units = encoder(words)
            vectors = units.index_select(0, words.unit_of).add_(F.layer_norm(near, (self.width,)))
            yield Encoded([Stretch(w.text, w.start, len(w.roles), w.core) for w in batch], vectors)


@registry.architectures(SmallSEC.name)
def build_small_sec(
    width: int = 256,
    word_depth: int = 1,
    unit_depth: int = 3,
    word_dropout: float = 0.2,
    word_masking: float = 0.0,
    weight_dropout: float = 0.0,
    start_from: str | None = None,
    vectors: str | None = None,
    transformer: str | None = None,
    transformer_layers: int | None = None,
    frozen_layers: int = 0,
    rank: int = 16,
    chain: bool = True,
    categories: list[str] | None = None,
    link_width: int = 128,
    pair_width: int = 192,
    tag_weight: float = 1.0,
) -> Model:
    return wrap(SmallSEC(**locals()))
