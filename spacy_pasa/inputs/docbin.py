"""DocBin files. Their texts are analysed afresh."""

from collections.abc import Iterator
from typing import IO

from .items import Item, Problem, ReadOptions, make_item


def read_docbin(stream: IO[bytes], name: str, options: ReadOptions) -> Iterator[Item | Problem]:
    from spacy.tokens import DocBin  # slow to import, and no other reader needs it
    from spacy.vocab import Vocab

    from ..extensions import get_dct

    docs = DocBin(store_user_data=True).from_bytes(stream.read()).get_docs(Vocab())
    for number, doc in enumerate(docs, 1):
        doc_id = doc.user_data.get("id")
        yield make_item(f"{name}:{number}", doc.text, doc_id=doc_id, date=get_dct(doc), dct=options.dct)
