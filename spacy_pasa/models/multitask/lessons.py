"""Turn gold arguments into a label for each word of each pass, and compare the network's output with them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc
from torch import Tensor, nn

from ...gold import ArgumentGold, Range
from ...nn.multitask import LABELS
from ...records import KINDS
from ...text.reading import read
from ..base import device_of
from .lexicon import Lexicon, head_unit, word_starts
from .passes import Text, batches, lay_out, words_of
from .syntax import read_syntax


class Lesson(NamedTuple):
    text: Text
    labels: list[np.ndarray]  # for each pass (words, 4): which of LABELS may be right


def lessons(doc: Doc, gold: ArgumentGold, joins: frozenset[str]) -> list[Lesson]:
    """Every mention of an argument in the sentence gets its case. An unmarked case may be anywhere."""
    reading = read(doc)
    if not reading.words:
        return []

    def unit(chars: Range) -> int:
        units = reading.words_in(*chars)
        return head_unit(reading.words, units) if units else reading.word_at(chars[0])

    starts = word_starts(doc, reading, joins)
    frames = [(frame, frame.kind) for frame in gold.frames if frame.kind is not None]
    text = lay_out(
        reading, read_syntax(doc, reading), starts, [(unit(frame.word), kind) for frame, kind in frames]
    )
    word_of, labels = words_of(starts), []
    for (frame, _), one in zip(frames, text.passes, strict=True):
        right = np.zeros((one.stop - one.start, len(LABELS)), dtype=bool)
        for label, case in enumerate(LABELS[:-1]):
            slot = frame.slots.get(case)
            for answer in slot.arguments + slot.also if slot else ():
                word = -1 if isinstance(answer, str) else word_of[unit(answer)]
                if one.start <= word < one.stop and word != one.word:
                    right[word - one.start, label] = True
        right[~right.any(1)] = [case not in frame.slots for case in LABELS]
        labels.append(right)
    return [Lesson(text, labels)]


def losses(members: nn.ModuleList, lexicon: Lexicon, batch: Sequence[Lesson]) -> dict[str, Tensor]:
    """By kind, cross-entropy summed over words and divided by the number of passes in the batch."""
    device, labels = device_of(members), [right for lesson in batch for right in lesson.labels]
    terms = defaultdict(list)
    for numbers, passes in batches([lesson.text for lesson in batch], lexicon, device):
        wrong = np.zeros((*passes.words.shape, len(LABELS)), dtype=bool)  # nothing is wrong for padding
        for column, number in enumerate(numbers):
            wrong[: len(labels[number]), column] = ~labels[number]
        for member in members:
            chances = member(passes).masked_fill(torch.from_numpy(wrong).to(device), -torch.inf).logsumexp(2)
            for task, part in passes.present():
                terms[KINDS[task]].append(-chances[:, part].sum())
    return {kind: torch.stack(parts).sum() / len(labels) for kind, parts in terms.items()}
