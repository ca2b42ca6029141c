"""Keep results in `doc.user_data`, in a form that survives everything spaCy does to a Doc.

A row is stored under the key of a Span extension, which `Doc.from_docs` and `Span.as_doc` shift and which
retokenizing leaves alone. Offsets inside a row are relative to its key. Every row and every reference also
holds the text it means, and is ignored on reading if that text is no longer there. A row's text is part of its
key: `as_doc` keeps the rows that it cuts off, which must not overwrite others when Docs are joined.
"""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

FORMAT_VERSION = 1
_PREFIX = "spacy_pasa."


class Row(NamedTuple):
    start: int
    end: int
    fields: Any  # nested tuples of primitives


class Index(NamedTuple):
    """A Doc's text and its valid rows in text order, by table. It must not refer to the Doc."""

    size: int
    text: str
    tables: dict[str, list[Row]]

    def rows(self, table: str, start: int = 0, end: int | None = None) -> list[Row]:
        """The rows that start in a character range."""
        rows = self.tables.get(table, [])
        if end is None:
            return rows
        return rows[bisect_left(rows, (start,)) : bisect_left(rows, (end,))]

    def holds(self, start: int, text: str) -> bool:
        return start >= 0 and self.text.startswith(text, start)


_indexes: WeakKeyDictionary[Doc, Index] = WeakKeyDictionary()


def user_data(doc: Doc) -> dict[Any, Any]:
    """spaCy declares string keys, and itself stores extensions under tuples."""
    return doc.user_data


def _is_ours(key: Any) -> bool:
    return type(key) is tuple and len(key) == 4 and str(key[1]).startswith(_PREFIX) and key[2] is not None


def index(doc: Doc, text: str | None = None) -> Index:
    """The rows of a Doc. Pass its `text` if at hand: `doc.text` joins every token anew."""
    known = _indexes.get(doc)
    if known is not None and known.size == len(doc.user_data):
        return known
    found = Index(len(doc.user_data), doc.text if text is None else text, {})
    for key, value in user_data(doc).items():
        if _is_ours(key):
            if value[0] != FORMAT_VERSION:
                raise ValueError(
                    f"This Doc holds spacy_pasa results in format {value[0]}, and this release reads "
                    f"format {FORMAT_VERSION}. Upgrade spacy-pasa."
                )
            table, _, own_text = key[1].removeprefix(_PREFIX).partition(":")
            if found.holds(key[2], own_text):
                found.tables.setdefault(table, []).append(Row(key[2], key[3], value[1]))
    for rows in found.tables.values():
        rows.sort()
    _indexes[doc] = found
    return found


def write(doc: Doc, table: str, rows: Iterable[Row], *, text: str) -> None:
    """Replace one table. `text` is the Doc's text."""
    name, data = f"{_PREFIX}{table}:", user_data(doc)
    tables = index(doc, text).tables
    for key in [key for key in data if _is_ours(key) and key[1].startswith(name)]:
        del data[key]
    kept = sorted({row[:2]: row for row in rows}.values())
    for start, end, fields in kept:
        data["._.", name + text[start:end], start, end] = (FORMAT_VERSION, fields)
    _indexes[doc] = Index(len(data), text, tables | {table: kept})
