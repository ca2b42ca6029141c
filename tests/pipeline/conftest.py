from pathlib import Path

import pytest
import spacy
from spacy.training import Example

import spacy_pasa
from spacy_pasa.corpora.knp import read_knp
from spacy_pasa.corpora.standoff import read_standoff
from spacy_pasa.gold import set_gold

ASSETS = Path(__file__).parents[2] / "assets"


@pytest.fixture(scope="session")
def loaded():
    return spacy_pasa.load()


@pytest.fixture(scope="session")
def blank():
    nlp = spacy.blank("ja")
    for name in spacy_pasa.COMPONENTS:
        nlp.add_pipe(name)
    return nlp


@pytest.fixture(scope="session")
def ginza():
    nlp = spacy.load("ja_ginza", exclude=["ner"])
    for name in reversed(spacy_pasa.COMPONENTS):
        nlp.add_pipe(name)
    return nlp


@pytest.fixture(scope="session")
def results():
    """Everything that the components said of a Doc, without the scores, whose last digit may vary."""

    def of(doc):
        frames = [
            (
                f.start_char,
                f.lemma,
                f.kind,
                f.voice,
                f.negated,
                f.modality,
                [(a.case, a.start_char, a.text) for a in f.arguments],
            )
            for f in doc._.frames
        ]
        links = [
            (x.source_mention.start_char, x.target_mention and x.target_mention.text, x.relation)
            for x in doc._.tlinks
        ]
        return frames, links

    return of


@pytest.fixture
def argument_examples(loaded):
    examples = []
    for path in sorted(ASSETS.glob("samples/knp/*.knp")):
        text, gold = read_knp(path)
        set_gold(reference := loaded.make_doc(text), gold)
        examples.append(Example(loaded.make_doc(text), reference))
    return examples


@pytest.fixture
def tlink_examples(loaded):
    docs = read_standoff(ASSETS / "samples/temporal.jsonl", ASSETS)
    return [Example(loaded.make_doc(doc.text), doc) for doc in docs]
