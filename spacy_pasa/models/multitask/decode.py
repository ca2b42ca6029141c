"""Run the taggers over texts, and read findings off their labels."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import nn

from ...arguments.analysis import Analysis, Finding, Link, Question, Syntax
from ...nn.multitask import LABELS
from ...records import PREDICATE
from ..base import device_of
from .lexicon import Lexicon, head_unit, word_starts
from .mentions import find_mentions
from .passes import Text, batches, lay_out
from .syntax import read_syntax

_ELSE = len(LABELS) - 1


class _Prepared(NamedTuple):
    question: Question
    syntax: Syntax
    starts: list[int]
    findings: list[Finding]  # one for each pass, to be given its links
    text: Text

    def analysis(self) -> Analysis:
        """A verbal noun without arguments is taken to name no event, unless the user gave it."""
        for finding in self.findings:
            finding.links.sort(key=lambda link: (LABELS.index(link.case), -link.score))
        given = self.question.given
        return Analysis([f for f in self.findings if f.links or f.kind in (PREDICATE, *given)], self.syntax)


def _prepare(question: Question, lexicon: Lexicon) -> _Prepared:
    doc, reading, given = question
    syntax, starts = read_syntax(doc, reading), word_starts(doc, reading, lexicon.joins)
    taken = {unit for units in given.values() for unit in units}
    found = [
        (unit, kind)
        for unit, kind in find_mentions(reading.words, syntax)
        if kind not in given and unit not in taken
    ]
    mentions = sorted([*found, *((unit, kind) for kind, units in given.items() for unit in units)])
    findings = [Finding(unit, kind, []) for unit, kind in mentions]
    return _Prepared(question, syntax, starts, findings, lay_out(reading, syntax, starts, mentions))


def analyze(members: nn.ModuleList, lexicon: Lexicon, questions: Sequence[Question]) -> list[Analysis]:
    """Each word takes its likeliest label, by the mean of the members' probabilities."""
    prepared = [_prepare(question, lexicon) for question in questions]
    owners = [(own, *pair) for own in prepared for pair in zip(own.findings, own.text.passes, strict=True)]
    for numbers, passes in batches([own.text for own in prepared], lexicon, device_of(members)):
        chances, labels = torch.stack([member(passes).exp() for member in members]).mean(0).max(2)
        said = labels != _ELSE
        for (step, column), label, chance in zip(
            said.nonzero().tolist(), labels[said].tolist(), chances[said].tolist(), strict=True
        ):
            own, finding, one = owners[numbers[column]]
            if (word := one.start + step) < one.stop and word != one.word:
                target = head_unit(own.question.reading.words, range(own.starts[word], own.starts[word + 1]))
                finding.links.append(Link(LABELS[label], target, chance))
    return [own.analysis() for own in prepared]
