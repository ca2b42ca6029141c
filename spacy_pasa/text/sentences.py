"""Cut normalised text into sentences."""

import re
from collections.abc import Iterator

_CLOSERS = {"「": "」", "『": "』", "(": ")", "“": "”"}
_MARK = re.compile(r"[。!?]+|\n|[「『(“」』)”]")
# A mark that runs on: 本当?と聞いた, Yahoo!ニュース, or a query in a URL.
_RUNS_ON = re.compile(
    r"(?<=[!?])(?:[とのをがはに](?![ぁ-ん])|と(?:い[うっいわえ]|おも|[はのか])|って)|(?<=[A-Za-z][!?])\S|[」』)、]"
)
_LONGEST_QUOTATION = 400  # characters; an opening bracket that stays open for longer was never closed


def sentence_ranges(text: str) -> Iterator[tuple[int, int]]:
    """Character ranges that cover `text`. A full stop inside brackets ends no sentence."""
    ends: list[int] = []
    opened: list[tuple[str, int]] = []
    for match in _MARK.finditer(text):
        mark, at = match.group(), match.end()
        if mark == "\n":
            opened.clear()
            ends.append(at)
        elif mark in _CLOSERS:
            opened.append((_CLOSERS[mark], at))
        elif mark[0] in "。!?":
            if not _RUNS_ON.match(text, at):
                ends.append(at)
        elif opened and opened[-1][0] == mark and at - (start := opened.pop()[1]) <= _LONGEST_QUOTATION:
            while ends and ends[-1] > start:
                ends.pop()
            if text[at - 2] in "。!?" and text[at : at + 1] in ("「", "『"):
                ends.append(at)
    start = 0
    for end in [*ends, len(text)]:
        if end > start:
            yield start, end
        start = end
