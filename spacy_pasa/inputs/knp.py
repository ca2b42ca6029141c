"""KNP files, with any number of documents. Their texts are analysed afresh."""

from collections.abc import Iterator
from itertools import groupby
from typing import IO

from rhoknp import Document, Sentence
from rhoknp.utils.comment import extract_did_and_sid

from .decoding import decode
from .items import Item, Problem, ReadOptions, make_item

_ID_PATTERNS = [Sentence.SID_PAT_KWDLC, Sentence.SID_PAT_WAC, Sentence.SID_PAT]


def _lines(text: IO[str]) -> Iterator[tuple[str | None, int, str]]:
    """Each line with its number and the document that its sentence's S-ID names."""
    doc_id = None
    for number, line in enumerate(text, 1):
        if line.startswith("# S-ID:"):
            doc_id = extract_did_and_sid(line.rstrip(), _ID_PATTERNS)[0]
        if not line.isspace():
            yield doc_id, number, line.rstrip(" \t\n")


def read_knp(stream: IO[bytes], name: str, options: ReadOptions) -> Iterator[Item | Problem]:
    from ..corpora.knp import lay_out  # imports spaCy, which is slow

    for doc_id, group in groupby(_lines(decode(stream, options.encoding)), key=lambda line: line[0]):
        _, numbers, lines = zip(*group, strict=True)
        place = f"{name}:{numbers[0]}"
        try:
            if lines[-1] != "EOS":
                raise ValueError("it does not end with EOS")
            text, _ = lay_out(Document.from_knp("\n".join(lines)), "")
        except (AssertionError, AttributeError, IndexError, KeyError, ValueError) as error:
            yield Problem(place, f"the document that starts here is not valid KNP ({str(error)[:80]}).")
        else:
            yield make_item(place, text, doc_id=doc_id, dct=options.dct)
