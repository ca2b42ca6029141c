"""Read TimeBank-Dense and MATRES: tables of links between the mentions of TimeML files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import spacy
import typer
from spacy.tokens import DocBin

from .links import Row, Tally, check_label
from .markup import read_markup, to_docbin
from .timeml import make_doc


class _Table(NamedTuple):
    columns: tuple[str, ...]  # the document first; the two ends and the label last
    labels: Mapping[str, str]
    id_prefix: str = ""


_DENSE = _Table(
    ("document", "id", "id", "label"),
    {"b": "BEFORE", "a": "AFTER", "i": "INCLUDES", "ii": "IS_INCLUDED", "s": "SIMULTANEOUS", "v": "VAGUE"},
)
_MATRES = _Table(
    ("document", "verb", "verb", "eiid", "eiid", "label"),
    {label: label for label in ("BEFORE", "AFTER", "EQUAL", "VAGUE")},
    id_prefix="ei",
)


def _lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise ValueError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def _rows(path: Path, table: _Table) -> Iterator[tuple[str, Row]]:
    for number, line in enumerate(_lines(path), 1):
        if not line.strip():
            continue
        place, cells = f"{path}, line {number}", [cell.strip() for cell in line.strip().split("\t")]
        if len(cells) != len(table.columns):
            raise ValueError(f"{place} reads {line!r}. Write {', '.join(table.columns)}, with tabs between.")
        source, target, label = cells[-3:]
        check_label(label, table.labels, place=place)
        yield cells[0], Row(table.id_prefix + source, table.id_prefix + target, table.labels[label], place)


def _read(files: Iterable[Path], table: _Table) -> DocBin:
    documents, rows = [], defaultdict(list)
    for path in files:
        if path.suffix.lower() in (".tml", ".xml"):
            documents.append(path)
        else:
            for name, row in _rows(path, table):
                rows[name].append(row)
    linked = [path for path in documents if path.stem in rows]
    if not linked:
        raise ValueError(
            "No link names any of the documents. Give both the table of links and its .tml files."
        )
    nlp, tally = spacy.blank("en"), Tally()
    docs = to_docbin(make_doc(nlp, read_markup(path), rows[path.stem], tally) for path in linked)
    if absent := sorted(rows.keys() - {path.stem for path in linked}):
        count = sum(len(rows[name]) for name in absent)
        tally.add(f"Skipped links of documents that were not given, such as {absent[0]!r}", count=count)
    if unlinked := [path for path in documents if path.stem not in rows]:
        tally.add(f"Skipped documents without links, such as {unlinked[0].name}", count=len(unlinked))
    tally.tell()
    return docs


def read_timebank_dense(files: Iterable[Path]) -> DocBin:
    """`files` are the .tml documents and the table of links. The documents' own TLINKs are ignored."""
    return _read(files, _DENSE)


def read_matres(files: Iterable[Path]) -> DocBin:
    """`files` are the .tml documents and the tables of links. MATRES compares the starts of events."""
    return _read(files, _MATRES)


def _split(dense: Path, split: str) -> list[str]:
    return [line.strip() for line in _lines(dense / "splits" / f"{split}.txt") if line.strip()]


def dense_files(dense: Path, split: str) -> list[Path]:
    """The files of TimeBank-Dense's train, dev or test split."""
    return [dense / "TimebankDense.T3.txt", *(dense / "tml" / f"{name}.tml" for name in _split(dense, split))]


def matres_files(matres: Path, split: str, *, dense: Path) -> list[Path]:
    """The files of MATRES's train or test split, without the dev and test documents of TimeBank-Dense."""
    leaking = {*_split(dense, "dev"), *_split(dense, "test")}
    folders = {"train": ("TimeBank", "AQUAINT"), "test": ("platinum",)}[split]
    documents = [path for folder in folders for path in sorted((matres / folder).glob("*.tml"))]
    tables = [matres / f"{folder.lower()}.txt" for folder in folders]
    return tables + [path for path in documents if path.stem not in leaking]


def main(assets: Path, output: Path) -> None:
    """Write OUTPUT/CORPUS/SPLIT.spacy from ASSETS/timebank-dense and, if it is there, ASSETS/matres."""
    dense, matres = assets / "timebank-dense", assets / "matres"
    jobs = [(dense, split, _DENSE, dense_files(dense, split)) for split in ("train", "dev", "test")]
    if matres.is_dir():
        jobs += [
            (matres, split, _MATRES, matres_files(matres, split, dense=dense)) for split in ("train", "test")
        ]
    for corpus, split, table, files in jobs:
        docs = _read(files, table)
        (output / corpus.name).mkdir(parents=True, exist_ok=True)
        docs.to_disk(output / corpus.name / f"{split}.spacy")
        print(f"{corpus.name} {split}: {len(docs)} documents", flush=True)


if __name__ == "__main__":
    typer.run(main)
