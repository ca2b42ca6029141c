"""A corpus reader for `spacy train` over several corpora."""

from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.training import Corpus, Example
from spacy.util import registry


@registry.readers("spacy_pasa.Mixture.v1")
def make_mixture(paths: list[str]) -> Callable[[Language], Iterator[Example]]:
    """The Docs of all `paths`. One that is named twice counts twice."""

    def read_corpus(nlp: Language) -> Iterator[Example]:
        for path in paths:
            if not Path(path).exists():  # spaCy would only warn, and train without it
                raise ValueError(f"There is no corpus at {path}.")
            yield from Corpus(path)(nlp)

    return read_corpus
