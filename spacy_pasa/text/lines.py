"""Tell a hard-wrapped line from a heading, a list item or a turn of speech."""

import re

import sudachipy

from .normalize import Mapped
from .words import morphemes

_GAP = re.compile(r"(?<! ) *\n[ \n>]*")  # with the marks of quoted mail
_ITEM = re.compile(r"[・■□◆◇●○◎▼▽★☆※【#*①-⑳]|- |\(?\d{1,2}[.)](?!\d)")
_HEADING = re.compile(r"^[■□◆◇▼▽#]|^【.*】$|[:=]$|[-=─━]{3}$")
_HEADING_ENDING = re.compile(
    r"(について|とは|へ|ために|はじめに|終わりに|おわりに|最後に|こんにちは|こんばんは)$"
)
_POLITE_ENDING = re.compile(r"(です|ます|でした|ました|ません|ください)[ねよか]*$")
_LATIN_EXCLAMATION = re.compile(r"[A-Za-z][!?]")
_CONJUNCTIONS = ("でも", "だから", "だけど", "だって", "なので", "なのに", "ですが", "では、", "けど")
_CONTEXT = 12  # characters on each side of a break that are enough to tell its words


def _is_full(lines: list[str], i: int) -> bool:
    """Whether line `i` runs to the margin that the lines around it keep."""
    length = len(lines[i])
    others = lines[max(0, i - 3) : i] + lines[i + 1 : i + 4]
    if length < 0.85 * max(map(len, others)) or not any("。" in x or "." in x for x in [lines[i], *others]):
        return False  # where no full stops are written, line ends stand for them
    return length >= 30 or (length >= 8 and any(abs(len(x) - length) <= 1 and x[-1:] != "。" for x in others))


def _continues(line: str, following: str, *, full: bool) -> bool:
    if _LATIN_EXCLAMATION.search(line[-2:]):
        return False  # joined, it would read like Yahoo!ニュース
    if line[-1] in "、,「『(。!?" or following[0] in "、,。.」』)":
        return True  # after a full stop, the sentence splitter decides
    if _ITEM.match(following) or _HEADING.search(line):
        return False
    if full:
        return not _POLITE_ENDING.search(line) or following[0] in "がかねよとの"
    if _HEADING_ENDING.search(line) or following.startswith(_CONJUNCTIONS):
        return False
    tail = line[-_CONTEXT:]
    words = list(morphemes(tail + following[:_CONTEXT], sudachipy.SplitMode.C))
    i = next(i for i, word in enumerate(words) if word.end() >= len(tail))
    pos, subpos, *_, form = words[i].part_of_speech()
    if words[i].end() > len(tail):
        return not words[i].is_oov() and subpos != "数詞"
    if subpos == "終助詞" or _POLITE_ENDING.search(line):
        return False
    if pos in ("助詞", "連体詞", "接頭辞") or form.startswith("未然形"):
        return True
    after = words[i + 1].part_of_speech()
    return after[0] in ("助詞", "助動詞") or (after[:2] == ("動詞", "非自立可能") and after[4] == "サ行変格")


def join_lines(mapped: Mapped) -> Mapped:
    """Remove the line breaks that fall inside a sentence. Each break that is left ends one."""
    text = mapped.text
    if "\n" not in text:
        return mapped
    gaps, lines, edits = list(_GAP.finditer(text)), _GAP.split(text), []
    depths = [lines[0].count(">", 0, 4) if text[0] == ">" else 0]
    depths += [gap.group().rpartition("\n")[2].count(">") for gap in gaps]
    for i, gap in enumerate(gaps):
        line, following, new = lines[i], lines[i + 1], "\n"
        wrapped = line and following and gap.group().count("\n") == 1 and depths[i] == depths[i + 1]
        if wrapped and _continues(line, following, full=_is_full(lines, i)):
            edge = line[-1] + following[0]
            new = " " if edge.isascii() and edge.isalpha() else ""
        edits.append((gap.start(), gap.end(), new))
    return mapped.replace(edits)
