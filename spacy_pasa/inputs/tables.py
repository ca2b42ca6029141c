"""CSV, TSV, Excel and Parquet: a document a row."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO, Any

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from .. import MAX_LENGTH
from .columns import Columns, missing, text_position
from .decoding import decode
from .items import Item, Problem, ReadOptions

Row = tuple[int, list[Any] | csv.Error]  # the line on which it starts, and its cells

_HEADER_REACH = 50  # rows; a title, notes and blank rows may stand above the header
_DELIMITERS = ",\t;|"


def _csv_rows(lines: Iterable[str], delimiter: str, *, spaced: bool = True) -> Iterator[Row]:
    """A row with a broken quote costs one line: the lines that it swallowed are read again."""
    source, again, taken = iter(lines), deque[str](), list[str]()

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(source, ""):
            taken.append(line)
            yield line

    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LENGTH))
    number = 1
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=spaced):
                yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            # Many programs write TSV without quoting, so that a quotation mark is just a character.
            yield number, taken[0].rstrip("\n").split("\t") if delimiter == "\t" else error
            again.extendleft(reversed(taken[1:]))
            number += 1
            taken.clear()


def _filled(cells: list[Any] | csv.Error) -> int:
    return 0 if isinstance(cells, csv.Error) else sum(bool(str(cell).strip()) for cell in cells)


def _header(rows: list[Row], options: ReadOptions) -> tuple[int, list[Any]] | None:
    """The header's line and names. A title may hold the text column's name too, but is narrower."""
    good = [(number, cells) for number, cells in rows if isinstance(cells, list)]
    if not options.header:
        good = [(0, [str(i + 1) for i in range(max((len(cells) for _, cells in good), default=0))])]
    named = [row for row in good if text_position(row[1], options) is not None]
    return next((row for row in named if _filled(row[1]) > 1), named[0] if named else None)


def _no_header(rows: list[Row], options: ReadOptions) -> ValueError:
    widest = max((cells for _, cells in rows if isinstance(cells, list)), key=_filled, default=[])
    return missing("text", options.text_column, widest if options.header else range(1, len(widest) + 1))


def _items(
    rows: Iterable[Row], name: str, header: tuple[int, list[Any]], options: ReadOptions
) -> Iterator[Item | Problem]:
    header_line, names = header
    columns = Columns.find(names, options)
    for number, cells in rows:
        place = f"{name}:{number}"
        if number <= header_line:
            continue
        if isinstance(cells, csv.Error):
            yield Problem(
                place, f'broken row ({cells}). Put the cell in quotation marks, and double any " in it.'
            )
        elif _filled(cells[len(names) :]):
            yield Problem(
                place, f"{len(cells)} cells under {len(names)} columns. Put the text in quotation marks."
            )
        elif _filled(cells) and len(cells) <= columns.text:
            yield Problem(place, f"the row ends before the column {names[columns.text]!r}.")
        elif _filled(cells) and (cells[1:] != names[1:] or text_position(cells, options) != columns.text):
            yield columns.item(
                place, cells, options
            )  # neither blank nor the header again, as in joined files


def read_csv(stream: IO[bytes], name: str, options: ReadOptions) -> Iterator[Item | Problem]:
    """The delimiter is the one that brings out the header: Excel writes commas, tabs or semicolons."""
    text = decode(stream, options.encoding)
    head = list(islice(text, _HEADER_REACH))
    usual = "\t" if options.format == "tsv" else ","
    tried = {mark: list(_csv_rows(head, mark)) for mark in (usual + _DELIMITERS if options.header else usual)}
    headers = {mark: header for mark, rows in tried.items() if (header := _header(rows, options))}
    if headers:
        mark = max(headers, key=lambda mark: len(headers[mark][1]))
        # Spaces after a delimiter belong to the text, unless the header has them too.
        spaced = options.header and f"{mark} " in head[headers[mark][0] - 1]
        yield from _items(_csv_rows(chain(head, text), mark, spaced=spaced), name, headers[mark], options)
    elif "".join(head).strip():
        raise _no_header(tried[max(tried, key=lambda mark: sum(mark in line for line in head))], options)


def read_xlsx(stream: IO[bytes], name: str, options: ReadOptions) -> Iterator[Item | Problem]:
    """Every visible sheet that has the text column, or the one that `options` names."""
    book = CalamineWorkbook.from_filelike(stream)
    if options.sheet not in (None, *book.sheet_names):
        raise ValueError(f"there is no sheet {options.sheet!r} among {', '.join(book.sheet_names)}.")
    visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    seen: list[Row] = []
    found = False
    for sheet in [options.sheet] if options.sheet else visible:
        cells = book.get_sheet_by_name(sheet, load_merged_cells=False).to_python(skip_empty_area=False)
        rows: list[Row] = list(enumerate(cells, 1))
        seen += rows[:_HEADER_REACH]
        if header := _header(rows[:_HEADER_REACH], options):
            found = True
            yield from _items(rows, f"{name}:{sheet}", header, options)
    if seen and not found:
        raise _no_header(seen, options)


def read_parquet(stream: IO[bytes], name: str, options: ReadOptions) -> Iterator[Item | Problem]:
    from pyarrow.parquet import ParquetFile  # slow to import, and seldom needed

    file = ParquetFile(stream)
    names = file.schema_arrow.names
    wanted = list(dict.fromkeys(names[i] for i in Columns.find(names, options) if i is not None))
    columns = Columns.find(wanted, options)
    rows = (row for batch in file.iter_batches(1024, columns=wanted) for row in batch.to_pylist())
    for number, row in enumerate(rows, 1):
        yield columns.item(f"{name}:{number}", [row[column] for column in wanted], options)
