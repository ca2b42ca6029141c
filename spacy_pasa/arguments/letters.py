"""One letter for each word's class, so that runs of words can be matched with string methods and patterns.

n noun or pronoun   0 numeral      s nominal suffix    p prefix         h honorific お, ご
k 静か, 的          v verb         a adjective         x auxiliary      r この, 大きな
d adverb            o other word   c case particle     t は, も, など   g の "of"
z の "the one"      j て, ば, が   f final particle    ( ) brackets     . ・ / - &    , other marks
"""

from functools import lru_cache

from ..text.words import Word

BRACKETS = dict(zip('「『(【〈《〔[{<“‘"', '」』)】〉》〕]}>”’"', strict=True))
MARKS = "().,"

_BY_SUBPOS = {
    "数詞": "0",
    "名詞的": "s",
    "形状詞的": "k",
    "動詞的": "v",
    "形容詞的": "a",
    "助動詞語幹": "x",
    "格助詞": "c",
    "係助詞": "t",
    "副助詞": "t",
    "準体助詞": "z",
    "接続助詞": "j",
    "終助詞": "f",
}
_BY_POS = {
    "名詞": "n",
    "代名詞": "n",
    "記号": "n",
    "接頭辞": "p",
    "形状詞": "k",
    "動詞": "v",
    "形容詞": "a",
    "助動詞": "x",
    "連体詞": "r",
    "副詞": "d",
    "補助記号": ",",
}
_BY_SURFACE = (
    dict.fromkeys(BRACKETS.values(), ")")
    | dict.fromkeys(BRACKETS, "(")
    | dict.fromkeys("・/-&=.:〜", ".")
    | dict.fromkeys("%℃°", "s")
)


@lru_cache(maxsize=50_000)
def letter(word: Word) -> str:
    if word.norm == "御" and word.pos == "接頭辞":
        return "h"
    if word.surface == "の" and word.subpos == "格助詞":
        return "g"
    return _BY_SURFACE.get(word.surface) or _BY_SUBPOS.get(word.subpos) or _BY_POS.get(word.pos, "o")
