"""Convert KWDLC, WAC and J-CRe3 to training Docs, in their standard splits."""

from pathlib import Path
from typing import NamedTuple

import spacy
import typer
from spacy.tokens import DocBin

from ..gold import set_gold
from ..text.tokenizer import Tokenizer
from .knp import read_knp


class Corpus(NamedTuple):
    folder: str
    ids: tuple[str, str, str]  # the files that list the train, dev and test documents
    separator: str = ""


SPLITS = ("train", "dev", "test")
CORPORA = {
    "kwdlc": Corpus(
        "KWDLC", ("id/split_for_pas/train.id", "id/split_for_pas/dev.id", "id/split_for_pas/test.id")
    ),
    "wac": Corpus("WikipediaAnnotatedCorpus", ("id/train.id", "id/dev.id", "id/test.id")),
    "jcre3": Corpus("J-CRe3", ("id/train.id", "id/valid.id", "id/test.id"), separator="\n\n"),
}


def split_files(assets: Path, name: str, split: str) -> list[Path]:
    """The KNP files of one split of one corpus."""
    corpus = CORPORA[name]
    root = assets / corpus.folder
    files = {path.stem: path for path in root.rglob("*.knp")}
    ids = (root / corpus.ids[SPLITS.index(split)]).read_text(encoding="utf-8").split()
    if missing := [doc_id for doc_id in ids if doc_id not in files]:
        raise ValueError(
            f"{root} lacks {len(missing)} documents of its {split} split, such as {missing[0]}.knp."
        )
    return [files[doc_id] for doc_id in ids]


def convert_files(files: list[Path], output: Path, *, separator: str = "") -> None:
    """Write KNP files, a document each, to one DocBin."""
    tokenizer, docs = Tokenizer(spacy.Vocab()), DocBin(attrs=["ORTH"], store_user_data=True)
    for path in files:
        text, gold = read_knp(path, separator=separator)
        doc = tokenizer(text)
        set_gold(doc, gold)
        docs.add(doc)
    output.parent.mkdir(parents=True, exist_ok=True)
    docs.to_disk(output)


def main(assets: Path, output: Path) -> None:
    """Write OUTPUT/SPLIT/CORPUS.spacy from the corpora in ASSETS."""
    for name, corpus in CORPORA.items():
        for split in SPLITS:
            files = split_files(assets, name, split)
            convert_files(files, output / split / f"{name}.spacy", separator=corpus.separator)
            print(f"{name} {split}: {len(files)} documents")


if __name__ == "__main__":
    typer.run(main)
