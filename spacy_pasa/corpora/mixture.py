"""A corpus reader for `spacy train` over several corpora."""

from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.training import Corpus, Example
from spacy.training.corpus import walk_corpus
from spacy.util import registry


@registry.readers("spacy_pasa.Mixture.v1")
def make_mixture(paths: list[str], tokenize: bool = True) -> Callable[[Language], Iterator[Example]]:
    """The Docs of all `paths`. One that is named twice counts twice.

    Without `tokenize` a Doc is its own prediction: quicker, and enough to train (not to score) our components.
    """

    def read_corpus(nlp: Language) -> Iterator[Example]:
        for path in paths:
            if not Path(path).exists():  # spaCy would only warn, and train without it
                raise ValueError(f"There is no corpus at {path}.")
            corpus = Corpus(path)
            if tokenize:
                yield from corpus(nlp)
            else:
                for doc in corpus.read_docbin(nlp.vocab, walk_corpus(path, ".spacy")):
                    yield Example(doc, doc)

    return read_corpus
