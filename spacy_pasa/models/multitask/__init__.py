"""The models of Omori and Komachi (2019), as one architecture with switches. See docs/paper-models.md."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

import torch
from spacy.training import Example
from spacy.util import registry
from thinc.api import Model
from torch import Tensor, nn

from ...arguments.analysis import Analysis, Question
from ...gold import ArgumentGold, every_gold
from ...nn.multitask import LABELS, InputLayer, Tagger, TaggerPerTask
from ...text.reading import GIVEN_SYNTAX
from ..base import Architecture, Spec, wrap
from ..memo import prepared
from .decode import analyze
from .lessons import Lesson, lessons, losses
from .lexicon import Lexicon, describe_lexicon, pretrained_vectors


class Members(nn.Module):
    """One tagger, or the several of an ensemble, with the words that they know."""

    def __init__(self, taggers: Iterable[nn.Module], lexicon: Lexicon) -> None:
        super().__init__()
        self.taggers, self.lexicon = nn.ModuleList(taggers), lexicon


@dataclass(frozen=True, kw_only=True)
class MultiTaskGRU(Architecture):
    name = "spacy_pasa.MultiTaskGRU.v1"
    task = "arguments"

    multi_input: bool
    multi_rnn: bool
    multi_output: bool
    dependencies: bool
    vectors: str | None  # a spaCy pipeline to take word vectors from, needed only to start training
    word_width: int
    position_width: int
    dependency_width: int
    width: int
    depth: int
    task_word_width: int
    task_width: int
    task_depth: int
    n_members: int

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if type(value) is int and value < 1:
                raise ValueError(f"{name} of {self.name} must be 1 or more, not {value}.")

    def describe(self, examples: Iterable[Example]) -> Spec:
        examples = list(examples)
        golds = every_gold((example.reference for example in examples), ArgumentGold)
        if not any(case in LABELS for gold in golds for frame in gold.frames for case in frame.slots):
            raise ValueError(
                f"{self.name} learns NOM, ACC and DAT, and the training data marks none of them. Rename its "
                "cases, or train spacy_pasa.Pointer.v1, which learns any labels."
            )
        return {"labels": list(LABELS[:-1]), **describe_lexicon(example.predicted for example in examples)}

    def _tagger(self, n_words: int) -> Tagger:
        inputs = InputLayer(
            n_words,
            word_width=self.word_width,
            position_width=self.position_width,
            dependency_width=self.dependency_width if self.dependencies else 0,
            task_width=self.task_word_width if self.multi_input else 0,
        )
        return Tagger(
            inputs,
            width=self.width,
            depth=self.depth,
            task_width=self.task_width,
            task_depth=self.task_depth if self.multi_rnn else 0,
            gated=self.multi_output,
        )

    def _member(self, n_words: int) -> nn.Module:
        if self.multi_input or self.multi_rnn or self.multi_output:
            return self._tagger(n_words)
        return TaggerPerTask([self._tagger(n_words), self._tagger(n_words)])

    def build(self, spec: Spec) -> Members:
        return Members(
            (self._member(len(spec["words"]) + 1) for _ in range(self.n_members)), Lexicon.of(spec)
        )

    def start(self, spec: Spec) -> Members:
        members = self.build(spec)
        if self.vectors is not None:
            rows, vectors = pretrained_vectors(self.vectors, members.lexicon, self.word_width)
            for layer in members.modules():
                if isinstance(layer, InputLayer):
                    layer.words.weight.data[rows] = torch.from_numpy(vectors)
        return members

    def loss(self, module: Members, spec: Spec, examples: Sequence[Example]) -> dict[str, Tensor]:
        joins = module.lexicon.joins

        def lessons_of(example: Example) -> list[Lesson]:
            doc = example.predicted
            key = (
                self.name,
                doc.to_array(["LENGTH", "HEAD"]).tobytes(),
                str(doc.user_data.get(GIVEN_SYNTAX)),
                joins,
            )
            return prepared(example, ArgumentGold, key, lambda _, gold: lessons(doc, gold, joins))

        return losses(
            module.taggers, module.lexicon, [x for example in examples for x in lessons_of(example)]
        )

    def predict(self, module: Members, spec: Spec, questions: Sequence[Question]) -> list[Analysis]:
        return analyze(module.taggers, module.lexicon, questions)


@registry.architectures(MultiTaskGRU.name)
def build_multitask_gru(
    *,
    multi_input: bool = True,
    multi_rnn: bool = True,
    multi_output: bool = True,
    dependencies: bool = True,
    vectors: str | None = "ja_ginza",
    word_width: int = 300,
    position_width: int = 16,
    dependency_width: int = 16,
    width: int = 300,
    depth: int = 4,
    task_word_width: int = 16,
    task_width: int = 300,
    task_depth: int = 2,
    n_members: int = 1,
) -> Model:
    """Multi-ALL+DEP at the sizes of Table 1. With all three `multi_` switches off it is Single."""
    architecture = MultiTaskGRU(
        multi_input=multi_input,
        multi_rnn=multi_rnn,
        multi_output=multi_output,
        dependencies=dependencies,
        vectors=vectors,
        word_width=word_width,
        position_width=position_width,
        dependency_width=dependency_width,
        width=width,
        depth=depth,
        task_word_width=task_word_width,
        task_width=task_width,
        task_depth=task_depth,
        n_members=n_members,
    )
    return wrap(architecture)
