"""The output formats. Each turns Docs into bytes that can be appended to a file, batch after batch.

Imports wait until they are needed: the process that only collects the bytes should not load spaCy.
"""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from .columns import COLUMNS

if TYPE_CHECKING:
    import pyarrow as pa
    from spacy.tokens import Doc

OutputFormat = Literal["text", "jsonl", "csv", "tsv", "parquet", "knp", "timeml", "docbin", "html"]
Rows = Literal["arguments", "frames", "links"]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|['\t\r]")
_ROW_GROUP = 50_000


@dataclass(frozen=True, kw_only=True)
class Format:
    """`convert` and `join` run in the workers. A file is the header, the joined batches and the footer."""

    rows: Rows = "arguments"
    active: bool = False
    title: str = ""

    suffixes: ClassVar[tuple[str, ...]]
    streams: ClassVar[bool] = True  # whether those bytes are the result already, without `finish`

    def header(self) -> str:
        return ""

    def convert(self, doc: Doc, *, doc_id: str, number: int) -> Any:
        raise NotImplementedError

    def join(self, pieces: list[Any]) -> bytes:
        return "".join(pieces).encode()

    def footer(self) -> str:
        return ""

    def finish(self, written: Path) -> Path:
        """The finished file, made from the bytes that were written."""
        return written


class Text(Format):
    suffixes = (".txt",)

    def convert(self, doc: Doc, *, doc_id: str, number: int) -> str:
        from ..display.text import format_doc
        from ..display.wording import printable

        date = f" ({doc._.dct})" if doc._.dct else ""
        return "\n" * (number > 1) + f"# {printable(doc_id)}{date}\n{format_doc(doc)}\n"


class Jsonl(Format):
    suffixes = (".jsonl", ".ndjson")

    def convert(self, doc: Doc, *, doc_id: str, number: int) -> str:
        from .objects import to_jsonl

        return to_jsonl(doc, doc_id=doc_id)


class Knp(Format):
    suffixes = (".knp",)

    def convert(self, doc: Doc, *, doc_id: str, number: int) -> str:
        from .knp import to_knp

        return to_knp(doc, doc_id=doc_id, number=number)


class TimeML(Format):
    suffixes = (".tml", ".xml")

    def header(self) -> str:
        return '<?xml version="1.0" encoding="UTF-8"?>\n<TimeMLCorpus>\n'

    def convert(self, doc: Doc, *, doc_id: str, number: int) -> str:
        from .timeml import to_timeml

        return to_timeml(doc, doc_id=doc_id)

    def footer(self) -> str:
        return "</TimeMLCorpus>\n"


class Html(Format):
    suffixes = (".html", ".htm")

    def header(self) -> str:
        from ..display import report

        return report.header(self.title)

    def convert(self, doc: Doc, *, doc_id: str, number: int) -> str:
        from ..display import report

        return report.section(doc, doc_id=doc_id)

    def footer(self) -> str:
        from ..display import report

        return report.footer()


class Table(Format):
    """The formats that `rows` and `active` apply to."""

    def convert(self, doc: Doc, *, doc_id: str, number: int) -> Any:
        from .rows import to_rows

        return list(to_rows(doc, doc_id=doc_id, rows=self.rows, active=self.active))


class Csv(Table):
    suffixes = (".csv",)
    delimiter: ClassVar[str] = ","

    def _lines(self, rows: Iterable[Iterable[Any]]) -> str:
        """A spreadsheet would run a cell that starts like a formula. An apostrophe keeps it text."""
        lines = io.StringIO()
        safe = (
            [f"'{cell}" if type(cell) is str and _FORMULA.match(cell) else cell for cell in row]
            for row in rows
        )
        csv.writer(lines, delimiter=self.delimiter).writerows(safe)
        return lines.getvalue().replace("\0", "\ufffd")  # pandas would end the cell at a NUL

    def header(self) -> str:
        return "\ufeff" + self._lines(
            [COLUMNS[self.rows]]
        )  # without the mark, Excel takes the file for CP932

    def join(self, pieces: list[Any]) -> bytes:
        return self._lines(row.values() for rows in pieces for row in rows).encode()


class Tsv(Csv):
    suffixes = (".tsv",)
    delimiter = "\t"


def _framed(data: bytes) -> bytes:
    return len(data).to_bytes(8) + data


def _unframed(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while size := file.read(8):
            yield file.read(int.from_bytes(size))


class Parquet(Table):
    suffixes = (".parquet",)
    streams = False

    @property
    def schema(self) -> pa.Schema:
        import pyarrow as pa

        types = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
        return pa.schema({name: types[kind] for name, kind in COLUMNS[self.rows].items()})

    def join(self, pieces: list[Any]) -> bytes:
        import pyarrow as pa

        batch = pa.RecordBatch.from_pylist([row for rows in pieces for row in rows], self.schema)
        return _framed(batch.serialize().to_pybytes())

    def finish(self, written: Path) -> Path:
        import pyarrow as pa
        from pyarrow.parquet import ParquetWriter

        finished, schema, group = written.with_name("finished"), self.schema, []
        with ParquetWriter(finished, schema) as writer:
            for data in _unframed(written):
                group.append(pa.ipc.read_record_batch(pa.py_buffer(data), schema))
                if sum(map(len, group)) >= _ROW_GROUP:
                    writer.write_table(pa.Table.from_batches(group))
                    group = []
            writer.write_table(pa.Table.from_batches(group, schema))
        return finished


class DocBinFile(Format):
    suffixes = (".spacy",)
    streams = False
    attributes: ClassVar[tuple[str, ...]] = ("ORTH", "SENT_START")

    def convert(self, doc: Doc, *, doc_id: str, number: int) -> Doc:
        doc.user_data["id"] = doc_id
        return doc

    def join(self, pieces: list[Any]) -> bytes:
        from spacy.tokens import DocBin

        return _framed(DocBin(self.attributes, store_user_data=True, docs=pieces).to_bytes())

    def finish(self, written: Path) -> Path:
        from spacy.tokens import DocBin

        finished, docs = written.with_name("finished"), DocBin(self.attributes, store_user_data=True)
        for data in _unframed(written):
            docs.merge(DocBin(store_user_data=True).from_bytes(data))
        docs.to_disk(finished)
        return finished


FORMATS: dict[OutputFormat, type[Format]] = {
    "text": Text,
    "jsonl": Jsonl,
    "csv": Csv,
    "tsv": Tsv,
    "parquet": Parquet,
    "knp": Knp,
    "timeml": TimeML,
    "docbin": DocBinFile,
    "html": Html,
}
