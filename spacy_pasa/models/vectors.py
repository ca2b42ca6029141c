"""Pack a spaCy pipeline's word vectors small enough to travel inside our weights."""

from functools import cache
from itertools import islice

import numpy as np
import spacy
import torch

from ..nn.encoder import WordVectors
from ..text.words import hash_text

_MAX_KEYS = 150_000
_MAX_VECTORS = 2**15  # rows are 16-bit


@cache
def packed_vectors(pipeline: str, width: int) -> WordVectors:
    """The vectors of the commonest words, on their first `width` principal axes."""
    vocab = spacy.load(pipeline).vocab
    data = np.asarray(vocab.vectors.data[:_MAX_VECTORS], dtype=np.float64)
    if len(data) == 0 or data.shape[1] < width:
        raise ValueError(
            f"{pipeline!r} has no word vectors of {width} dimensions or more. Set vectors = null."
        )
    data /= np.linalg.norm(data, axis=1, keepdims=True) + 1e-9
    data -= data.mean(0)
    data = data @ np.linalg.eigh(data.T @ data)[1][:, ::-1][:, :width]
    data /= np.sqrt(data.std(0))  # halfway to white, so that the first axes do not drown the rest
    known = (
        (key, row) for key, row in vocab.vectors.key2row.items() if row < len(data) and key in vocab.strings
    )
    rows = {hash_text(vocab.strings[key]): row for key, row in reversed(list(islice(known, _MAX_KEYS)))}
    keys = np.array(list(rows), dtype=np.uint32).view(np.int32)
    order = keys.argsort()
    vectors = WordVectors(n_keys=len(keys), n_vectors=len(data), width=width)
    vectors.keys[:] = torch.from_numpy(keys[order])
    vectors.rows[:] = torch.tensor(list(rows.values()))[order]
    vectors.table[:] = torch.from_numpy((data / data.std() * WordVectors.SCALE).round().clip(-127, 127))
    return vectors
