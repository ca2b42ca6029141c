"""Find the content word of a predicate among Sudachi's short units, and its lemma."""

from typing import NamedTuple

from ..text.words import Word
from .analysis import INSIDE

_LONGEST = 6  # words; a longer run means that the predicted boundaries are wrong
_LIGHT_VERBS = frozenset(["為る", "出来る", "致す"])
# Verbs that add aspect or politeness to the verb before them, and make no new word with it.
_AUXILIARY_VERBS = _LIGHT_VERBS | frozenset(
    "始める 続ける 終わる 終える 過ぎる 兼ねる 得る 下さる 頂く 為さる 願う 申す 有る 居る がる".split()
)
_NEGATIVE_PREFIXES = frozenset("未不非無")
# Stems that make an adjective with ない: つまらない says nothing about つまる.
_FUSED_WITH_NAI = frozenset("つまら くだら たまら 物足り 申し訳 申しわけ 仕方 しかた しょう 勿体 もったい".split())
# The short causative is a verb of its own to Sudachi, as 動かす and 減らす are, which are no causatives.
_A_ROW = str.maketrans("うくぐつぶむる", "わかがたばまら")
SHORT_CAUSATIVES = {
    verb[:-1] + verb[-1].translate(_A_ROW) + ending: verb
    for verb in (
        "待つ 飲む 行く 書く 読む 買う 歌う 払う 働く 走る 歩く 立つ 座る 泣く 笑う 言う 聞く 持つ 使う やる 作る 習う "
        "休む 遊ぶ 通う 手伝う 運ぶ 食う 困る 喜ぶ 付き合う 急ぐ 泳ぐ 取る 謝る 脱ぐ 吐く 踊る 並ぶ 背負う 怒る 吸う"
    ).split()
    for ending in ("す", "せる")
} | {"食べさす": "食べる", "さす": "する"}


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
        light = letters[at] == "v" and words[at].norm in _LIGHT_VERBS and letters[at - 1] in "nsd"
        if not (light or letters[at] in "xjctgf().," or (letters[at - 1] == "j" and letters[at] in "va")):
            return at
    return last


def _joins(words: list[Word], letters: str, at: int) -> bool:
    """Whether word `at` makes one word with the word before it, if they share a base phrase."""
    before, own = letters[at - 1], letters[at]
    if before == "p":
        return own in "n0kvap"
    if own in "va":
        if before in "va":
            return words[at - 1].form.startswith(("連用形-一般", "語幹") if before == "v" else "語幹")
        return before in "nk" and (words[at].pos == "接尾辞" or words[at - 1].detail != "副詞可能")
    if words[at].pos == "接尾辞":
        return before in "n0skvad"
    if before == "v":
        return own == "n" and words[at - 1].form == "連用形-一般"
    return own in "n0k" and before in "n0sk" and words[at - 1].detail != "副詞可能"


def _runs_on(words: list[Word], letters: str, at: int) -> bool:
    """Whether word `at` completes the word before it: 回す in 振り回す, 化 in 自動化."""
    if letters[at] == "v":
        return letters[at - 1] == "v" and words[at].norm not in _AUXILIARY_VERBS and _joins(words, letters, at)
    return letters[at - 1] == "n" and words[at].surface in ("的", "化")


def content_word(words: list[Word], letters: str, boundaries: list[int], word: int) -> Content:
    """The content word that ends at or just before `word`, without honorific prefixes."""
    last = word if letters[word] in "nk" else _without_endings(words, letters, boundaries, word)
    first, after = last, last + 1
    if after < len(words) and boundaries[after] == INSIDE:
        if words[last].surface in _FUSED_WITH_NAI and words[after].lemma == "ない":
            return Content(last, after, words[last].surface + "ない", False)
        if letters[after] in "vks" and _runs_on(words, letters, after):
            last = after
    while (
        first > max(0, last - _LONGEST)
        and (boundaries[first] == INSIDE or words[first].pos == "接尾辞")
        and _joins(words, letters, first)
    ):
        first -= 1
    head = words[last]
    # Only an act is negated by its prefix: 不安定 and 不自由 are qualities.
    if negative := first < last and words[first].surface in _NEGATIVE_PREFIXES and head.detail == "サ変可能":
        first += 1
    # Sudachi gives the lemma of a Latin word in its own letter case, and digits as a number.
    lemma = head.surface if head.form == "*" else SHORT_CAUSATIVES.get(head.lemma, head.lemma)
    if first < last:
        lemma = "".join([part.surface for part in words[first:last]]) + lemma
    return Content(first, last, lemma, negative)
