"""Write a Doc's frames in the KNP format of the Kyoto corpora.

The morphemes are Sudachi's short units under JUMAN's parts of speech. Phrases are cut by part of speech,
and so that each predicate and each argument's head has its own base phrase. No dependencies are given.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import quote

from spacy.tokens import Doc

from ..extensions import get_frames
from ..records import CASES, PREDICATE, Frame
from ..text.reading import Reading, read
from ..text.words import Word

_POS = {
    "名詞": "名詞 6 普通名詞 1",
    "代名詞": "名詞 6 普通名詞 1",
    "動詞": "動詞 2 * 0",
    "形容詞": "形容詞 3 * 0",
    "形状詞": "形容詞 3 * 0",
    "助動詞": "助動詞 5 * 0",
    "副詞": "副詞 8 * 0",
    "助詞": "助詞 9 副助詞 2",
    "接続詞": "接続詞 10 * 0",
    "連体詞": "連体詞 11 * 0",
    "感動詞": "感動詞 12 * 0",
    "接頭辞": "接頭辞 13 名詞接頭辞 1",
    "接尾辞": "接尾辞 14 名詞性名詞接尾辞 2",
}
_FINER_POS = {
    "サ変可能": "名詞 6 サ変名詞 2",
    "固有名詞": "名詞 6 固有名詞 3",
    "地名": "名詞 6 地名 4",
    "人名": "名詞 6 人名 5",
    "数詞": "名詞 6 数詞 7",
    "格助詞": "助詞 9 格助詞 1",
    "接続助詞": "助詞 9 接続助詞 3",
    "終助詞": "助詞 9 終助詞 4",
    "句点": "特殊 1 句点 1",
    "読点": "特殊 1 読点 2",
    "括弧開": "特殊 1 括弧始 3",
    "括弧閉": "特殊 1 括弧終 4",
}
_SYMBOL, _BLANK = "特殊 1 記号 5", "特殊 1 空白 6"
_FUNCTION_POS = ("助詞", "助動詞", "補助記号")
_NOMINAL_POS = ("名詞", "代名詞", "接頭辞", "形状詞", "副詞")
_SPACES = {" ": r"\␣", "\t": r"\t"}  # as Juman++ writes them
_PIECE = re.compile(r"\s|\S+")
_TAG_SAFE = str.maketrans('<>"\\:', "＜＞”＼：")


class _Morpheme(NamedTuple):
    word: int
    line: str
    text: str


class _Phrase(NamedTuple):
    sentence: int
    index_in_sentence: int
    opens_bunsetsu: bool
    morphemes: list[_Morpheme]


def _line(surface: str, lemma: str, pos: str) -> str:
    return f"{surface} {surface} {lemma} {pos} * 0 * 0 NIL"


def _morphemes(reading: Reading, words: range) -> Iterator[_Morpheme]:
    """The user's own characters, with what the reading skips between words, such as spaces and a mail's `>`."""
    for i in words:
        word = reading.words[i]
        start = reading.starts[i] if i > 0 else len(reading.text) - len(reading.text.lstrip())
        end = reading.starts[i + 1] if i + 1 < len(reading.words) else len(reading.text.rstrip())
        pos = _FINER_POS.get(word.detail) or _FINER_POS.get(word.subpos) or _POS.get(word.pos, _SYMBOL)
        for part in _PIECE.findall("".join(reading.text[start:end].splitlines())):  # KNP has no line break
            if part.isspace():
                yield _Morpheme(i, _line(_SPACES.get(part, part), _SPACES.get(part, part), _BLANK), "")
            else:
                yield _Morpheme(i, _line(part, part if word.form == "*" else word.lemma, pos), part)


def _opens_bunsetsu(before: Word, word: Word) -> bool:
    if before.pos == "接頭辞" or before.subpos == "括弧開":
        return False
    if word.subpos == "非自立可能" and before.surface in ("て", "で"):
        return False
    if word.pos in (*_FUNCTION_POS, "接尾辞") and word.subpos != "括弧開":
        return False
    return before.pos in (*_FUNCTION_POS, "連体詞", "副詞", "接続詞") or before.form.startswith("連体形")


def _tags(frame: Frame, targets: dict[int, str]) -> str:
    tags, seen = [], set()
    for argument in frame.arguments:
        mode = ' mode="AND"' if argument.case in seen else ""
        seen.add(argument.case)
        target = (
            f'target="{argument.text.strip("[]")}"'
            if argument.head_char is None
            else targets[argument.head_char]
        )
        tags.append(f'<rel type="{CASES.get(argument.case, argument.case)}"{mode} {target}/>')
    tags.append("<用言>" if frame.kind == PREDICATE else "<非用言格解析>")
    tags += [f"<voice:{frame.voice}>", f"<modality:{frame.modality}>", "<否定表現>" * frame.negated]
    return "".join(tags)


def _base_phrases(reading: Reading, *, firsts: set[int], lasts: set[int]) -> list[_Phrase]:
    """`firsts` are the words that open a predicate. No two of `lasts`, the heads, share a phrase."""
    words, phrases = reading.words, list[_Phrase]()
    for sentence, (first, stop) in enumerate(pairwise(reading.sentences), 1):
        count, previous, has_head = 0, -1, False
        for morpheme in _morphemes(reading, range(first, stop)):
            if (i := morpheme.word) != previous:
                opens = count == 0 or _opens_bunsetsu(words[i - 1], words[i])
                follows_head = has_head and (i in lasts or words[i].pos in _NOMINAL_POS)
                if opens or follows_head or (i in firsts and words[i - 1].pos != "接頭辞"):
                    phrases.append(_Phrase(sentence, count, opens, []))
                    count, has_head = count + 1, False
                previous, has_head = i, has_head or i in lasts
            phrases[-1].morphemes.append(morpheme)
    return phrases


def to_knp(doc: Doc, *, doc_id: str, number: int) -> str:
    """An S-ID takes few characters, so it holds `number`, and `doc_id` goes in the comment."""
    reading, frames = read(doc), get_frames(doc)
    heads = {a.head_char for frame in frames for a in frame.arguments if a.head_char is not None}
    phrases = _base_phrases(
        reading,
        firsts={reading.word_at(frame.start_char) for frame in frames},
        lasts={reading.word_at(char) for char in heads | {frame.end_char - 1 for frame in frames}},
    )
    starts = [reading.starts[phrase.morphemes[0].word] for phrase in phrases]

    targets = {}
    for char in heads:
        sentence, index, _, morphemes = phrases[bisect_right(starts, char) - 1]
        text = "".join(m.text for m in morphemes if reading.starts[m.word] <= char).translate(_TAG_SAFE)
        targets[char] = f'target="{text or "？"}" sid="d{number}-{sentence}" id="{index}"'
    tags = [""] * len(phrases)
    for frame in frames:
        tags[bisect_right(starts, frame.end_char - 1) - 1] += _tags(frame, targets)

    lines: list[str] = []
    for (sentence, index, opens, morphemes), tag in zip(phrases, tags, strict=True):
        if index == 0:
            lines += ["EOS"] * bool(lines) + [f"# S-ID:d{number}-{sentence} ID:{quote(doc_id, safe='/:')}"]
        lines += ["* -1D"] * opens + [f"+ -1D {tag}".rstrip(), *(m.line for m in morphemes)]
    return "".join(f"{line}\n" for line in lines + ["EOS"] * bool(lines))
