"""Find predicates and event nouns by their morphology, since the paper's models take them as given."""

from collections.abc import Iterator
from itertools import pairwise

from ...arguments.analysis import Syntax
from ...records import EVENT_NOUN, PREDICATE
from ...text.words import Word

_NOMINAL = ("名詞", "代名詞", "接尾辞")
_LIGHT_VERBS = ("為る", "出来る", "致す")


def _is_predicate(words: list[Word], at: int, *, ends_clause: bool) -> bool:
    """Whether `words[at]` is a verb, an adjective, or a noun with する or a copula, written or not."""
    word, following = words[at], words[at + 1 : at + 2]
    if word.pos in ("動詞", "形容詞", "形状詞") or word.subpos in ("動詞的", "形容詞的", "形状詞的"):
        compound_particle = at > 0 and words[at - 1].pos == "助詞"  # につい+て
        return not compound_particle and word.subpos != "助動詞語幹"
    if word.pos not in _NOMINAL:
        return False
    if following and following[0].pos != "補助記号":
        return following[0].norm in (("だ", "です") if following[0].pos == "助動詞" else _LIGHT_VERBS)
    return ends_clause and word.subpos != "数詞" and [rest.subpos for rest in words[at + 1 :]] == ["句点"]


def find_mentions(words: list[Word], syntax: Syntax) -> Iterator[tuple[int, str]]:
    """(word, kind) for the first predicate of each bunsetsu, and for each verbal noun before it."""
    heads = set(syntax.heads)
    for index, (first, stop) in enumerate(pairwise(syntax.firsts)):
        bunsetsu = words[first:stop]
        for at, word in enumerate(bunsetsu):
            if _is_predicate(bunsetsu, at, ends_clause=index in heads):
                yield first + at, PREDICATE
                break
            if word.detail.startswith("サ変"):
                yield first + at, EVENT_NOUN
