"""A text as words and sentences, whatever tokenizer the host pipeline has."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from .lines import join_lines
from .normalize import normalize, unify_punctuation
from .sentences import sentence_ranges
from .words import Word, cut, foreign_word

_LONGEST_PIECE = 2000  # characters handed to Sudachi at once, well below its limit
# In the user_data of a Doc that is one sentence of a corpus, in the corpus's words: (each token's bunsetsu,
# each bunsetsu's head or -1).
GIVEN_SYNTAX = "spacy_pasa.given_syntax"


@dataclass(frozen=True, eq=False)
class Reading:
    """`words[i]` was read from `text[starts[i]:ends[i]]`. White space is never a word."""

    text: str  # the user's own
    words: list[Word]
    starts: list[int]
    ends: list[int]
    sentences: list[int]  # the first word of each sentence, then the number of words

    def word_at(self, char: int) -> int:
        """The word that holds a character, or the last word before it."""
        return max(0, bisect_right(self.starts, char) - 1)

    def words_in(self, start_char: int, end_char: int) -> range:
        """The words that overlap a character range."""
        return range(bisect_right(self.ends, start_char), bisect_left(self.starts, end_char))

    def sentence_of(self, word: int) -> int:
        return bisect_right(self.sentences, word) - 1

    def surface(self, start: int, end: int) -> str:
        """The normalised text of words `start:end`."""
        return "".join([word.surface for word in self.words[start:end]])


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > _LONGEST_PIECE:
        limit = start + _LONGEST_PIECE
        stop = text.rfind("、", start + _LONGEST_PIECE // 2, limit) + 1 or limit
        yield start, stop
        start = stop
    yield start, end


def read_text(text: str) -> Reading:
    """Normalise a text, join its hard-wrapped lines, and cut it into sentences and short units."""
    mapped = join_lines(normalize(text))
    clean = unify_punctuation(mapped.text)
    words: list[Word] = []
    firsts: list[int] = []
    sentences = [0]
    for sentence in sentence_ranges(clean):
        for start, end in _pieces(clean, *sentence):
            found, offsets = cut(clean[start:end])
            words += found
            firsts += [start + offset for offset in offsets]
        if len(words) > sentences[-1]:
            sentences.append(len(words))
    first = np.array(firsts, dtype=np.int64)
    last = first + np.array([len(word.surface) - 1 for word in words], dtype=np.int64)
    return Reading(text, words, mapped.starts[first].tolist(), mapped.ends[last].tolist(), sentences)


def read_tokens(doc: Doc) -> Reading:
    """The reading of a text in another language than Japanese: the Doc's own tokens and sentences."""
    opens = (
        [token.is_sent_start for token in doc]
        if doc.has_annotation("SENT_START")
        else Sentencizer().predict([doc])[0]
    )
    sentence_of = np.cumsum([bool(flag) for flag in opens])
    tokens = [token for token in doc if not token.is_space]
    firsts = [
        i for i, token in enumerate(tokens) if i == 0 or sentence_of[token.i] != sentence_of[tokens[i - 1].i]
    ]
    starts, ends = [token.idx for token in tokens], [token.idx + len(token) for token in tokens]
    return Reading(
        doc.text, [foreign_word(token.text) for token in tokens], starts, ends, [*firsts, len(tokens)]
    )


def _within_tokens(reading: Reading, doc: Doc) -> Reading:
    """A reading as one sentence, with its words split wherever they run across the Doc's tokens."""
    edges = {token.idx for token in doc}
    words, starts, ends = [], [], []
    for word, start, end in zip(reading.words, reading.starts, reading.ends, strict=True):
        cuts = [start, *(at for at in range(start + 1, end) if at in edges), end]
        parts = [
            normalize(reading.text[a:b]).text or word.surface for a, b in zip(cuts, cuts[1:], strict=False)
        ]
        words += [word._replace(surface=part) for part in parts] if len(parts) > 1 else [word]
        starts += cuts[:-1]
        ends += cuts[1:]
    return Reading(reading.text, words, starts, ends, [0, len(words)] if words else [0])


_readings: WeakKeyDictionary[Doc, Reading] = WeakKeyDictionary()


def read(doc: Doc) -> Reading:
    """The reading of a Doc, made once and kept as long as the Doc lives."""
    if (reading := _readings.get(doc)) is None:
        reading = read_text(doc.text)
        reading = _readings[doc] = _within_tokens(reading, doc) if GIVEN_SYNTAX in doc.user_data else reading
    return reading


def remember(doc: Doc, reading: Reading) -> None:
    """Hand over a reading of `doc.text` that exists already."""
    _readings[doc] = reading


def mark_sentences(doc: Doc) -> None:
    """Set sentence starts on a Doc that has none. A later parser stays free to add more."""
    if len(doc) < 2 or doc.has_annotation("SENT_START"):
        return
    reading = read(doc)
    # In one array, since spaCy scans the whole Doc each time that a token's is_sent_start is set.
    opens = np.isin(doc.to_array("IDX"), [reading.starts[word] for word in reading.sentences[1:-1]]).astype(
        np.int64
    )
    opens[0] = 1
    opens[-1] = opens[-1] or -1  # without one set value, spaCy takes a single sentence for unannotated
    doc.from_array(["SENT_START"], opens.astype(np.uint64))  # type: ignore[arg-type]
