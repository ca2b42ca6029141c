"""The pointer network's losses."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from ...nn.pointer import MASKED, PointerNetwork, Reach
from ...records import EVENT_NOUN, KINDS, PREDICATE
from ..base import device_of
from ..context import encoder_input
from ..windows import tensor
from .lessons import UNKNOWN, Lesson
from .reach import reaches

_MARKED_WEIGHT = 0.2  # among the mentions of the right entity, prefer the one that the corpus marks
_SIDE_WEIGHT = 0.5
_MEMBER_WEIGHT = 0.2


def _head_loss(network: PointerNetwork, units: Tensor, reach: Reach, heads: Tensor) -> Tensor:
    unit, head, parallel = heads[(heads[:, 1] > heads[:, 0]) & (heads[:, 1] < reach.last[heads[:, 0]])].T
    if len(unit) == 0:
        return units.new_zeros(())
    scores = network.heads(units, network.heads.keys(units), unit, reach)
    return F.cross_entropy(scores.flatten(1), 2 * (head - unit - 1) + parallel, reduction="sum")


def _role_losses(
    network: PointerNetwork, units: Tensor, reach: Reach, answers: Tensor, shares: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """The queries (Q,), their loss on the cases (Q,), and the sum of all other losses."""
    unit, _, target, _ = answers.T
    reachable = (target < 0) | ((target >= reach.first[unit]) & (target < reach.last[unit]))
    (unit, role, target, marked), shares = answers[reachable].T, shares[reachable]
    if len(unit) == 0:
        return unit, units.new_zeros(0), units.new_zeros(())
    queries, row = unit.unique(return_inverse=True)
    logits, members = network.point(units, network.roles.keys(units), queries, reach)
    column = torch.where(target < 0, -1 - target, network.n_fixed + target - reach.first[unit])
    log_chances = logits.log_softmax(1)[row, column, role]
    chances, gold = log_chances.exp() + 1e-20, shares == 0
    losses = logits.new_zeros(len(queries), network.n_roles)
    losses = losses.index_put((row, role), -shares * log_chances, accumulate=True)
    for weight, counted in ((1 - _MARKED_WEIGHT, gold), (_MARKED_WEIGHT, marked > 0)):
        # The loss of a slot sums the probability of all its right mentions.
        right = torch.zeros_like(losses).index_put(
            (row[counted], role[counted]), chances[counted], accumulate=True
        )
        losses = losses - weight * torch.where(right > 0, right, 1).log()
    n_cases = members.shape[2]
    # Where a case has a filler in the text, each candidate learns whether it is one: conjuncts all are.
    filled = gold & (target >= 0) & (role < n_cases)
    slots, slot = (row * n_cases + role)[filled].unique(return_inverse=True)
    members = members[slots // n_cases, :, slots % n_cases]
    labels, weights = torch.zeros_like(members), (members > MASKED).float()
    at = (slot, column[filled] - network.n_fixed)
    labels[at] = weights[at] = marked[filled].float()
    member_loss = F.binary_cross_entropy_with_logits(members, labels, weights, reduction="sum")
    return (
        queries,
        losses[:, :n_cases].sum(1),
        _SIDE_WEIGHT * losses[:, n_cases:].sum() + _MEMBER_WEIGHT * member_loss,
    )


def losses(
    network: PointerNetwork, batch: Sequence[Lesson], *, event_noun_weight: float
) -> dict[str, Tensor]:
    """The loss of each kind of frame, and of the side tasks, per hundred words."""
    device, windows = device_of(network), [lesson.window for lesson in batch]
    offsets = np.cumsum([0] + [len(lesson.kinds) for lesson in batch[:-1]])
    heads = np.concatenate([x.heads + (at, at, 0) for x, at in zip(batch, offsets, strict=True)])
    answers = np.concatenate([lesson.answers for lesson in batch], dtype=np.int64)
    shift = offsets.repeat([len(lesson.answers) for lesson in batch])
    answers[:, 0] += shift
    answers[:, 2] += shift * (answers[:, 2] >= 0)
    kinds, shares = (
        torch.from_numpy(np.concatenate(arrays, dtype=np.float32)).to(device)
        for arrays in ([lesson.kinds for lesson in batch], [lesson.shares for lesson in batch])
    )
    boundaries = tensor(np.concatenate([lesson.boundaries for lesson in batch]), device)

    units, kind_logits, boundary_logits = network(encoder_input(network.encoder, windows))
    argument_reach, head_reach = reaches(windows, device)
    queries, case_losses, side = _role_losses(network, units, argument_reach, tensor(answers, device), shares)
    side = side + F.cross_entropy(kind_logits, kinds, reduction="sum")
    side = side + _SIDE_WEIGHT * F.cross_entropy(
        boundary_logits, boundaries, ignore_index=UNKNOWN, reduction="sum"
    )
    side = side + _head_loss(network, units, head_reach, tensor(heads, device))
    is_noun = kinds[queries, 1:].argmax(1) == KINDS.index(EVENT_NOUN)
    named = {
        PREDICATE: case_losses[~is_noun].sum(),
        EVENT_NOUN: event_noun_weight * case_losses[is_noun].sum(),
        "side": side,
    }
    return {name: loss * (100 / len(boundaries)) for name, loss in named.items()}
