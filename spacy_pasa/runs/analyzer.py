"""Analyse batches of texts with a pipeline that each process loads once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from .. import load
from ..inputs.items import Item, Problem

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

T = TypeVar("T")

BATCH_CHARACTERS = 30_000  # enough to keep the networks' matrices large, and about a second of work
BATCH_ITEMS = 1000


def batched(items: Iterable[Item | Problem]) -> Iterator[list[Item | Problem]]:
    batch: list[Item | Problem] = []
    size = 0
    for item in items:
        batch.append(item)
        size += len(item.text) if isinstance(item, Item) else 0
        if size >= BATCH_CHARACTERS or len(batch) >= BATCH_ITEMS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@cache
def pipeline(pretrained: str, components: tuple[str, ...]) -> Language:
    """This process's pipeline, on one thread: more processes use the cores better than more threads."""
    import torch

    torch.set_num_threads(1)
    nlp = load(pretrained, components=components)
    nlp("。")  # weights load on first use, and their faults must not be blamed on a document
    return nlp


def _docs(nlp: Language, items: Sequence[Item]) -> Iterator[Doc]:
    from spacy.attrs import LANG
    from spacy.vocab import Vocab

    from ..extensions import set_dct
    from ..text.tokenizer import Tokenizer

    # The pipeline's own vocabulary would keep every word for good. This one goes with the batch, and,
    # unlike a memory zone, is safe among threads and spends no time on lexical attributes.
    tokenizer = Tokenizer(Vocab({LANG: lambda _: nlp.lang}))
    for item in items:
        doc = tokenizer(item.text)
        set_dct(doc, item.dct)
        yield doc


def analyze(
    batch: Sequence[Item | Problem],
    convert: Callable[[Doc, int], T],
    *,
    pretrained: str,
    components: tuple[str, ...],
) -> list[T | Problem]:
    """`convert(doc, index in the batch)` for each item. One that fails is a Problem, and spoils no other."""
    results: dict[int, T | Problem] = {i: item for i, item in enumerate(batch) if isinstance(item, Problem)}
    items = {i: item for i, item in enumerate(batch) if isinstance(item, Item)}
    groups = [list(items)] if items else []
    while groups:
        nlp, group = pipeline(pretrained, components), groups.pop()
        try:
            docs = nlp.pipe(_docs(nlp, [items[i] for i in group]), batch_size=len(group))
            results |= {i: convert(doc, i) for i, doc in zip(group, docs, strict=True)}
        except Exception as error:
            if len(group) > 1:
                groups += [group[: len(group) // 2], group[len(group) // 2 :]]
            else:
                results[group[0]] = Problem(items[group[0]].place, f"the analysis failed ({error!r}).")
    return [results[i] for i in range(len(batch))]
