"""Which units a unit may point at."""

from collections.abc import Sequence

import numpy as np
import torch

from ...nn.pointer import Reach
from ...records import EXOPHORS
from ...text.words import COMMA, INFLECTED, TOPIC
from ..windows import Window, tensor

FIXED = (None, *EXOPHORS)  # the choices that are no unit, in the order of their columns
_UNITS_BACK, _UNITS_AHEAD, _SENTENCES_BACK, _HEADS_AHEAD = 64, 20, 3, 40


def reaches(batch: Sequence[Window], device: torch.device) -> tuple[Reach, Reach]:
    """Each unit's reach for its arguments, and for its syntactic head."""
    opens_unit = np.concatenate([window.opens_unit for window in batch])
    opens_sentence = np.concatenate([window.opens_sentence for window in batch])
    bits = np.concatenate([window.roles for window in batch])
    opens_window = np.zeros_like(opens_unit)
    opens_window[np.cumsum([0] + [len(window.roles) for window in batch[:-1]])] = True
    marks = np.stack([opens_sentence | opens_window, bits & INFLECTED, bits & COMMA, bits & TOPIC], 1) > 0
    counts = marks.cumsum(0)[opens_unit]
    sentence, window = counts[:, 0], opens_window.cumsum()[opens_unit]
    unit = np.arange(len(counts))
    sentence_end = sentence.searchsorted(sentence, side="right")
    first = np.maximum.reduce(
        [unit - _UNITS_BACK, sentence.searchsorted(sentence - _SENTENCES_BACK), window.searchsorted(window)]
    )
    arguments = (first, np.minimum(unit + 1 + _UNITS_AHEAD, sentence_end), counts)
    heads = (unit + 1, np.minimum(unit + 1 + _HEADS_AHEAD, sentence_end), counts)
    return Reach(*(tensor(x, device) for x in arguments)), Reach(*(tensor(x, device) for x in heads))
