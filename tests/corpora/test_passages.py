from collections import Counter
from pathlib import Path

import pytest
import spacy

from spacy_pasa.corpora.passages import passages
from spacy_pasa.corpora.timeml import read_timeml
from spacy_pasa.gold import TemporalGold, get_gold

SAMPLE = Path(__file__).parents[2] / "assets/samples/timeml/bridge.tml"


def links_of(doc):
    links = get_gold(doc, TemporalGold).links
    return [(doc.text[slice(*x.source)], x.target and doc.text[slice(*x.target)], x.relation) for x in links]


@pytest.fixture
def doc():
    return next(read_timeml([SAMPLE]).get_docs(spacy.Vocab()))


@pytest.mark.parametrize(("n_sentences", "n_passages"), [(1, 3), (2, 2), (9, 1)])
def test_each_link_lies_in_one_passage_with_its_whole_chain(doc, n_sentences, n_passages):
    cut = [links_of(passage) for passage in passages(doc, n_sentences=n_sentences)]
    assert len(cut) == n_passages
    assert Counter(link for links in cut for link in links) == Counter(links_of(doc))
    assert set(Counter(source for links in cut for source in {link[0] for link in links}).values()) == {1}


def test_text_without_wanted_links_is_left_out(doc):
    cut = list(passages(doc, n_sentences=1, categories=["E2T"]))
    assert len(cut) == 2
    assert not any("mayor" in passage.text for passage in cut)
