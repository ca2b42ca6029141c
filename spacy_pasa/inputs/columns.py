"""Find the text, the id and the date among a record's names."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from .items import Item, Problem, ReadOptions, make_item

_TEXT_NAMES = ("text", "本文", "テキスト")


@lru_cache(maxsize=1024)
def _fold(name: str) -> str:
    """Case, width and spaces do not tell names apart."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split()).lstrip("\ufeff")


def position(names: Iterable[object], *wanted: str) -> int | None:
    """Where the first of the `wanted` names stands."""
    folded = [_fold(str(name)[:200]) for name in names]
    return next((folded.index(_fold(name)) for name in wanted if _fold(name) in folded), None)


def text_position(names: Iterable[object], options: ReadOptions) -> int | None:
    return position(names, *([options.text_column] if options.text_column else _TEXT_NAMES))


def missing(role: str, wanted: str | None, names: Iterable[object]) -> ValueError:
    shown = [repr(str(name)[:30]) for name in names if name != ""][:20]
    return ValueError(
        f"there is no column {wanted or 'text'!r} among {', '.join(shown) or 'none'}. "
        f"Name the right one with --{role}-column."
    )


class Columns(NamedTuple):
    text: int
    id: int | None
    date: int | None

    @classmethod
    def find(cls, names: list[Any], options: ReadOptions) -> "Columns":
        text = text_position(names, options)
        doc_id, date = (
            position(names, options.id_column or "id"),
            position(names, options.date_column or "dct"),
        )
        if text is None:
            raise missing("text", options.text_column, names)
        if doc_id is None and options.id_column:
            raise missing("id", options.id_column, names)
        if date is None and options.date_column:
            raise missing("date", options.date_column, names)
        return cls(text, doc_id, date)

    def item(self, place: str, cells: list[Any], options: ReadOptions) -> Item | Problem:
        text, doc_id, date = (None if i is None or i >= len(cells) else cells[i] for i in self)
        return make_item(place, text, doc_id=doc_id, date=date, dct=options.dct)


def record_item(place: str, record: object, options: ReadOptions) -> Item | Problem:
    """The document in a JSON object. JSON writers leave out what is null, so only the text must be there."""
    if isinstance(record, str):
        return make_item(place, record, dct=options.dct)
    if not isinstance(record, Mapping):
        return Problem(place, 'expected an object such as {"text": "..."}.')
    if (text := text_position(record, options)) is None:
        return Problem(place, str(missing("text", options.text_column, record)))
    columns = Columns(
        text, position(record, options.id_column or "id"), position(record, options.date_column or "dct")
    )
    return columns.item(place, list(record.values()), options)
