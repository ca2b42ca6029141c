"""Read the Kyoto corpora's KNP format (KWDLC, WAC, J-CRe3) into text and gold arguments."""

import logging
import re
from pathlib import Path

from rhoknp import BasePhrase, Document, Morpheme, Sentence
from rhoknp.cohesion import RelMode, RelTag

from ..gold import Answer, ArgumentGold, GoldFrame, Phrase, Range, Slot
from ..records import CASES, EVENT_NOUN, PREDICATE
from .knp_checks import check_knp

logging.getLogger("rhoknp").setLevel(logging.ERROR)

_EXOPHORS = {"著者": "author", "読者": "reader", "不特定:人": "person", "不特定:物": "thing"}
_CORE_CASES = ("NOM", "ACC", "DAT", "NOM2")
_SIDE_RELATIONS = {
    "coreference": ("=", "=構"),
    "bridging": ("ノ", "ノ？"),
    "modifier": ("修飾", "トイウ"),
    "outer": ("外の関係",),
    "oblique": ("ニツイテ", "ニカンシテ", "トシテ", "ニオイテ", "ニタイシテ"),
}
_VERBAL = {"動詞", "形容詞", "判定詞", "形容詞性名詞接尾辞", "形容詞性述語接尾辞", "動詞性接尾辞"}
_NOUN_SUFFIXES = ("名詞性名詞接尾辞", "名詞性名詞助数辞", "形容詞性名詞接尾辞")
_TITLES = frozenset(["さん", "様", "さま", "氏", "君", "くん", "ちゃん", "殿", "たち", "達", "ら", "等"])
_PARENTHESIS = re.compile(r"括弧始:(\S+) 括弧終:(\S+) 括弧位置:(\d+)")


def lay_out(document: Document, separator: str) -> tuple[str, list[Range]]:
    """The running text, with the parentheses that the corpus cut out put back, and each morpheme's range in it."""
    lines: list[list[tuple[str, int | None]]] = []  # characters, each with its morpheme
    for sentence in document.sentences:
        chars: list[tuple[str, int | None]] = [
            (c, m.global_index) for m in sentence.morphemes for c in m.text
        ]
        if lines and (cut := _PARENTHESIS.search(sentence.comment)):
            at = int(cut[3])  # counted with the earlier parentheses in place
            lines[-1][at:at] = [(cut[1], None), *chars, (cut[2], None)]
        else:
            lines.append(chars)
    text: list[str] = []
    ranges: dict[int, Range] = {}
    for line in lines:
        if text:
            text += separator
        for char, owner in line:
            if owner is not None:
                ranges[owner] = (ranges.get(owner, (len(text),))[0], len(text) + 1)
            text += char
    return "".join(text), [ranges[i] for i in range(len(ranges))]


def _content_word(phrase: BasePhrase) -> list[Morpheme]:
    """The morphemes from the first content word through its nominal suffixes."""
    morphemes = phrase.morphemes
    first = next((i for i, m in enumerate(morphemes) if m.pos not in ("接頭辞", "特殊")), 0)
    word = [morphemes[first]]
    for morpheme in morphemes[first + 1 :]:
        noun = (
            morpheme.pos in ("名詞", "未定義語")
            and morpheme.subpos != "形式名詞"
            and word[-1].conjtype == "*"
        )
        if morpheme.text in _TITLES or not (noun or morpheme.subpos in _NOUN_SUFFIXES):
            break
        word.append(morpheme)
    return word


