"""A Doc's results as flat rows, for tables."""

from collections.abc import Iterator
from typing import Any

from spacy.tokens import Doc

from ..arguments.active import active_arguments
from ..extensions import get_dct, get_frames, get_timeline, get_tlinks
from ..records import Argument, Frame, Mention
from ..text.reading import Reading, read
from .columns import COLUMNS, LINK_END, ROLES

Row = dict[str, Any]

_CONTEXT = 100  # characters on each side, so that the rows of an endless sentence stay short


def _sentence(reading: Reading, start: int, end: int) -> str:
    index = reading.sentence_of(reading.word_at(start))
    first, last = reading.starts[reading.sentences[index]], reading.ends[reading.sentences[index + 1] - 1]
    return reading.text[max(first, start - _CONTEXT) : min(last, end + _CONTEXT)]


def _frames(doc: Doc, active: bool) -> Iterator[tuple[Row, tuple[Argument, ...]]]:
    reading = read(doc)
    placed = {
        entry.frame.start_char: (i, entry.time_value)
        for i, entry in enumerate(get_timeline(doc), 1)
        if entry.frame
    }
    for frame in get_frames(doc):
        position, time_value = placed.get(frame.start_char, (None, None))
        row = {name: getattr(frame, name) for name in ("lemma", "kind", "voice", "negated", "modality")} | {
            "predicate": frame.text,
            "time_value": time_value,
            "timeline_position": position,
            "predicate_start": frame.start_char,
            "predicate_end": frame.end_char,
            "sentence": _sentence(reading, frame.start_char, frame.end_char),
        }
        yield row, active_arguments(frame) if active else frame.arguments


def _argument_rows(doc: Doc, active: bool) -> Iterator[Row]:
    for row, arguments in _frames(doc, active):
        if not arguments:
            yield row
        for argument in arguments:
            place = {
                "argument": argument.text,
                "argument_start": argument.start_char,
                "argument_end": argument.end_char,
            }
            yield row | argument.to_dict() | place


def _frame_rows(doc: Doc, active: bool) -> Iterator[Row]:
    for row, arguments in _frames(doc, active):
        cells: dict[str, list[str]] = {}
        for argument in arguments:
            role, text = argument.case, argument.text
            if role not in ROLES:
                role, text = "other", f"{role}={text}"
            cells.setdefault(role, []).append(text)
        yield row | {role: " | ".join(texts) for role, texts in cells.items()}


def _link_end(end: str, mention: Mention, frame: Frame | None, time_value: str | None) -> Row:
    marks = (None, None, None) if frame is None else (frame.lemma, frame.negated, frame.modality)
    cells = (mention.text, *marks, time_value, mention.start_char, mention.end_char)
    return {end + name: cell for name, cell in zip(LINK_END, cells, strict=True)}


def _link_rows(doc: Doc, active: bool) -> Iterator[Row]:
    reading, dct = read(doc), get_dct(doc)
    events = {entry.mention.start_char: (entry.frame, entry.time_value) for entry in get_timeline(doc)}
    for link in get_tlinks(doc):
        source, target = link.source_mention, link.target_mention
        row = {"relation": link.relation, "category": link.category, "score": link.score}
        row |= _link_end("source", source, *events[source.start_char])
        if target is None:
            row |= {"target": "DCT", "target_time_value": dct and dct.isoformat()}
        else:
            row |= _link_end("target", target, *events.get(target.start_char, (None, target.value)))
        yield row | {"sentence": _sentence(reading, source.start_char, source.end_char)}


def to_rows(doc: Doc, *, doc_id: str, rows: str = "arguments", active: bool = False) -> Iterator[Row]:
    """Rows with the `COLUMNS[rows]`. With `active`, cases are those of the active form."""
    dct = get_dct(doc)
    head = {"id": doc_id, "dct": dct and dct.isoformat()}
    for row in {"arguments": _argument_rows, "frames": _frame_rows, "links": _link_rows}[rows](doc, active):
        yield dict(zip(COLUMNS[rows], map((row | head).get, COLUMNS[rows]), strict=True))
