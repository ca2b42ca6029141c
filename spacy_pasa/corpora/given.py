"""A corpus reader for `spacy train` that hands the model the gold mentions, as the papers' settings do."""

from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Corpus, Example
from spacy.util import registry

from ..extensions import cover
from ..gold import Range, TemporalGold, get_gold
from ..temporal.analysis import GIVEN_PAIRS


def _split_at(doc: Doc, ranges: list[Range]) -> Doc:
    """A bare copy of a Doc, with its tokens split so that every range is a Span."""
    edges = {edge for chars in ranges for edge in chars}
    words, spaces = [], []
    opens: list[int | None] = []
    for token in doc:
        cuts = [0, *(i for i in range(1, len(token)) if token.idx + i in edges), len(token)]
        for start, end in zip(cuts, cuts[1:], strict=False):
            words.append(token.text[start:end])
            spaces.append(end == len(token) and bool(token.whitespace_))
            opens.append(token.is_sent_start if start == 0 else None)
    return Doc(doc.vocab, words=words, spaces=spaces, sent_starts=opens)


def with_given_mentions(reference: Doc, *, pairs: bool) -> Doc:
    """A Doc to run on, with the reference's tokens, sentences, events and times; and its pairs, if asked."""
    gold = get_gold(reference, TemporalGold)
    if gold is None:
        return _split_at(reference, [])
    doc = _split_at(reference, gold.events + gold.times)
    for key, ranges in (("events", gold.events), ("times", gold.times)):
        doc.spans[key] = [cover(doc, *chars) for chars in ranges]
    if pairs:
        doc.user_data[GIVEN_PAIRS] = [(link.source, link.target, link.category) for link in gold.links]
    return doc


@registry.readers("spacy_pasa.GivenMentions.v1")
def make_given_mentions(path: Path, pairs: bool = True) -> Callable[[Language], Iterator[Example]]:
    def read_corpus(nlp: Language) -> Iterator[Example]:
        for example in Corpus(path)(nlp):
            yield Example(with_given_mentions(example.reference, pairs=pairs), example.reference)

    return read_corpus
