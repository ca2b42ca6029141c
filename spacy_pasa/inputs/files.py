"""Find the input files, and hand each to the reader of its format."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import IO

from python_calamine import CalamineError

from .docbin import read_docbin
from .items import InputFormat, Item, Problem, ReadOptions
from .knp import read_knp
from .objects import read_jsonl
from .tables import read_csv, read_parquet, read_xlsx
from .texts import read_text

STDIN = Path("-")
SUFFIXES: dict[str, InputFormat] = {
    ".txt": "text",
    ".md": "text",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".csv": "csv",
    ".tsv": "tsv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".xls": "xlsx",
    ".ods": "xlsx",
    ".parquet": "parquet",
    ".knp": "knp",
    ".spacy": "docbin",
}
_READERS: dict[InputFormat, Callable[[IO[bytes], str, ReadOptions], Iterator[Item | Problem]]] = {
    "text": read_text,
    "jsonl": read_jsonl,
    "csv": read_csv,
    "tsv": read_csv,
    "xlsx": read_xlsx,
    "parquet": read_parquet,
    "knp": read_knp,
    "docbin": read_docbin,
}


def files_in(folder: Path) -> list[Path]:
    """The files at any depth, by name, without hidden ones and Office's lock files."""
    found = (path for path in folder.rglob("*") if path.is_file())
    return sorted(
        p for p in found if not any(part.startswith((".", "~$")) for part in p.relative_to(folder).parts)
    )


def format_of(path: Path, options: ReadOptions) -> InputFormat:
    return options.format or SUFFIXES.get(path.suffix.lower(), "text")


def read_files(paths: Iterable[Path], options: ReadOptions) -> Iterator[Item | Problem]:
    """The documents of each file in turn. A file that cannot be read is one Problem."""
    for path in paths:
        name = "stdin" if path == STDIN else str(path)
        kind = format_of(path, options)
        try:
            with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as stream:
                yield from _READERS[kind](stream, name, replace(options, format=kind))
        except OSError as error:
            yield Problem(name, f"cannot be read as {kind} ({error.strerror or error}).")
        except CalamineError as error:
            yield Problem(name, f"cannot be read as a workbook ({error}).")
        except ValueError as error:
            yield Problem(name, str(error))
