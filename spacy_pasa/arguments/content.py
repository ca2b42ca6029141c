"""Find the content word of a predicate among Sudachi's short units, and its lemma."""

from collections.abc import Container
from typing import NamedTuple

from ..text.words import Word
from .analysis import INSIDE
from .lexicon import AUXILIARY_VERBS, FUSED_WITH_NAI, LIGHT_VERBS, WITH_SHORT_CAUSATIVE

_LONGEST = 6  # words; a longer run means that the predicted boundaries are wrong
_NEGATIVE_PREFIXES = frozenset("未不非無")
_BOUND_PREFIXES = _NEGATIVE_PREFIXES | {"再"}
_FUSED = {(stem, "ない"): stem + "ない" for stem in FUSED_WITH_NAI} | {("知ら", "せる"): "知らせる"}
_A_ROW = str.maketrans("うくぐつぶむる", "わかがたばまら")
# Sudachi takes a short causative for a verb of its own. This gives the plain verb.
SHORT_CAUSATIVES = {verb[:-1] + verb[-1].translate(_A_ROW) + "す": verb for verb in WITH_SHORT_CAUSATIVE}
SHORT_CAUSATIVES["食べさす"] = "食べる"


class Content(NamedTuple):
    first: int
    last: int
    lemma: str
    negative_prefix: bool  # 未 in 未確認, which is left out of the word


def _without_endings(words: list[Word], letters: str, boundaries: list[int], last: int) -> int:
    """Step back over endings, which the Kyoto corpora count into the word (使った, 静かな)."""
    for at in range(last, max(last - _LONGEST, -1), -1):
        if at == 0 or boundaries[at] != INSIDE:
            return last if letters[at] in "xjctf().," else at
        light = letters[at] == "v" and words[at].norm in LIGHT_VERBS and letters[at - 1] in "nsd"
        if not (light or letters[at] in "xjctgf().," or (letters[at - 1] == "j" and letters[at] in "va")):
            return at
    return last


def _is_bound(words: list[Word], at: int) -> bool:
    """Whether an affix ties word `at` to the word before it, even across base phrases."""
    return words[at].pos == "接尾辞" or words[at - 1].surface in _BOUND_PREFIXES


def _joins(words: list[Word], letters: str, at: int) -> bool:
    """Whether word `at` makes one word with the word before it, if they share a base phrase."""
    before, own = letters[at - 1], letters[at]
    if before == "p":
        return own in "n0kvap"
    if own in "va":
        if before in "va":
            return words[at - 1].form.startswith(("連用形-一般", "語幹") if before == "v" else "語幹")
        return before in "nks" and (words[at].pos == "接尾辞" or words[at - 1].detail == "一般")
    if words[at].pos == "接尾辞":
        return before in "n0skvad"
    if before == "v":
        return own == "n" and words[at - 1].form == "連用形-一般"
    return own in "n0k" and before in "n0sk" and words[at - 1].detail != "副詞可能"


def _runs_on(words: list[Word], letters: str, at: int) -> bool:
    """Whether word `at` completes the word before it: 回す in 振り回す, 化 in 自動化."""
    if letters[at] == "v":
        return letters[at - 1] == "v" and words[at].norm not in AUXILIARY_VERBS and _joins(words, letters, at)
    return letters[at - 1] == "n" and words[at].surface in ("的", "化")


def content_word(
    words: list[Word], letters: str, boundaries: list[int], word: int, *, taken: Container[object] = ()
) -> Content:
    """The content word that ends at or just before `word`, without honorific prefixes or `taken` words."""
    last = word if letters[word] in "nks" else _without_endings(words, letters, boundaries, word)
    first, after = last, last + 1
    if after < len(words) and boundaries[after] == INSIDE:
        if fused := _FUSED.get((words[last].surface, words[after].lemma)):
            return Content(last, after, fused, False)
        if letters[after] in "vks" and after not in taken and _runs_on(words, letters, after):
            last = after
    while (
        first > 0
        and last - first < _LONGEST
        and (boundaries[first] == INSIDE or _is_bound(words, first))
        and first - 1 not in taken
        and _joins(words, letters, first)
    ):
        first -= 1
    head = words[last]
    # Only an act is negated by its prefix: 不安定 and 不自由 are qualities.
    if negative := first < last and words[first].surface in _NEGATIVE_PREFIXES and head.detail == "サ変可能":
        first += 1
    # The surface of a noun keeps the letter case of the text.
    lemma = head.surface if head.form == "*" else SHORT_CAUSATIVES.get(head.lemma, head.lemma)
    if first < last:
        lemma = "".join([part.surface for part in words[first:last]]) + lemma
    return Content(first, last, lemma, negative)
