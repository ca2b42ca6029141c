"""Bunsetsu and their dependencies over a reading, from the corpus or from GiNZA."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ...arguments.analysis import BASE_PHRASE, BUNSETSU, INSIDE, Syntax
from ...text.reading import GIVEN_SYNTAX, Reading

_GINZA_LABELS = "bunsetu_bi_labels"  # in user_data: B or I for each token


def tokens_of(doc: Doc, reading: Reading) -> np.ndarray:
    """For each word of the reading, the Doc's token in which it starts."""
    return np.searchsorted([token.idx for token in doc], reading.starts, side="right") - 1


def _from_ginza(doc: Doc) -> tuple[list[int], list[int]]:
    labels = doc.user_data.get(_GINZA_LABELS, ())
    if len(labels) != len(doc) or not doc.has_annotation("DEP"):
        raise ValueError(
            "This model needs bunsetsu and dependencies, and the Doc has none that fit its tokens. Add "
            "GiNZA's `parser` and `bunsetu_recognizer` before it, as spacy.load('ja_ginza') has them, and "
            "merge or split tokens only after it. To train on a corpus's own syntax, read it with "
            "spacy_pasa.GoldSentences.v1."
        )
    bunsetsu = np.cumsum([0, *(label == "B" for label in labels[1:])]).tolist()
    heads = [-1] * (bunsetsu[-1] + 1)
    for token in doc:
        own, head = bunsetsu[token.i], bunsetsu[token.head.i]
        if head > own and not token.is_space and token.dep_ != "punct":
            heads[own] = head
    return bunsetsu, heads


def _boundaries(reading: Reading, opens: np.ndarray) -> list[int]:
    """Neither source marks base phrases, so each noun of a compound counts as one."""
    found = np.where(opens, BUNSETSU, INSIDE).tolist()
    for i, (before, word) in enumerate(zip(reading.words, reading.words[1:], strict=False), 1):
        if found[i] == INSIDE and word.pos in ("名詞", "接頭辞") and before.pos in ("名詞", "接尾辞"):
            found[i] = BASE_PHRASE
    return found


def _over_words(reading: Reading, source: np.ndarray, source_heads: Sequence[int]) -> Syntax:
    """Number the bunsetsu anew, so that none is empty and nothing runs across the reading's sentences."""
    opens = np.diff(source, prepend=-1) != 0
    opens[reading.sentences[:-1]] = True
    firsts = opens.nonzero()[0].tolist()
    sources, sentences = source[firsts].tolist(), [reading.sentence_of(first) for first in firsts]
    index = {place: i for i, place in enumerate(zip(sentences, sources, strict=True))}
    heads = [index.get((sentence, source_heads[own]), -1) for sentence, own in index]
    heads = [head if head > i else -1 for i, head in enumerate(heads)]
    bunsetsu = (opens.cumsum() - 1).tolist()
    return Syntax(_boundaries(reading, opens), bunsetsu, [*firsts, len(opens)], heads, [False] * len(heads))


def read_syntax(doc: Doc, reading: Reading) -> Syntax:
    """The syntax that came with a corpus's sentence, or else GiNZA's."""
    if not reading.words:
        return Syntax([], [], [0], [], [])
    bunsetsu, heads = doc.user_data.get(GIVEN_SYNTAX) or _from_ginza(doc)
    return _over_words(reading, np.array(bunsetsu)[tokens_of(doc, reading)], heads)
