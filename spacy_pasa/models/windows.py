"""Cut readings into overlapping windows, and windows into the small encoder's input."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch

from ..nn.encoder import Words
from ..text import words as roles
from ..text.reading import Reading

# In words. A window answers for its core; the rest is context, wide enough for a predicate's whole reach.
_CORE, _BEFORE, _AFTER = 896, 128, 48
_BATCH = 16_000


class Window(NamedTuple):
    """The words `start:start + len(features)` of one text. All other positions count from `start`."""

    text: int  # which of the texts it is from
    reading: Reading
    start: int
    core: range
    features: np.ndarray  # (T, N_FEATURES)
    roles: np.ndarray  # (T,) the bits of text.words
    opens_sentence: np.ndarray  # (T,)
    opens_unit: np.ndarray  # (T,)


def windows(reading: Reading, text: int = 0) -> Iterator[Window]:
    n = len(reading.words)
    packed = np.frombuffer(b"".join([word.features for word in reading.words]), dtype=np.uint32)
    features = packed.reshape(n, roles.N_FEATURES + 1)
    bits = features[:, -1]
    opens_sentence = np.zeros(n, dtype=bool)
    opens_sentence[reading.sentences[:-1]] = True
    opens_unit = (bits & roles.CONTENT) > 0
    # Shifted by three bits, LEADS_SURU, LEADS_IRU and LEADS_ARU meet the SURU, IRU and ARU of the next word.
    opens_unit[1:] &= ((bits[:-1] >> 3) & bits[1:] & (roles.SURU | roles.IRU | roles.ARU)) == 0
    opens_unit |= opens_sentence
    at = 0
    while at < n:
        stop = n if n - at <= _CORE + _BEFORE else at + _CORE
        part = slice(max(0, at - _BEFORE), min(n, stop + _AFTER))
        units = opens_unit[part].copy()
        units[0] = True
        core = range(at - part.start, stop - part.start)
        yield Window(
            text, reading, part.start, core, features[part, :-1], bits[part], opens_sentence[part], units
        )
        at = stop


def batches(readings: Iterable[Reading]) -> Iterator[list[Window]]:
    """The windows of many texts in batches of like length and bounded size."""
    everything = [window for i, reading in enumerate(readings) for window in windows(reading, i)]
    batch: list[Window] = []
    size = 0
    for window in sorted(everything, key=lambda window: -len(window.roles)):
        batch.append(window)
        size += len(window.roles)
        if size >= _BATCH or len(batch) >= 96:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def tensor(values: object, device: torch.device) -> torch.Tensor:
    return torch.from_numpy(np.asarray(values, dtype=np.int64)).to(device)


def to_words(batch: Sequence[Window], device: torch.device) -> Words:
    opens_unit = np.concatenate([window.opens_unit for window in batch])
    lengths = np.array([len(window.roles) for window in batch])
    arrays = (
        np.concatenate([window.features for window in batch]),
        np.concatenate([window.opens_sentence for window in batch]),
        opens_unit.cumsum() - 1,
        opens_unit.nonzero()[0],
        lengths,
        np.add.reduceat(opens_unit, lengths.cumsum() - lengths, dtype=np.int64),
    )
    return Words(*(tensor(array, device) for array in arrays))
