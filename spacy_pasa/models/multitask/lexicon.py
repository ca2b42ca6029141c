"""The words that a model knows. They are its corpus's words, each one or more of Sudachi's short units."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import spacy
from spacy.tokens import Doc

from ...text.reading import GIVEN_SYNTAX, Reading, read
from ...text.words import Word, cut
from ..base import Spec
from .syntax import tokens_of

UNKNOWN = 0
_FUNCTION_POS = ("助詞", "助動詞", "補助記号")


def _juncture(before: Word, word: Word) -> str:
    return f"{before.pos} {word.pos} {word.surface}"


def word_starts(doc: Doc, reading: Reading, joins: frozenset[str]) -> list[int]:
    """The short unit at which each word starts, then the number of units.

    The words are the corpus's if the Doc has them. Otherwise units are joined as the corpus joined them.
    """
    if GIVEN_SYNTAX in doc.user_data:
        starts = np.diff(tokens_of(doc, reading), prepend=-1).nonzero()[0].tolist()
    else:
        starts = [i for i, pair in enumerate(pairwise(reading.words), 1) if _juncture(*pair) not in joins]
    return sorted({*starts, *reading.sentences})


def head_unit(words: Sequence[Word], units: range) -> int:
    """The last content word among some short units: 終え in 終えた."""
    return next((i for i in reversed(units) if words[i].pos not in _FUNCTION_POS), units.start)


class Lexicon(NamedTuple):
    rows: dict[str, int]  # of the embeddings, by surface
    joins: frozenset[str]  # the function words that the corpus takes into the word before them: た in 終えた

    @classmethod
    def of(cls, spec: Spec) -> "Lexicon":
        return cls(
            {word: row for row, word in enumerate(spec["words"], UNKNOWN + 1)}, frozenset(spec["joins"])
        )


def describe_lexicon(docs: Iterable[Doc]) -> Spec:
    """The words that occur more than once, and the junctures that mostly lie inside a word."""
    counts: Counter[str] = Counter()
    votes: Counter[str] = Counter()
    for doc in docs:
        reading = read(doc)
        starts = word_starts(doc, reading, frozenset())
        counts.update(reading.surface(*units) for units in pairwise(starts))
        opens = set(starts)
        for i, (before, word) in enumerate(pairwise(reading.words), 1):
            if word.pos in ("助詞", "助動詞"):
                votes[_juncture(before, word)] += -1 if i in opens else 1
    return {
        "words": sorted(word for word, count in counts.items() if count > 1),
        "joins": sorted(juncture for juncture, lead in votes.items() if lead > 1),
    }


def _spellings(surface: str) -> list[str]:
    """GiNZA's vectors are kept under standard dictionary forms, so 終えた is found as 終える."""
    units, _ = cut(surface)
    if not units:
        return [surface]
    head = units[head_unit(units, range(len(units)))]
    return [head.norm, surface] if head.form != "*" else [surface, head.norm]


def pretrained_vectors(pipeline: str, lexicon: Lexicon, width: int) -> tuple[list[int], np.ndarray]:
    """The rows of the words that a spaCy pipeline has vectors for, and those vectors.

    Vectors wider than `width` are cut down to their first principal axes.
    """
    vocab = spacy.load(pipeline).vocab
    if vocab.vectors_length < width:
        raise ValueError(
            f"{pipeline!r} has no word vectors of {width} dimensions or more. Lower word_width, or set "
            "vectors = null."
        )
    found = {}
    for surface, row in lexicon.rows.items():
        if spelling := next(filter(vocab.has_vector, _spellings(surface)), None):
            found[row] = vocab.get_vector(spelling).tolist()
    vectors = np.array(list(found.values()), dtype=np.float32).reshape(-1, vocab.vectors_length)
    if width < vocab.vectors_length:
        vectors = vectors @ np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :width]
    return list(found), vectors
