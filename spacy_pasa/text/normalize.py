"""Normalise characters, keeping a map back to the user's text."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np

# NFKC would turn these into full stops, digits or spaces, which read differently.
_KEPT = frozenset("…‥´¨") | {chr(code) for code in range(0x2460, 0x2474)}
_BREAKS = "\r\v\f\x85\u2028\u2029"
_SAME_LENGTH = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("\u3000\t\xa0", " ")
    | dict.fromkeys(_BREAKS, "\n")
    | dict.fromkeys("~～", "〜")
)
_MARKS = "\u0300-\u036f\u3099-\u309c\uff9e\uff9f"
_INVISIBLE = (
    "\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef"
)
_PLAIN = " -~\n、-〜ぁ-ゖァ-ヾ一-鿿"
_SUSPECT = re.compile(f"(?P<hidden>[{_INVISIBLE}]+)|[^\n ][{_MARKS}]{{1,4}}|[^{_PLAIN}]")
_SPACING_MARKS = str.maketrans("゛゜", "\u3099\u309a")
_JAPANESE = "ぁ-ヿ一-鿿々」』"
_COMMA = re.compile(f"(?<=[{_JAPANESE}]),|,(?= ?[{_JAPANESE}「『])")
_FULL_STOP = re.compile(rf"(?<=[{_JAPANESE})])\.(?!\.|[a-z]{{2,4}}\b)")


class Mapped(NamedTuple):
    """A text whose character `i` came from the user's characters `starts[i]:ends[i]`."""

    text: str
    starts: np.ndarray
    ends: np.ndarray

    def replace(self, edits: list[tuple[int, int, str]]) -> "Mapped":
        """Apply ordered, disjoint (start, end, replacement) edits."""
        if not edits:
            return self
        pieces, at = [], 0
        repeats, ends = np.ones(len(self.text), dtype=np.int64), self.ends.copy()
        for start, end, new in edits:
            pieces += [self.text[at:start], new]
            repeats[start:end] = 0
            repeats[start] = len(new)
            ends[start] = ends[end - 1]
            at = end
        pieces.append(self.text[at:])
        return Mapped("".join(pieces), self.starts.repeat(repeats), ends.repeat(repeats))


def normalize(text: str) -> Mapped:
    """Fold width and compatibility forms, compose marks, drop invisible characters and unify line ends."""
    offsets = np.arange(len(text) + 1)
    mapped = Mapped(text, offsets[:-1], offsets[1:])
    mapped = mapped.replace([(match.start(), match.end(), "\n") for match in re.finditer("\r\n", text)])
    mapped = mapped._replace(text=mapped.text.translate(_SAME_LENGTH))
    edits = []
    for match in _SUSPECT.finditer(mapped.text):
        old = match.group()
        new = "" if match["hidden"] else unicodedata.normalize("NFKC", old.translate(_SPACING_MARKS))
        if new != old and old not in _KEPT:
            edits.append((match.start(), match.end(), new))
    return mapped.replace(edits)


def unify_punctuation(text: str) -> str:
    """Write commas and full stops in Japanese prose as 、 and 。. The length stays the same."""
    return _FULL_STOP.sub("。", _COMMA.sub("、", text))