class _Converter:
    def __init__(self, document: Document, separator: str) -> None:
        self.document = document
        self.text, self.ranges = lay_out(document, separator)
        self.words = [self.range_of(_content_word(phrase)) for phrase in document.base_phrases]
        self.by_address = {(p.sentence.sid, p.index): p.global_index for p in document.base_phrases}

    def range_of(self, morphemes: list[Morpheme]) -> Range:
        return self.ranges[morphemes[0].global_index][0], self.ranges[morphemes[-1].global_index][1]

    def answers(self, phrase: BasePhrase, label: str, *, relax: bool) -> list[Answer]:
        found: list[Answer] = []
        for argument in phrase.pas.get_arguments(label, relax=relax):
            if (target := getattr(argument, "base_phrase", None)) is not None:
                if target is not phrase:
                    found.append(self.words[target.global_index])
            elif name := _EXOPHORS.get(argument.exophora_referent.type.value):  # type: ignore[union-attr]
                found.append(name)
        return list(dict.fromkeys(found))

    def slot(self, phrase: BasePhrase, label: str) -> Slot:
        marked = self.answers(phrase, label, relax=False)  # first: relaxing extends rhoknp's own list
        also = [answer for answer in self.answers(phrase, label, relax=True) if answer not in marked]
        coordinated = any(tag.type == label and tag.mode == RelMode.AND for tag in phrase.rel_tags)
        return Slot(marked, also, coordinated) if marked else Slot(also)

    def relation(self, tags: list[RelTag]) -> Slot:
        targets = [self.by_address.get((tag.sid or "", tag.base_phrase_index or 0)) for tag in tags]
        exophors = [_EXOPHORS[tag.target] for tag in tags if tag.target in _EXOPHORS]
        return Slot([*(self.words[i] for i in targets if i is not None), *exophors])

    def phrase(self, phrase: BasePhrase) -> Phrase:
        relations = {
            name: self.relation([tag for tag in phrase.rel_tags if tag.type in labels])
            for name, labels in _SIDE_RELATIONS.items()
        }
        return Phrase(
            span=self.range_of(phrase.morphemes),
            word=self.words[phrase.global_index],
            bunsetsu=phrase.phrase.global_index,
            sentence=phrase.sentence.index,
            head=_head(phrase, phrase.sentence.base_phrases),
            parallel=phrase.dep_type is not None and phrase.dep_type.value in "PI",
            verbal=is_verbal(phrase),
            relations=relations,
        )

    def gold(self) -> ArgumentGold:
        phrases = [self.phrase(phrase) for phrase in self.document.base_phrases]
        frames = []
        for source, phrase in zip(self.document.base_phrases, phrases, strict=True):
            slots = {case: self.slot(source, label) for case, label in CASES.items()}
            if any(slots[case].arguments for case in (CASES if phrase.verbal else _CORE_CASES)):
                # A noun that ends its sentence is a predicate without its copula.
                final = phrase.head == -1 and not _is_parenthesis(source.sentence)
                frames.append(
                    GoldFrame(phrase.word, PREDICATE if phrase.verbal or final else EVENT_NOUN, slots)
                )
        order = sorted(range(len(phrases)), key=lambda i: phrases[i].span)
        position = {old: new for new, old in enumerate(order)} | {-1: -1}
        for phrase in phrases:
            phrase.head = position[phrase.head]
        heads = [_head(bunsetsu, bunsetsu.sentence.phrases) for bunsetsu in self.document.phrases]
        return ArgumentGold(frames, True, [phrases[i] for i in order], heads, sorted(self.ranges))


def is_verbal(phrase: BasePhrase) -> bool:
    return any(m.pos in _VERBAL or m.subpos in _VERBAL for m in phrase.morphemes)


def _head(unit: object, siblings: list) -> int:
    parent = getattr(unit, "parent_index", None)
    return siblings[parent].global_index if parent is not None and 0 <= parent < len(siblings) else -1


def _is_parenthesis(sentence: Sentence) -> bool:
    return _PARENTHESIS.search(sentence.comment) is not None


def read_knp(path: Path, *, separator: str = "") -> tuple[str, ArgumentGold]:
    """One document's text, with `separator` between its sentences, and its gold arguments."""
    try:
        lines = [line.rstrip(" \t") for line in path.read_text(encoding="utf-8-sig").rstrip().split("\n")]
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{path}, line {number}: not UTF-8. Save the file as UTF-8.") from None
    check_knp(lines, str(path))
    try:
        converter = _Converter(Document.from_knp("".join(f"{line}\n" for line in lines if line)), separator)
        return converter.text, converter.gold()
    except (AssertionError, AttributeError, IndexError, KeyError, ValueError) as error:
        raise ValueError(f"{path}: not a valid KNP document ({error!r}).") from error
