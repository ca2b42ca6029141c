"""The setting of Omori and Komachi (2019) for `spacy train`: single sentences, in the corpus's own words,
with its bunsetsu, dependencies, predicates and event nouns."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.corpus import FILE_TYPE, Corpus, walk_corpus
from spacy.util import minibatch, registry

from ..gold import Answer, ArgumentGold, GoldFrame, Slot, get_gold, set_gold
from ..records import EVENT_NOUN, PREDICATE
from ..text.reading import GIVEN_SYNTAX

_CASES = ("NOM", "ACC", "DAT")


class _Document:
    """A document's gold, by the index of the word in which each range ends."""

    def __init__(self, doc: Doc, gold: ArgumentGold) -> None:
        self.vocab, self.text, self.gold = doc.vocab, doc.text, gold
        self.starts = [start for start, _ in gold.words]
        phrase_starts = [phrase.span[0] for phrase in gold.phrases]
        self.phrases = [gold.phrases[max(0, bisect_right(phrase_starts, at) - 1)] for at in self.starts]

    def word(self, answer: Answer) -> int:
        return -1 if isinstance(answer, str) else bisect_right(self.starts, answer[1] - 1) - 1

    def example(self, words: list[int], frames: list[GoldFrame]) -> Example:
        texts = [self.text[slice(*self.gold.words[word])] for word in words]
        ends = accumulate(map(len, texts))
        ranges = {word: (end - len(text), end) for word, text, end in zip(words, texts, ends, strict=True)}

        def inside(answers: list[Answer]) -> list[Answer]:
            return [ranges[word] for word in map(self.word, answers) if word in ranges]

        kept = []
        for frame in frames:
            slots = {
                case: Slot(inside(x.arguments + x.also)) for case, x in frame.slots.items() if case in _CASES
            }
            kept.append(GoldFrame(ranges[self.word(frame.word)], frame.kind, slots))
        bunsetsu = [self.phrases[word].bunsetsu for word in words]
        index = {old: new for new, old in enumerate(dict.fromkeys(bunsetsu))}
        heads = tuple(index.get(self.gold.bunsetsu_heads[old], -1) for old in index)
        predicted, reference = (Doc(self.vocab, words=texts, spaces=[False] * len(texts)) for _ in range(2))
        for doc in (predicted, reference):
            doc.user_data[GIVEN_SYNTAX] = (tuple(index[old] for old in bunsetsu), heads)
        for key, kind in (("predicates", PREDICATE), ("event_nouns", EVENT_NOUN)):
            tokens = [self.word(frame.word) for frame in frames if frame.kind == kind]
            predicted.spans[key] = [predicted[i : i + 1] for i, word in enumerate(words) if word in tokens]
        set_gold(reference, ArgumentGold(kept))
        return Example(predicted, reference)


def gold_sentences(doc: Doc) -> list[Example]:
    """An Example for each sentence that has a frame. Arguments outside that sentence are left out."""
    gold = get_gold(doc, ArgumentGold)
    if gold is None or not (gold.words and gold.phrases and gold.bunsetsu_heads):
        raise ValueError(
            "spacy_pasa.GoldSentences.v1 needs Docs with an ArgumentGold that has words, phrases and "
            f"bunsetsu_heads, and {doc.text[:20]!r} has none. Convert the corpus again, or train on GiNZA's "
            "parse as docs/paper-models.md describes."
        )
    document = _Document(doc, gold)
    words, frames = defaultdict(list), defaultdict(list)
    for word, phrase in enumerate(document.phrases):
        words[phrase.sentence].append(word)
    for frame in gold.frames:
        if frame.kind is not None:
            frames[document.phrases[document.word(frame.word)].sentence].append(frame)
    return [document.example(words[sentence], frames[sentence]) for sentence in sorted(frames)]


@registry.readers("spacy_pasa.GoldSentences.v1")
def make_gold_sentences(path: Path | None) -> Callable[[Language], Iterator[Example]]:
    if path is None:
        raise ValueError(
            "The corpus has no path. Set --paths.train and --paths.dev to .spacy files or folders."
        )

    def read_corpus(nlp: Language) -> Iterator[Example]:
        for doc in Corpus(path).read_docbin(nlp.vocab, walk_corpus(path, FILE_TYPE)):
            yield from gold_sentences(doc)

    return read_corpus


@registry.batchers("spacy_pasa.BatchByLength.v1")
def make_batch_by_length(
    size: int = 8, buffer: int = 64
) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """Batches of `size` Examples of like length, drawn `buffer` batches at a time and shuffled."""

    def batch(examples: Iterable[Example]) -> Iterator[list[Example]]:
        for pool in minibatch(examples, size * buffer):
            batches = list(minibatch(sorted(pool, key=len), size))
            yield from random.sample(batches, len(batches))

    return batch
