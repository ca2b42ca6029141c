"""Training and prediction of the SEC model, over any encoder of words."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.training import Example
from torch import Tensor, nn
from torch.nn import functional as F

from ...gold import TemporalGold, every_gold
from ...nn.sec import N_TAGS, SECNetwork
from ...temporal.analysis import Analysis, Question
from ...temporal.pairing import CATEGORIES, DCT, PAIRINGS
from ...text.reading import Reading, read, read_tokens
from ..base import Architecture, Spec, device_of
from ..memo import prepared
from ..windows import tensor
from .chains import pair_up, to_chains
from .mentions import EVENT_TAG, TIME_TAG, Collected, Encoded, collect, word_range

_UNKNOWN = -100
_CHUNK = 4096  # links classified at once


def reading_for(spec: Spec, doc: Doc) -> Reading:
    return read(doc) if spec["language"] == "ja" else read_tokens(doc)


@dataclass(frozen=True)
class _Lesson:
    question: Question
    tags: np.ndarray  # (T, 2) for each word its tag, and whether it opens a main-clause event
    relations: dict[tuple, str | None]


def _lesson(reading: Reading, gold: TemporalGold) -> _Lesson:
    tags = np.full((len(reading.words), 2), (0 if gold.complete else _UNKNOWN, _UNKNOWN))
    for tag, mentions in ((TIME_TAG, gold.times), (EVENT_TAG, gold.events)):
        for chars in mentions:
            first, last = word_range(reading, chars)
            tags[first, 0], tags[first + 1 : last, 0] = tag, tag + 1
            if tag == EVENT_TAG and gold.main_events is not None:
                tags[first, 1] = chars in gold.main_events
    relations = {(link.source, link.target, link.category): link.relation for link in gold.links}
    return _Lesson(
        Question(reading, sorted(set(gold.events)), sorted(set(gold.times)), list(relations)), tags, relations
    )


def _tag_loss(collected: Collected, lessons: Sequence[_Lesson]) -> Tensor:
    logits = torch.cat([logits for _, logits in collected.tagged])
    cores = [
        lessons[s.text].tags[s.start + s.core.start : s.start + s.core.stop] for s, _ in collected.tagged
    ]
    tags, mains = tensor(np.concatenate(cores), logits.device).T
    known = mains != _UNKNOWN
    main_loss = F.binary_cross_entropy_with_logits(
        logits[known, N_TAGS], mains[known].float(), reduction="sum"
    )
    return main_loss + F.cross_entropy(logits[:, :N_TAGS], tags, ignore_index=_UNKNOWN, reduction="sum")


@dataclass(frozen=True, kw_only=True)
class SEC(Architecture):
    """With `chain` off this is the paper's Multi-BERT, and with one of `categories` besides, its Local-BERT."""

    task = "tlinks"

    chain: bool = True
    categories: list[str] | None = None  # None for all that the training data has
    link_width: int = 0  # 0 for the encoder's width
    pair_width: int = 0  # 0 for the paper's plain concatenation
    tag_weight: float = 1.0  # of the loss for finding mentions

    @abstractmethod
    def encode(self, encoder: Any, readings: Sequence[Reading]) -> Iterator[Encoded]:
        """A vector for each word, in batches of bounded size."""

    def describe(self, examples: Iterable[Example]) -> Spec:
        docs = [example.reference for example in examples]
        labels: dict[str, set[str]] = {}
        pairings = set()
        for gold in every_gold(docs, TemporalGold):
            pairings.add(gold.pairing)
            for link in gold.links:
                if link.relation is not None and link.category in (self.categories or CATEGORIES):
                    labels.setdefault(link.category, set()).add(link.relation)
        if len(pairings) > 1 or not pairings <= PAIRINGS.keys():
            raise ValueError(
                f"The training data must pair mentions in one way of {list(PAIRINGS)}, not {sorted(pairings)}."
            )
        if not labels:
            raise ValueError(f"The training data has no labelled link of {self.categories or CATEGORIES}.")
        return {
            "labels": sorted(set().union(*labels.values())),
            "relations": {name: sorted(labels[name]) for name in CATEGORIES if name in labels},
            "pairing": pairings.pop(),
            "language": docs[0].lang_,
        }

    def assemble(self, spec: Spec, encoder: nn.Module, *, width: int) -> SECNetwork:
        n_labels = {category: len(relations) for category, relations in spec["relations"].items()}
        return SECNetwork(
            encoder,
            width=width,
            link_width=self.link_width,
            n_labels=n_labels,
            chain=self.chain,
            pair_width=self.pair_width,
        )

    def _run(self, module: SECNetwork, spec: Spec, questions: Sequence[Question]) -> tuple[Collected, list]:
        collected = collect(module, self.encode(module.encoder, [q.reading for q in questions]), questions)
        texts = zip(questions, collected.events, collected.times, strict=True)
        return collected, [
            pair_up(*text, pairing=spec["pairing"], categories=spec["relations"]) for text in texts
        ]

    def loss(self, module: SECNetwork, spec: Spec, examples: Sequence[Example]) -> dict[str, Tensor]:
        """The sum of the categories' losses and the tagger's, per link."""
        lessons = [
            lesson
            for example in examples
            for lesson in prepared(
                example,
                TemporalGold,
                spec["language"],
                lambda doc, gold: [_lesson(reading_for(spec, doc), gold)],
            )
            if lesson.question.reading.words
        ]
        if not lessons:
            return {}
        collected, paired = self._run(module, spec, [lesson.question for lesson in lessons])
        labels = []
        for lesson, (pairs, _) in zip(lessons, paired, strict=True):
            ranges = [*(lesson.question.events or ()), *(lesson.question.times or ())]
            for source, target, category in pairs:
                relation = lesson.relations[
                    ranges[source], None if target == DCT else ranges[target], category
                ]
                if relation is not None and relation not in spec["relations"][category]:
                    raise ValueError(
                        f"The training data has the {category} relation {relation!r}, but these weights know "
                        f"{spec['relations'][category]}. Train with pretrained = null to learn new labels."
                    )
                labels.append(_UNKNOWN if relation is None else spec["relations"][category].index(relation))
        losses = {"tags": self.tag_weight * _tag_loss(collected, lessons)}
        if labels:
            table, device = np.concatenate([text.table for text in paired]), device_of(module)
            links, truth = module.linker(collected.vectors, to_chains(table, device)), tensor(labels, device)
            for category, head in module.linker.heads.items():
                own = tensor((table[:, 0] == CATEGORIES.index(category)).nonzero()[0], device)
                losses[category] = F.cross_entropy(
                    head(links[own]), truth[own], ignore_index=_UNKNOWN, reduction="sum"
                )
        return {name: loss / max(1, len(labels)) for name, loss in losses.items()}

    def predict(self, module: SECNetwork, spec: Spec, questions: Sequence[Question]) -> list[Analysis]:
        collected, paired = self._run(module, spec, questions)
        table, device = np.concatenate([text.table for text in paired]), device_of(module)
        relations, scores = np.empty(len(table), dtype=object), np.zeros(len(table))
        opens = np.append(True, table[1:, 1] != table[:-1, 1]).nonzero()[0]
        cuts = np.unique(
            opens[opens.searchsorted(np.arange(0, len(table), _CHUNK), side="right") - 1]
        ).tolist()
        for start, end in zip(cuts, [*cuts[1:], len(table)], strict=False):
            chains = to_chains(table[start:end], device)
            used, rows = torch.cat([chains.sources, chains.targets.clamp(min=0)]).unique(return_inverse=True)
            sources, targets = rows.chunk(2)
            chains = chains._replace(sources=sources, targets=targets.where(chains.targets >= 0, -1))
            links = module.linker(collected.vectors[used], chains)
            for category, head in module.linker.heads.items():
                own = (table[start:end, 0] == CATEGORIES.index(category)).nonzero()[0]
                best, label = head(links[tensor(own, device)]).softmax(1).max(1)
                scores[start + own] = best.cpu().numpy()
                relations[start + own] = np.array(spec["relations"][category], dtype=object)[
                    label.cpu().numpy()
                ]
        answers = iter(zip(relations.tolist(), scores.round(3).tolist(), strict=True))
        return [
            Analysis(
                [e.chars for e in events],
                [t.chars for t in times],
                [(pair, *next(answers)) for pair in pairs],
            )
            for events, times, (pairs, _) in zip(collected.events, collected.times, paired, strict=True)
        ]
