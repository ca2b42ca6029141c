"""The architecture of the bundled argument model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from thinc.api import Model
from torch import Tensor

from ...arguments.analysis import Analysis, Question
from ...gold import ArgumentGold, every_gold
from ...nn.pointer import PointerNetwork
from ...records import CASES
from ...text.reading import read
from ..base import Architecture, Spec, wrap
from ..memo import prepared
from ..small_encoder import SmallEncoder
from .decode import analyze
from .lessons import Lesson, lessons
from .loss import losses
from .reach import FIXED
from .teaching import taught_lessons


def roles_of(spec: Spec) -> tuple[str, ...]:
    return (*spec["labels"], *spec["relations"])


@dataclass(frozen=True)
class Pointer(SmallEncoder, Architecture):
    name = "spacy_pasa.Pointer.v1"
    task = "arguments"

    pair_width: int = 96
    event_noun_weight: float = 1.0  # of their loss: there are fewer of them, and they are harder

    def describe(self, examples: Iterable[Example]) -> Spec:
        cases: set[str] = set()
        relations: set[str] = set()
        for gold in every_gold((example.reference for example in examples), ArgumentGold):
            cases.update(case for frame in gold.frames for case in frame.slots)
            relations.update(name for phrase in gold.phrases for name in phrase.relations)
        labels = [case for case in CASES if case in cases] + sorted(cases - CASES.keys())
        return {"labels": labels, "relations": sorted(relations), **self.describe_encoder()}

    def build(self, spec: Spec) -> PointerNetwork:
        n_cases = len(spec["labels"])
        return PointerNetwork(
            self.build_encoder(spec),
            pair_width=self.pair_width,
            n_cases=n_cases,
            n_roles=n_cases + len(spec["relations"]),
            n_fixed=len(FIXED),
        )

    def start(self, spec: Spec) -> PointerNetwork:
        network = self.build(spec)
        self.fill(network)
        return network

    def loss(self, module: PointerNetwork, spec: Spec, examples: Sequence[Example]) -> dict[str, Tensor]:
        roles = roles_of(spec)

        def prepare(doc: Doc, gold: ArgumentGold) -> list[Lesson]:
            return lessons(read(doc), gold, {role: i for i, role in enumerate(roles)})

        batch = [lesson for example in examples for lesson in prepared(example, ArgumentGold, roles, prepare)]
        batch += [lesson for example in examples for lesson in taught_lessons(example.reference, roles)]
        return losses(module, batch, event_noun_weight=self.event_noun_weight) if batch else {}

    def predict(self, module: PointerNetwork, spec: Spec, questions: Sequence[Question]) -> list[Analysis]:
        return analyze(module, spec["labels"], questions, temperature=spec.get("temperature", 1.0))


@registry.architectures(Pointer.name)
def build_pointer(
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
    pair_width: int = 96,
    event_noun_weight: float = 1.0,
) -> Model:
    return wrap(Pointer(**locals()))
