"""The Doc and Span extensions: records, built from stored rows when they are read."""

import datetime
from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Span

from . import storage
from .records import EXOPHORS, KINDS, Argument, Frame, Mention, TimelineEntry, TLink
from .storage import Index, Row
from .temporal.timeline import build_timeline

EVENT, TIME = "event", "time"
_LONGEST_PREDICATE = 8  # tokens
_DCT = ("._.", "spacy_pasa.dct", None, None)


def cover(doc: Doc, start: int, end: int) -> Span:
    """The tokens that cover a character range."""
    span = doc.char_span(start, end, alignment_mode="expand")
    assert span is not None
    return span


def _frame(doc: Doc, index: Index, kind: str, row: Row) -> Frame:
    lemma, voice, negated, modality, stored = row.fields
    arguments = []
    for case, offset, head_offset, text, core, particle, category, score in stored:
        if offset is None:
            name = EXOPHORS[text]
            arguments.append(
                Argument(case, None, None, None, name, name, None, text, category, score, None, None)
            )
        elif index.holds(start := row.start + offset, text):
            end, head_char = start + len(text), row.start + head_offset
            span = cover(doc, start, end)
            head = span[-1] if head_char == end - 1 else cover(doc, head_char, head_char + 1)[0]
            arguments.append(
                Argument(case, start, end, head_char, text, core, particle, None, category, score, span, head)
            )
    text, span = index.text[row.start : row.end], cover(doc, row.start, row.end)
    return Frame(row.start, row.end, text, lemma, kind, voice, negated, modality, tuple(arguments), span)


def _scope(where: Doc | Span) -> tuple[Doc, int, int | None]:
    return (where, 0, None) if isinstance(where, Doc) else (where.doc, where.start_char, where.end_char)


def get_frames(where: Doc | Span) -> tuple[Frame, ...]:
    doc, start, end = _scope(where)
    index = storage.index(doc)
    frames = [_frame(doc, index, kind, row) for kind in KINDS for row in index.rows(kind, start, end)]
    return tuple(sorted(frames, key=lambda frame: frame.start_char))


def get_arguments(span: Span) -> tuple[Argument, ...]:
    """The arguments of the frame at a span. Of several, that is the last: Japanese is head-final."""
    # It may have started before the span: 回し is the second token of 振り回し.
    wider = span.doc[max(0, span.start - _LONGEST_PREDICATE) : span.end]
    frames = [frame for frame in get_frames(wider) if frame.end_char > span.start_char]
    return frames[-1].arguments if frames else ()


def _mention(doc: Doc, index: Index, start: int, end: int, value: str | None) -> Mention:
    return Mention(start, end, index.text[start:end], value, cover(doc, start, end))


def get_mentions(doc: Doc, table: str) -> tuple[Mention, ...]:
    """The mentions in the EVENT or the TIME table."""
    index = storage.index(doc)
    return tuple(
        _mention(doc, index, row.start, row.end, row.fields if table == TIME else None)
        for row in index.rows(table)
    )


def get_tlinks(where: Doc | Span) -> tuple[TLink, ...]:
    doc, start, end = _scope(where)
    index = storage.index(doc)
    links = []
    for row in index.rows(EVENT, start, end):
        source = _mention(doc, index, row.start, row.end, None)
        for category, offset, text, value, relation, score in row.fields:
            if offset is None:
                links.append(TLink(source, None, category, relation, score))
            elif index.holds(at := row.start + offset, text):
                links.append(
                    TLink(source, _mention(doc, index, at, at + len(text), value), category, relation, score)
                )
    return tuple(links)


def get_time_value(span: Span) -> str | None:
    rows = storage.index(span.doc).rows(TIME, span.start_char, span.end_char)
    covered = (row for row in rows if cover(span.doc, row.start, row.end).end == span.end)
    return next((row.fields for row in covered), None)


def get_timeline(doc: Doc) -> tuple[TimelineEntry, ...]:
    return build_timeline(get_mentions(doc, EVENT), get_tlinks(doc), get_frames(doc), dct=get_dct(doc))


def get_dct(doc: Doc) -> datetime.date | None:
    stored = storage.user_data(doc).get(_DCT)
    return None if stored is None else datetime.date.fromisoformat(stored)


def set_dct(doc: Doc, value: datetime.date | str | None) -> None:
    if value is None:
        storage.user_data(doc).pop(_DCT, None)
        return
    try:
        date = datetime.datetime.fromisoformat(value.strip()) if isinstance(value, str) else value
        storage.user_data(doc)[_DCT] = datetime.date(date.year, date.month, date.day).isoformat()
    except (ValueError, AttributeError, TypeError):
        raise ValueError(
            f"doc._.dct takes a date, a datetime or ISO text such as '2024-05-10', not {value!r}."
        ) from None


def get_events(doc: Doc) -> tuple[Span, ...]:
    return tuple(mention.span for mention in get_mentions(doc, EVENT))


def get_times(doc: Doc) -> tuple[Span, ...]:
    return tuple(mention.span for mention in get_mentions(doc, TIME))


_GETTERS: dict[Any, dict[str, Callable[[Any], Any]]] = {
    Doc: {
        "frames": get_frames,
        "tlinks": get_tlinks,
        "events": get_events,
        "times": get_times,
        "timeline": get_timeline,
        "dct": get_dct,
    },
    Span: {
        "frames": get_frames,
        "arguments": get_arguments,
        "tlinks": get_tlinks,
        "time_value": get_time_value,
    },
}


def register() -> list[str]:
    """Set the extensions that are free, and return the names that another package has taken."""
    taken = []
    for owner, getters in _GETTERS.items():
        for name, getter in getters.items():
            if not owner.has_extension(name):
                owner.set_extension(name, getter=getter, **({"setter": set_dct} if name == "dct" else {}))
            elif owner.get_extension(name)[2] is not getter:
                taken.append(f"{owner.__name__}._.{name}")
    return taken


register()
