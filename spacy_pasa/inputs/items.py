"""What a reader yields, and the settings that it takes."""

import datetime
import math
import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .. import MAX_LENGTH
from .dates import read_date

InputFormat = Literal["text", "jsonl", "csv", "tsv", "xlsx", "parquet", "knp", "docbin"]
Split = Literal["file", "line", "paragraph"]

_SURROGATE = re.compile("[\ud800-\udfff]")


class Item(NamedTuple):
    """A document to analyse. `place` says where it stands in its file."""

    place: str
    id: str
    text: str
    dct: datetime.date | None


class Problem(NamedTuple):
    """A record, or a whole file, that cannot be analysed."""

    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read the input. None stands for "find it out"."""

    format: InputFormat | None = None
    encoding: str | None = None
    split: Split = "file"
    text_column: str | None = None
    id_column: str | None = None
    date_column: str | None = None
    header: bool = True
    sheet: str | None = None
    dct: datetime.date | None = None  # for the documents that have no date of their own


def _cell_text(value: object) -> str:
    """A spreadsheet holds the id 7 as 7.0, and pandas an empty cell as NaN."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def make_item(
    place: str, text: object, *, doc_id: object = None, date: object = None, dct: datetime.date | None = None
) -> Item | Problem:
    """Check one record. Without an id it is named after its place, and without a date it gets `dct`."""
    if isinstance(text, list | dict | bytes):
        return Problem(place, f"the text must be a string, not {type(text).__name__}.")
    content, name = _cell_text(text), _cell_text(doc_id).strip()
    if len(content) > MAX_LENGTH:
        return Problem(place, f"the document is longer than {MAX_LENGTH:,} characters. Split it up.")
    if _SURROGATE.search(content) or _SURROGATE.search(name):
        return Problem(
            place, "some bytes are no characters. Mend them, or name the encoding with --encoding."
        )
    try:
        # A file's name, too, can be in a foreign encoding.
        name = name or place.encode(errors="backslashreplace").decode()
        return Item(place, name, content, read_date(date) or dct)
    except ValueError as error:
        return Problem(place, str(error))
