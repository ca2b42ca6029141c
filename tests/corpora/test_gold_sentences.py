from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

from spacy_pasa.corpora.gold_sentences import gold_sentences, make_batch_by_length, make_gold_sentences
from spacy_pasa.corpora.knp import read_knp
from spacy_pasa.corpora.ntc import read_ntc
from spacy_pasa.gold import ArgumentGold, get_gold, set_gold
from spacy_pasa.text.reading import GIVEN_SYNTAX, read

SAMPLES = Path(__file__).parents[2] / "assets/samples"
VOCAB = spacy.Vocab()


def sentences(text, gold):
    doc = Doc(VOCAB, words=[text], spaces=[False])
    set_gold(doc, gold)
    return gold_sentences(doc)


def test_a_sentence_has_the_corpus_words_syntax_and_mentions():
    first, _, third = sentences(*read_ntc(SAMPLES / "ntc/knp/950101-0000-950101001.ntc"))
    doc = first.predicted
    assert [token.text for token in doc] == ["町", "は", "橋", "点検", "を", "始めた", "。"]
    assert doc.user_data == {GIVEN_SYNTAX: ((0, 0, 1, 1, 1, 2, 2), (2, 2, -1))}
    assert {key: [span.text for span in group] for key, group in doc.spans.items()} == {
        "predicates": ["始めた"],
        "event_nouns": ["点検"],
    }
    (frame,) = get_gold(third.reference, ArgumentGold).frames  # its NOM lies in the sentence before
    assert {case: slot.arguments for case, slot in frame.slots.items()} == {
        "NOM": [],
        "ACC": [(0, 2)],
        "DAT": [],
    }


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("knp/*.knp")), ids=lambda path: path.stem)
def test_every_knp_frame_is_kept(path):
    text, gold = read_knp(path)
    given = [span for x in sentences(text, gold) for group in x.predicted.spans.values() for span in group]
    assert sorted(span.text[-1] for span in given) == sorted(text[frame.word[1] - 1] for frame in gold.frames)


def test_the_reading_keeps_within_the_corpus_words():
    doc = Doc(VOCAB, words=["来", "日", "した", "。", "Ｐ", "Ｃ"], spaces=[False] * 6)
    assert [word.surface for word in read(doc).words] == ["来日", "し", "た", "。", "PC"]
    doc.user_data[GIVEN_SYNTAX] = ((0,) * 6, (-1,))
    reading = read(doc.copy())
    assert [word.surface for word in reading.words] == ["来", "日", "し", "た", "。", "P", "C"]
    assert (reading.starts, reading.sentences) == (list(range(7)), [0, 7])


def test_what_is_missing_is_named():
    with pytest.raises(ValueError, match="Convert the corpus again"):
        sentences("猫", ArgumentGold([]))
    with pytest.raises(ValueError, match="--paths.train"):
        make_gold_sentences(None)


def test_batches_hold_everything_once_and_like_lengths_together():
    batches = make_batch_by_length(size=2, buffer=2)(["x" * n for n in (4, 1, 3, 2, 9)])
    assert sorted([len(x) for x in batch] for batch in batches) == [[1, 2], [3, 4], [9]]
