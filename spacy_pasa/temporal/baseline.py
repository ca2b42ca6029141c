"""Tense and connective rules: the baseline that the temporal model is measured against."""

from ..gold import Range
from ..text.reading import Reading

_AUXILIARIES = ("為る", "居る", "有る", "仕舞う", "下さる", "出来る", "頂く", "致す")


def _ending(reading: Reading, event: Range) -> tuple[list[str], str]:
    """The standard forms of the function words after an event, and the next content word."""
    at = reading.word_at(event[1] - 1) + 1
    forms: list[str] = []
    for word in reading.words[at : at + 10]:
        if word.pos not in ("助詞", "助動詞", "補助記号") and word.norm not in _AUXILIARIES:
            return forms, word.norm
        forms.append(word.norm)
        if word.subpos == "句点":
            break
    return forms, ""


def _tense(reading: Reading, event: Range, events: list[Range]) -> str:
    """A clause that ends in て or a comma takes the tense of the next event in its sentence."""
    sentence = reading.sentence_of(reading.word_at(event[0]))
    for later in events[events.index(event) :]:
        if reading.sentence_of(reading.word_at(later[0])) != sentence:
            break
        forms, following = _ending(reading, later)
        if "た" in forms:
            return "BEFORE"
        if "居る" in forms or reading.words[reading.word_at(later[0])].norm in ("有る", "居る", "思う"):
            return "OVERLAP"
        if {"たい", "下さる", "ます"} & set(forms) or following in ("予定", "積もり", "見込み"):
            return "AFTER"
    return "OVERLAP"


def rule_relation(
    reading: Reading, events: list[Range], source: Range, target: Range | None, category: str
) -> str:
    if target is None:
        return _tense(reading, source, events)
    if category == "E2T":
        after = reading.text[target[1] : target[1] + 3]
        return "BEFORE" if after == "までに" else "AFTER" if after.startswith("以降") else "OVERLAP"
    forms, following = _ending(reading, source)
    if following in ("前", "為", "予定"):
        return "AFTER"
    if "ながら" in forms or following in ("中", "間", "時", "際"):
        return "OVERLAP"
    first, second = (
        ("BEFORE", "OVERLAP", "AFTER").index(_tense(reading, x, events)) for x in (source, target)
    )
    return "AFTER" if first > second else "OVERLAP" if first == second == 1 else "BEFORE"
