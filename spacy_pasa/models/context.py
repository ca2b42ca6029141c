"""The encoder's input for a batch of windows, with a transformer's view of the words if it has one."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import numpy as np
from torch import Tensor

from ..nn.adapted import AdaptedTransformer, pool
from ..nn.encoder import Encoder, Words
from ..text.reading import Reading
from . import pieces
from .base import device_of
from .windows import Window, tensor, to_words

_PIECES = 352  # in one of the transformer's windows
_SPARE = 16  # positions for special pieces and padding


def _excerpt(window: Window) -> Reading:
    reading, start, stop = window.reading, window.start, window.start + len(window.roles)
    inner = reading.sentences[bisect_right(reading.sentences, start) : bisect_left(reading.sentences, stop)]
    sentences = [word - start for word in (start, *inner, stop)]
    part = slice(start, stop)
    return Reading(reading.text, reading.words[part], reading.starts[part], reading.ends[part], sentences)


def _word_context(transformer: AdaptedTransformer, batch: Sequence[Window]) -> Tensor:
    """(T, width): a vector for each word of each window."""
    opening, closing = pieces.specials(transformer.tokenizer)
    positions = getattr(transformer.model.config, "max_position_embeddings", _PIECES + _SPARE)
    size = min(_PIECES, positions - _SPARE)
    inputs, members, bags = [], [], []
    n_pieces = n_members = 0
    for window in batch:
        for part in pieces.windows(_excerpt(window), transformer.tokenizer, size=size):
            edges = np.append(part.bags, len(part.members))[part.core.start : part.core.stop + 1]
            inputs.append([*opening, *part.pieces, *closing])
            members.append(part.members[edges[0] : edges[-1]] + (n_pieces + len(opening)))
            bags.append(edges[:-1] + (n_members - edges[0]))
            n_pieces, n_members = n_pieces + len(inputs[-1]), n_members + len(members[-1])
    device = device_of(transformer)
    return pool(transformer(inputs), *(tensor(np.concatenate(x), device) for x in (members, bags)))


def encoder_input(encoder: Encoder, batch: Sequence[Window]) -> Words:
    words = to_words(batch, device_of(encoder))
    if encoder.transformer is None:
        return words
    return words._replace(context=_word_context(encoder.transformer, batch))
