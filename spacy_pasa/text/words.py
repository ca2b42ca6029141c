"""Sudachi's short units, with the features that the networks read."""

import struct
import threading
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple
from zlib import crc32

import sudachipy

N_FEATURES = 7

# What a word is to its neighbours, as bits. A LEADS_* word makes an auxiliary of the matching next word:
# 発表+する, て+いる, で+ある.
CONTENT, INFLECTED, COMMA, TOPIC, SURU, IRU, ARU, LEADS_SURU, LEADS_IRU, LEADS_ARU = (
    1 << i for i in range(10)
)
_FUNCTION_POS = ("助詞", "助動詞", "補助記号", "接頭辞")


class Word(NamedTuple):
    """A word type, in UniDic's terms. Fields that do not apply are "*"."""

    surface: str  # 食べ
    lemma: str  # 食べる, spelled as in the text
    norm: str  # the lemma's standard spelling: 為る for し, 居る for い
    pos: str  # 動詞
    subpos: str  # 一般
    detail: str  # サ変可能
    conjugation: str  # 下一段-バ行
    form: str  # 連用形-一般
    tag: str  # 動詞-一般
    features: (
        bytes  # uint32s: hashes of norm, surface, first and last character, tag, form and script; role bits
    )


def hash_text(text: str) -> int:
    """A hash that is the same in every process."""
    return crc32(text.encode())


@cache
def _dictionary() -> sudachipy.Dictionary:
    return sudachipy.Dictionary(dict="core")


_local = threading.local()


def morphemes(text: str, mode: Any = None) -> Any:
    """Sudachi's analysis of at most 49,149 bytes, in short units unless `mode` says otherwise."""
    if not hasattr(_local, "tokenizer"):  # a Sudachi tokenizer cannot be shared between threads
        _local.tokenizer = _dictionary().create(mode=sudachipy.SplitMode.A)
    return _local.tokenizer.tokenize(text, mode)


def _script(surface: str) -> str:
    first, last = (unicodedata.name(char, "?")[:5] for char in (surface[0], surface[-1]))
    return f"{first} {last} {min(len(surface), 5)}"


@lru_cache(maxsize=50_000)
def make_word(surface: str, lemma: str, norm: str, pos_id: int) -> Word:
    tags = _dictionary().pos_of(pos_id)
    assert tags is not None
    pos, subpos, detail, _, conjugation, form = tags
    tag = "-".join(part for part in tags[:4] if part != "*")
    features = (
        norm,
        f"{surface.lower()} {subpos}",
        f"^{norm[:1]}",
        f"{norm[-1:]}$",
        tag,
        f"{conjugation.split('-')[0]} {form}",
        _script(surface),
    )
    roles = {
        CONTENT: pos not in _FUNCTION_POS,
        INFLECTED: pos in ("動詞", "形容詞"),
        COMMA: subpos == "読点",
        TOPIC: pos == "助詞" and norm in ("は", "が"),
        SURU: norm == "為る",
        IRU: norm == "居る",
        ARU: norm == "有る",
        LEADS_SURU: detail.startswith("サ変"),
        LEADS_IRU: subpos == "接続助詞" and surface in ("て", "で"),
        LEADS_ARU: surface == "で",
    }
    bits = sum(bit for bit, holds in roles.items() if holds)
    packed = struct.pack(f"={N_FEATURES + 1}I", *map(hash_text, features), bits)
    return Word(surface, lemma, norm, pos, subpos, detail, conjugation, form, tag, packed)


def cut(text: str) -> tuple[list[Word], list[int]]:
    """The words of `text` without white space, and the offset at which each starts."""
    words, starts, at = [], [], 0
    for morpheme in morphemes(text):
        surface = morpheme.surface()
        if surface and not surface.isspace():
            words.append(
                make_word(
                    surface,
                    morpheme.dictionary_form(),
                    morpheme.normalized_form(),
                    morpheme.part_of_speech_id(),
                )
            )
            starts.append(at)
        at += len(surface)
    return words, starts


@lru_cache(maxsize=50_000)
def foreign_word(surface: str) -> Word:
    """A word of another language, with features from its spelling alone."""
    lower = surface.lower()
    features = (lower, surface, f"^{lower[:2]}", f"{lower[-3:]}$", "", "", _script(surface))
    packed = struct.pack(
        f"={N_FEATURES + 1}I", *map(hash_text, features), CONTENT if surface.isalnum() else 0
    )
    return Word(surface, lower, lower, "*", "*", "*", "*", "*", "*", packed)
