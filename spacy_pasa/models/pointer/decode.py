"""Run the pointer network over texts, and read findings and syntax off its scores."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from ...arguments.analysis import BUNSETSU, Analysis, Finding, Link, Question, Syntax
from ...nn.pointer import MASKED, PointerNetwork, Reach
from ...records import KINDS
from ..base import device_of
from ..context import encoder_input
from ..windows import Window, batches, tensor
from .reach import FIXED, reaches

_CHUNK = 96  # queries scored at once: their pairs then stay in the processor's cache
_LEAST_FRAME = 0.35  # the probability from which a word counts as a predicate or event noun
_LEAST_SCORE = 0.05


class _Text:
    """What the windows of one text have found, by word."""

    def __init__(self, question: Question) -> None:
        n = len(question.reading.words)
        self.question = question
        self.findings: list[Finding] = []
        self.boundaries, self.parallel = np.zeros(n, dtype=np.int8), np.zeros(n, dtype=bool)
        self.heads = np.full(n, -1, dtype=np.int32)

    def analysis(self) -> Analysis:
        self.boundaries[self.question.reading.sentences[:-1]] = BUNSETSU
        opens = self.boundaries == BUNSETSU
        bunsetsu, firsts = opens.cumsum() - 1, np.append(opens.nonzero()[0], len(opens))
        head_words = self.heads[firsts[1:] - 1]  # a bunsetsu depends on what its last unit depends on
        own = np.arange(len(head_words))
        heads = np.where((head_words >= 0) & (bunsetsu[head_words] > own), bunsetsu[head_words], -1)
        parallel = self.parallel[firsts[1:] - 1] & (heads >= 0)
        arrays: list[np.ndarray] = [self.boundaries, bunsetsu, firsts, heads, parallel]
        return Analysis(sorted(self.findings), Syntax(*(array.tolist() for array in arrays)))


def best_heads(network: PointerNetwork, units: Tensor, reach: Reach) -> tuple[np.ndarray, np.ndarray]:
    """Each unit's head or -1, and the probability that it is a conjunct of that head (0 if that lost)."""
    keys, heads, conjunct = network.heads.keys(units), [], []
    for queries in torch.arange(len(units), device=units.device).split(4 * _CHUNK):
        scores = network.heads(units, keys, queries, reach).flatten(1)
        chance, best = scores.softmax(1).max(1)
        heads.append(torch.where(scores[:, 0] > MASKED, queries + 1 + best // 2, -1))
        conjunct.append(chance * (best % 2))
    return torch.cat(heads).cpu().numpy(), torch.cat(conjunct).cpu().numpy()


def _conjunct_groups(heads: np.ndarray, conjunct: np.ndarray) -> dict[int, list[int]]:
    """For each unit in a coordination, all of its units."""
    groups: dict[int, list[int]] = {}
    for unit in conjunct.nonzero()[0][::-1].tolist():
        head = int(heads[unit])
        groups[unit] = groups.setdefault(head, [head])
        groups[unit].append(unit)
    return groups


def _queries(
    kind_logits: Tensor, batch: Sequence[Window], texts: Sequence[_Text], unit_of: np.ndarray
) -> list[tuple]:
    """(unit, window's offset in the batch, window, word in the text, kind, probability) of each frame."""
    chances = kind_logits.softmax(1).cpu().numpy()
    framehood, kinds = (1 - chances[:, 0]).tolist(), chances[:, 1:].argmax(1).tolist()
    opens = np.concatenate([window.opens_unit for window in batch]) & (
        chances[unit_of, 0] <= 1 - _LEAST_FRAME
    )
    found, offset = [], 0
    for window in batch:
        given, core, shift = texts[window.text].question.given, window.core, window.start - offset
        taken = set()
        for kind, words in given.items():
            low, high = np.searchsorted(words, [window.start + core.start, window.start + core.stop])
            found += [(unit_of[word - shift], offset, window, word, kind, 1.0) for word in words[low:high]]
            taken |= {unit_of[word - shift] for word in words[low:high]}
        at = opens[offset + core.start : offset + core.stop].nonzero()[0] + (offset + core.start)
        for word, unit in zip(at.tolist(), unit_of[at].tolist(), strict=True):
            if KINDS[kinds[unit]] not in given and unit not in taken:
                found.append((unit, offset, window, word + shift, KINDS[kinds[unit]], framehood[unit]))
        offset += len(window.roles)
    return found


def _analyze_batch(
    network: PointerNetwork,
    cases: Sequence[str],
    batch: Sequence[Window],
    texts: list[_Text],
    temperature: float,
) -> None:
    device = device_of(network)
    words = encoder_input(network.encoder, batch)
    units, kind_logits, boundary_logits = network(words)
    argument_reach, head_reach = reaches(batch, device)
    heads, conjunct = best_heads(network, units, head_reach)
    unit_of, unit_starts = words.unit_of.cpu().numpy(), words.unit_starts.cpu().numpy()
    boundaries, offset = boundary_logits.argmax(1).cpu().numpy(), 0
    for window in batch:
        text, core = texts[window.text], window.core
        here, there = (
            slice(offset + core.start, offset + core.stop),
            slice(window.start + core.start, window.start + core.stop),
        )
        own = unit_of[here]
        text.boundaries[there], text.parallel[there] = boundaries[here], conjunct[own] > 0
        text.heads[there] = np.where(heads[own] >= 0, unit_starts[heads[own]] + (window.start - offset), -1)
        offset += len(window.roles)

    groups, keys = _conjunct_groups(heads, conjunct), network.roles.keys(units)
    starts, firsts, n_fixed = unit_starts.tolist(), argument_reach.first.tolist(), len(FIXED)
    queries = _queries(kind_logits / temperature, batch, texts, unit_of)
    for at in range(0, len(queries), _CHUNK):
        chunk = queries[at : at + _CHUNK]
        logits, member_logits = network.point(
            units, keys, tensor([query[0] for query in chunk], device), argument_reach
        )
        chances = (logits[:, :, : len(cases)] / temperature).transpose(1, 2).softmax(2)
        best_chance, best = chances[:, :, 1:].max(2)
        links: list[list[Link]] = [[] for _ in chunk]
        said = best_chance >= _LEAST_SCORE
        for (row, case), column, chance in zip(
            said.nonzero().tolist(), best[said].tolist(), best_chance[said].tolist(), strict=True
        ):
            unit, offset, window, _, _, framehood = chunk[row]
            if exophor := column + 1 < n_fixed and FIXED[column + 1]:
                links[row].append(Link(cases[case], exophor, chance * framehood))
                continue
            first, shift = firsts[unit], window.start - offset
            target = first + column + 1 - n_fixed
            others = [
                x
                for x in groups.get(target, ())
                if x not in (target, unit) and 0 <= x - first < member_logits.shape[1]
            ]
            if others:  # conjuncts share their slot's probability
                columns = [x - first for x in others]
                chance += float(chances[row, case, n_fixed:][columns].sum())
            links[row].append(Link(cases[case], starts[target] + shift, chance * framehood))
            if others:
                members = member_logits[row, columns, case].sigmoid().tolist()
                for member, other in sorted(zip(members, others, strict=True), reverse=True):
                    score = 0.99 * chance * framehood * member * float(conjunct[min(other, target)])
                    links[row].append(Link(cases[case], starts[other] + shift, score))
        for (_, _, window, word, kind, _), found in zip(chunk, links, strict=True):
            texts[window.text].findings.append(Finding(word, kind, found))


def analyze(
    network: PointerNetwork, cases: Sequence[str], questions: Sequence[Question], *, temperature: float
) -> list[Analysis]:
    texts = [_Text(question) for question in questions]
    for batch in batches(question.reading for question in questions):
        _analyze_batch(network, cases, batch, texts, temperature)
    return [text.analysis() for text in texts]
