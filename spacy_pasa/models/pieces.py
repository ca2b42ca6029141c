"""Cut a reading into a transformer's pieces, and into overlapping windows of whole sentences."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from unicodedata import east_asian_width

import numpy as np

from ..text.reading import Reading

MOST_PIECES = 16  # of one word; the rest of a huge one is dropped


class Window(NamedTuple):
    """The words `start:start + len(bags)`. It answers for its `core`, which counts from `start`."""

    start: int
    core: range
    pieces: list[int]  # ids, without the special ones
    members: np.ndarray  # the places in `pieces` of each word's pieces, word after word
    bags: np.ndarray  # where each word starts in `members`


def _spell(reading: Reading) -> tuple[str, np.ndarray, np.ndarray]:
    """The normalised words as one line, and where each starts and ends in it."""
    parts: list[str] = []
    for i, word in enumerate(reading.words):
        apart = i > 0 and reading.starts[i] > reading.ends[i - 1]
        # A line break inside Japanese text stands for no space.
        spaced = apart and not east_asian_width(parts[-1][-1]) == east_asian_width(word.surface[0]) == "W"
        parts.append(" " * spaced + word.surface)
    ends = np.cumsum([len(part) for part in parts])
    return "".join(parts), ends - [len(word.surface) for word in reading.words], ends


def _edges(sentences: Sequence[int], before: np.ndarray, limit: int) -> np.ndarray:
    """Where windows may start and end: at sentences, and inside those of more than `limit` pieces."""
    edges = [0]
    for end in sentences[1:]:
        while edges[-1] < end:
            edges.append(min(end, int(before.searchsorted(before[edges[-1]] + limit, side="right")) - 1))
    return np.array(edges)


def specials(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The pieces that open a window, and those that close it."""
    probe = tokenizer.encode("a")
    mask = probe.special_tokens_mask
    return probe.ids[: mask.index(0)], probe.ids[len(mask) - mask[::-1].index(0) :]


def windows(reading: Reading, tokenizer: Any, *, size: int) -> Iterator[Window]:
    """Windows of at most `size` pieces. Their cores tile the text, and have a sentence on either side."""
    if not reading.words:
        return
    text, starts, ends = _spell(reading)
    encoding = tokenizer.encode(text, add_special_tokens=False)
    ids, offsets = np.array(encoding.ids, dtype=np.int64), np.array(encoding.offsets).reshape(-1, 2)
    firsts = offsets[:, 1].searchsorted(starts, side="right")
    counts = (offsets[:, 0].searchsorted(ends) - firsts).clip(0, MOST_PIECES)
    before = np.append(0, counts.clip(min=1).cumsum())
    edges = _edges(reading.sentences, before, size // 3)
    at_edge, last, core_start = before[edges], len(edges) - 1, 0
    while core_start < last:
        low = max(0, core_start - 1)
        high = int(at_edge.searchsorted(at_edge[low] + size, side="right")) - 1
        core_end = high if high == last else high - 1
        start, own = int(edges[low]), counts[edges[low] : edges[high]]
        bags = own.cumsum() - own
        places = np.repeat(firsts[start : edges[high]] - bags, own) + np.arange(own.sum())
        kept, members = np.unique(places, return_inverse=True)
        core = range(edges[core_start] - start, edges[core_end] - start)
        yield Window(start, core, ids[kept].tolist(), members, bags)
        core_start = core_end
