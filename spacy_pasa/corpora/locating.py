"""Find the words that a person means, when their offsets are missing or stale."""

import re

from ..arguments.lexicon import LIGHT_VERBS, TITLES
from ..gold import Range
from ..text.reading import Reading
from .corrections import Place

_FUNCTION_POS = ("助詞", "助動詞", "補助記号")


def _occurrences(reading: Reading, words: str) -> list[int]:
    """Whole words count before parts of words: 子 is not meant in 帽子 if it also stands alone."""
    starts = [match.start() for match in re.finditer(f"(?={re.escape(words)})", reading.text)]
    if not starts or not reading.words:
        raise ValueError(f"{words!r} is not in the text. Write it exactly as it stands there.")
    whole = [
        start
        for start in starts
        if reading.starts[reading.word_at(start)] == start
        and reading.ends[reading.word_at(start + len(words) - 1)] == start + len(words)
    ]
    return whole or starts


def locate(reading: Reading, place: Place, *, near: int | None = None, shift: int = 0) -> Range:
    """The words win over offsets that disagree with them.

    Among several occurrences, that is the one nearest to `near`, or else to the stale offset.
    `shift` is how far an edit of the text has moved the words around.
    """
    text, words, start = reading.text, (place.text or "").strip(), place.start_char
    if not words:
        if start is None or place.end_char is None or start < 0 or not text[start : place.end_char].strip():
            raise ValueError("give the words as they stand in the text, or their start_char and end_char.")
        return start, min(place.end_char, len(text))
    if start is not None:
        for at in (start + shift, start):
            if at >= 0 and text.startswith(words, at):
                return at, at + len(words)
    starts = _occurrences(reading, words)
    if near is not None:
        sentence = reading.sentence_of(reading.word_at(near))
        # An argument mostly precedes its predicate, in the same sentence or an earlier one.
        at = min(
            starts,
            key=lambda at: (
                at == near,
                reading.sentence_of(reading.word_at(at)) != sentence,
                at > near,
                abs(at - near),
            ),
        )
    elif start is not None or len(starts) == 1:
        at = min(starts, key=lambda at: abs(at - (start or 0)))
    else:
        raise ValueError(
            f"{words!r} stands {len(starts)} times in the text. Add a start_char: one of {starts[:10]}."
        )
    return at, at + len(words)


def head_word(reading: Reading, chars: Range) -> Range:
    """The last content word: 太郎 in 隣の太郎さんが, 発表 in 発表している."""
    words = reading.words_in(*chars) or [reading.word_at(chars[0])]
    head = words[0]
    for i in words[1:]:
        word, before = reading.words[i], reading.words[i - 1]
        auxiliary = word.subpos == "非自立可能" and (
            before.surface in ("て", "で") or word.norm in LIGHT_VERBS
        )
        if not (word.pos in _FUNCTION_POS or word.surface in TITLES or auxiliary):
            head = i
    return reading.starts[head], reading.ends[head]
