"""Distillation: a pointer network's probabilities on unlabelled text, as lessons for another."""

from collections.abc import Iterator, Sequence

import numpy as np
import srsly
import torch
from spacy.tokens import Doc
from torch import Tensor

from ...nn.pointer import PointerNetwork, Reach
from ...text.reading import read
from ..base import device_of
from ..context import encoder_input
from ..memo import remembered
from ..windows import Window, batches, windows
from .decode import best_heads
from .lessons import Lesson
from .reach import reaches

KEY = "spacy_pasa.lessons"  # in user_data: the roles, and the arrays of each window's Lesson
_LEAST_FRAME, _LEAST_CHANCE = 0.1, 0.01


def _choices(
    network: PointerNetwork, units: Tensor, framehood: Tensor, reach: Reach
) -> tuple[np.ndarray, np.ndarray]:
    """The likely answers of the likely frames, as in a Lesson, and their shares."""
    keys, answers, shares = network.roles.keys(units), [np.zeros((0, 4), int)], [np.zeros(0)]
    likely = (framehood >= _LEAST_FRAME).nonzero()[:, 0]
    for queries in likely.split(96) if len(likely) else ():
        chances = network.point(units, keys, queries, reach)[0].softmax(1)
        chances = chances * (chances >= _LEAST_CHANCE)
        row, column, role = chances.nonzero(as_tuple=True)
        unit = queries[row]
        target = (reach.first[unit] + column - network.n_fixed).where(column >= network.n_fixed, -1 - column)
        answers.append(torch.stack([unit, role, target, torch.zeros_like(unit)], 1).cpu().numpy())
        shares.append(
            (chances[row, column, role] / chances.sum(1)[row, role] * framehood[unit]).cpu().numpy()
        )
    return np.concatenate(answers), np.concatenate(shares)


def _lessons(network: PointerNetwork, batch: Sequence[Window]) -> Iterator[Lesson]:
    device = device_of(network)
    units, kind_logits, boundary_logits = network(encoder_input(network.encoder, batch))
    argument_reach, head_reach = reaches(batch, device)
    heads, conjunct = best_heads(network, units, head_reach)
    chances = kind_logits.softmax(1)
    kinds, boundaries = chances.cpu().numpy(), boundary_logits.argmax(1).cpu().numpy()
    answers, shares = _choices(network, units, 1 - chances[:, 0], argument_reach)
    word = unit = 0
    for window in batch:
        words, own = slice(word, word := word + len(window.roles)), unit + np.arange(window.opens_unit.sum())
        rows = slice(*answers[:, 0].searchsorted([unit, own[-1] + 1]))
        shifted = answers[rows] - (unit, 0, 0, 0)
        shifted[:, 2] -= unit * (shifted[:, 2] >= 0)
        yield Lesson(
            window,
            boundaries[words].astype(np.int8),
            kinds[own].astype(np.float16),
            np.stack([own - unit, heads[own] - unit, conjunct[own] > 0], 1)[heads[own] >= 0].astype(np.int16),
            shifted.astype(np.int16),
            shares[rows].astype(np.float16),
        )
        unit += len(own)


def teach(network: PointerNetwork, roles: Sequence[str], docs: Sequence[Doc]) -> None:
    """Attach the network's lessons to Docs."""
    taught: list[dict[int, tuple]] = [{} for _ in docs]
    with torch.inference_mode():
        for batch in batches(map(read, docs)):
            for lesson in _lessons(network, batch):
                taught[lesson.window.text][lesson.window.start] = lesson[1:]
    for doc, by_start in zip(docs, taught, strict=True):
        doc.user_data[KEY] = srsly.msgpack_dumps((roles, [by_start[start] for start in sorted(by_start)]))


def taught_lessons(doc: Doc, roles: Sequence[str]) -> list[Lesson]:
    """The lessons that `teach` has attached to a Doc, if any."""
    if KEY not in doc.user_data:
        return []
    return remembered((tuple(roles), doc.user_data[KEY]), lambda: _unpack(doc, roles))


def _unpack(doc: Doc, roles: Sequence[str]) -> list[Lesson]:
    taught_roles, arrays = srsly.msgpack_loads(doc.user_data[KEY])
    if list(taught_roles) != list(roles):
        raise ValueError(f"The teacher knew the roles {taught_roles}, but this model has {list(roles)}.")
    found = [Lesson(window, *own) for window, own in zip(windows(read(doc)), arrays, strict=False)]
    if any(
        (len(x.boundaries), len(x.kinds)) != (len(x.window.roles), x.window.opens_unit.sum()) for x in found
    ):
        raise ValueError("A teacher's lessons were made with another Sudachi dictionary. Make them again.")
    return found
