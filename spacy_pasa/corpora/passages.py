"""A corpus reader that cuts documents into passages, so that a few long documents give many small updates."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Corpus, Example
from spacy.util import registry

from ..gold import GoldLink, Range, TemporalGold, get_gold, set_gold


def _excerpt(gold: TemporalGold, links: list[GoldLink], start: int, end: int) -> TemporalGold:
    def move(chars: Range) -> Range:
        return chars[0] - start, chars[1] - start

    def inside(mentions: list[Range]) -> list[Range]:
        return [move(chars) for chars in mentions if start <= chars[0] and chars[1] <= end]

    return TemporalGold(
        inside(gold.events),
        inside(gold.times),
        [GoldLink(move(x.source), x.target and move(x.target), x.category, x.relation) for x in links],
        complete=gold.complete,
        pairing=gold.pairing,
        main_events=gold.main_events and inside(gold.main_events),
    )


def passages(doc: Doc, *, n_sentences: int, categories: Collection[str] | None = None) -> Iterator[Doc]:
    """A Doc for the chains that start in each run of sentences, with the sentences that they reach.

    Every link lies in one passage, and every chain stays whole. Text without links is left out.
    """
    if (gold := get_gold(doc, TemporalGold)) is None:
        return
    if not doc.has_annotation("SENT_START"):
        raise ValueError(
            "Passages are cut at sentences, and a Doc has none. Set them, or use spacy.Corpus.v1."
        )
    sentences = list(doc.sents)
    starts = [sentence.start_char for sentence in sentences]
    groups = defaultdict(list)
    for link in gold.links:
        if categories is None or link.category in categories:
            groups[(bisect_right(starts, link.source[0]) - 1) // n_sentences].append(link)
    for _, links in sorted(groups.items()):
        ends = [chars for link in links for chars in (link.source, link.target) if chars]
        first = sentences[bisect_right(starts, min(start for start, _ in ends)) - 1]
        last = sentences[bisect_right(starts, max(end for _, end in ends) - 1) - 1]
        passage = doc[first.start : last.end].as_doc()
        set_gold(passage, _excerpt(gold, links, first.start_char, last.end_char))
        yield passage


@registry.readers("spacy_pasa.Passages.v1")
def make_passages(
    path: Path, n_sentences: int = 4, categories: list[str] | None = None
) -> Callable[[Language], Iterator[Example]]:
    if n_sentences < 1:
        raise ValueError(f"A passage needs n_sentences of 1 or more, not {n_sentences}.")

    def read_corpus(nlp: Language) -> Iterator[Example]:
        for example in Corpus(path)(nlp):
            for passage in passages(example.reference, n_sentences=n_sentences, categories=categories):
                yield Example(passage.copy(), passage)

    return read_corpus
