"""The words that follow a content word, spelled one way whatever their politeness or contraction.

なきゃ and なければ both become `ない ば`, and じゃありません becomes `で は ある ます ない`. Capitals stand
for IMP (imperative), CAN (potential), TO (と "when"), HEARD (そう "I hear"), Q (question mark), END (of a
sentence or quotation), COMMA, and OTHER (any word that no rule mentions).
"""

from functools import lru_cache

from ..text.words import Word

_SPELLINGS = {
    norm: spelling
    for spelling, norms in {
        "する": "為る 致す",
        "なさる": "為さる",
        "できる": "出来る",
        "いる": "居る いらっしゃる おる",
        "ある": "有る 在る 御座る",
        "なる": "成る",
        "ない": "無い ず へん 無し",
        "いい": "良い 宜しい",
        "だ": "です や",
        "れる": "られる",
        "せる": "させる しめる",
        "くださる": "下さる",
        "いただく": "頂く 賜る",
        "もらう": "貰う",
        "くれる": "呉れる",
        "ほしい": "欲しい",
        "たい": "たがる",
        "わけ": "訳",
        "はず": "筈",
        "つもり": "積もり",
        "こと": "事",
        "もの": "物",
        "過ぎる": "過ぎ",
        "ほど": "程",
        "よう": "様",
        "お": "御",
        "思う": "存ずる 存じる",
        "けど": "けれど",
    }.items()
    for norm in norms.split()
}
_CONTRACTIONS = {
    "てる": "て いる",
    "でる": "て いる",
    "とく": "て 置く",
    "ちゃう": "て 仕舞う",
    "てく": "て 行く",
    "てらっしゃる": "て いる",
}
_COPULA = {"で": "で", "じゃ": "で は", "に": "に", "なら": "なら"}
_PARTICLES = {"で": "て", "ちゃ": "て は", "じゃ": "て は", "と": "TO", "たって": "て も"}
_WITH_POTENTIAL = frozenset(["頂く", "貰う", "願う", "行く", "言う", "思う"])


def form_of(word: Word) -> str:
    """What a word's own conjugation adds."""
    if word.form == "命令形":
        return "IMP "
    if word.form == "意志推量形" and (word.pos == "動詞" or word.norm == "ます"):
        return "う "
    return "ば " if word.form == "仮定形-融合" else ""


def _mark(word: Word) -> str:
    if "?" in word.surface:
        return "Q"
    if word.subpos == "読点":
        return "COMMA"
    return "OTHER" if word.subpos == "括弧開" or word.surface in "…‥・" else "END"


@lru_cache(maxsize=50_000)
def spell(word: Word) -> str:
    """A word's symbols, each followed by a space."""
    if word.pos == "補助記号":
        return _mark(word) + " "
    if word.pos == "助詞":
        joining = word.subpos == "接続助詞" and word.surface in _PARTICLES
        return (_PARTICLES[word.surface] if joining else "けど" if word.norm == "けれど" else word.norm) + " "
    if word.pos == "助動詞":
        if word.norm == "た" and word.form.startswith("仮定形"):
            return "たら "
        if word.norm == "だ" and word.surface in _COPULA:
            return _COPULA[word.surface] + " "
        if word.norm in _CONTRACTIONS:
            return f"{_CONTRACTIONS[word.norm]} {form_of(word)}"
    if word.tag == "名詞-助動詞語幹":
        return "HEARD "
    if word.norm == "らしい" and word.pos == "接尾辞":  # 子供らしい "childlike"
        return "OTHER "
    potential = word.norm in _WITH_POTENTIAL and word.conjugation.startswith("下一段")
    return f"{_SPELLINGS.get(word.norm, word.norm)} {'CAN ' if potential else ''}{form_of(word)}"
