"""Short passages of unlabelled text for distillation, free of every dev and test text."""

import random
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.tokens import DocBin

from .standoff import source_texts

_PER_DOCUMENT = {"jawikinews": 6, "real-persona-chat": 1, "kyoto-wikipedia": 2}  # passages, from its start
_LEAST, _MOST = 90, 300  # characters in a passage
_RUN = 20  # a passage that shares so many characters in a row with a held-out text is dropped
_SENTENCE = re.compile(r"[^。\n]*(?:[。\n]+|$)")


def _runs(text: str) -> Iterator[str]:
    plain = "".join(unicodedata.normalize("NFKC", text).split())
    return (plain[at : at + _RUN] for at in range(max(1, len(plain) - _RUN + 1)))


def without(texts: Iterable[str], held_out: Iterable[str]) -> list[str]:
    """The distinct texts that share no long run of characters with a held-out one."""
    taken = {run for text in held_out for run in _runs(text)}
    return [text for text in dict.fromkeys(texts) if taken.isdisjoint(_runs(text))]


def cut(text: str) -> Iterator[str]:
    """Runs of whole sentences, about as long as the documents of the labelled corpora."""
    passage = ""
    for sentence in _SENTENCE.findall(text):
        passage += sentence
        if len(passage) >= _LEAST and (passage.count("「") <= passage.count("」") or len(passage) > _MOST):
            if len(passage) <= _MOST:
                yield passage.strip()
            passage = ""


def _records(assets: Path, *patterns: str) -> list[Any]:
    return [
        r for pattern in patterns for path in sorted(assets.glob(pattern)) for r in srsly.read_jsonl(path)
    ]


def _held_out(assets: Path, corpus: Path) -> list[str]:
    splits = ("dev", "test")
    paths = [path for path in corpus.rglob("*.spacy") if path.stem in splits or path.parent.name in splits]
    if not paths:
        raise ValueError(f"{corpus} has no dev and test sets to keep out. Run `spacy project run convert`.")
    docs = chain.from_iterable(DocBin().from_disk(path).get_docs(spacy.Vocab()) for path in paths)
    return [doc.text for doc in docs] + [
        r["text"] for r in _records(assets, "grammar/*.jsonl", "field/*.jsonl")
    ]


def passages(assets: Path, corpus: Path) -> dict[str, list[str]]:
    """The project's own writing ("written") and the public corpora ("real"), each in a fixed random order."""
    written = [
        r["text"] for r in _records(assets, "written/train.jsonl", "temporal/train.jsonl") if "text" in r
    ]
    written += [
        line
        for path in sorted(assets.glob("prose/*.txt"))
        for line in path.read_text("utf-8").splitlines()
        if line
    ]
    labelled = {
        (r.get("source"), r.get("source_id")) for r in _records(assets, "temporal/dev.*", "temporal/test.*")
    }
    real = [
        passage
        for source, most in _PER_DOCUMENT.items()
        for key, text in source_texts(assets, source).items()
        if (source, key) not in labelled
        for passage in islice(cut(text), most)
    ]
    held_out = _held_out(assets, corpus)
    found = {"written": without(written, held_out), "real": without(real, held_out)}
    for texts in found.values():
        random.Random(0).shuffle(texts)
    return found
