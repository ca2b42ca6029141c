"""From a sentence to the network's inputs and targets."""

import numpy as np
import pytest
import spacy
import torch
from spacy.tokens import Doc

from spacy_pasa.gold import ArgumentGold, GoldFrame, Slot
from spacy_pasa.models.multitask.lessons import lessons, losses
from spacy_pasa.models.multitask.lexicon import Lexicon, describe_lexicon, pretrained_vectors, word_starts
from spacy_pasa.models.multitask.passes import batches
from spacy_pasa.nn.multitask import REACH
from spacy_pasa.text.reading import GIVEN_SYNTAX, read

VOCAB, CPU = spacy.Vocab(), torch.device("cpu")


def sentence(text, heads):
    """Spaces part words, and bars bunsetsu."""
    words = [(i, word) for i, bunsetsu in enumerate(text.split("|")) for word in bunsetsu.split()]
    doc = Doc(VOCAB, words=[word for _, word in words], spaces=[False] * len(words))
    doc.user_data[GIVEN_SYNTAX] = (tuple(i for i, _ in words), heads)
    return doc


def lesson():
    doc = sentence("町 が|始めた|橋 点検 が|続く 。", (1, 2, 3, -1))
    town, bridge, inspection = (0, 1), (5, 6), (6, 8)
    frames = [
        GoldFrame(inspection, "event_noun", {"NOM": Slot(["author"], also=[town]), "ACC": Slot([bridge])}),
        GoldFrame((2, 5), "predicate", {"NOM": Slot([town]), "ACC": Slot([inspection]), "DAT": Slot()}),
    ]
    return lessons(doc, ArgumentGold(frames), frozenset())[0]


def test_inputs_worked_out_by_hand():
    ((numbers, passes),) = batches([lesson().text], Lexicon({"が": 1, "始めた": 2}, frozenset()), CPU)
    assert (numbers, passes.n_predicates, passes.positions.tolist()) == ([1, 0], 1, [2, 4])
    assert passes.words.T.tolist() == 2 * [[0, 1, 2, 0, 0, 1, 0, 0]]
    assert passes.word_distances.T.tolist() == [[2, 1, 0, -1, -2, -3, -4, -5], [4, 3, 2, 1, 0, -1, -2, -3]]
    assert passes.bunsetsu_distances.T.tolist() == [[1, 1, 0, -1, -1, -1, -2, -2], [2, 2, 1, 0, 0, 0, -1, -1]]
    assert (passes.dependencies.T + 1).tolist() == [[1, 1, 4, 2, 2, 2, 3, 3], [3, 3, 1, 5, 5, 5, 2, 2]]
    assert passes.eventhood[:5, 0].tolist() == [[0, 0], [0, 0], [0, 1], [0, 0], [1, 0]]


def test_labels_and_their_loss():
    found = lesson()
    names = [["".join(np.array(list("NADE"))[right]) for right in labels] for labels in found.labels]
    assert names[0] == ["N", "DE", "DE", "A", "DE", "DE", "DE", "DE"]  # its DAT is not marked
    assert names[1] == ["N", "E", "E", "E", "A", "E", "E", "E"]

    class Uniform(torch.nn.Linear):
        def forward(self, passes):
            return torch.zeros(*passes.words.shape, 4).log_softmax(2)

    short = lessons(sentence("雨 だ", (-1,)), ArgumentGold([GoldFrame((0, 1), "predicate")]), frozenset())
    loss = losses(torch.nn.ModuleList([Uniform(1, 1)]), Lexicon({}, frozenset()), [found, *short])
    assert loss["predicate"].item() == pytest.approx(8 * np.log(4) / 3)
    assert loss["event_noun"].item() == pytest.approx((2 * np.log(4) + 6 * np.log(2)) / 3)


def test_passes_of_a_long_sentence_are_bounded():
    doc = sentence("|".join(["犬 が|走り 、"] * 400), (-1,) * 800)
    gold = ArgumentGold([GoldFrame((at, at + 2), "predicate") for at in range(2, 2000, 5)])
    found = list(batches([lessons(doc, gold, frozenset())[0].text], Lexicon({}, frozenset()), CPU))
    assert sorted(number for numbers, _ in found for number in numbers) == list(range(400))
    assert max(len(passes.words) for _, passes in found) == 2 * REACH + 1
    assert max(passes.words.numel() for _, passes in found) <= 6000


def test_words_seen_once_are_unknown_and_raw_text_is_cut_as_the_corpus_was():
    spec = describe_lexicon([sentence("猫 が|寝た", (1, -1)), sentence("犬 が|寝た", (1, -1))])
    assert spec["words"] == ["が", "寝た"]
    doc = Doc(VOCAB, words=["鳥が鳴いた。"], spaces=[False])
    assert word_starts(doc, read(doc), Lexicon.of(spec).joins) == [0, 1, 2, 4, 5]


def test_vectors_are_found_by_dictionary_form(tmp_path):
    nlp = spacy.blank("xx")
    nlp.vocab.set_vector("寝る", np.array([3.0, 4.0], dtype="f"))
    nlp.to_disk(tmp_path)
    lexicon = Lexicon({"猫": 1, "寝た": 2}, frozenset())
    rows, vectors = pretrained_vectors(str(tmp_path), lexicon, 2)
    assert (rows, vectors.tolist()) == ([2], [[3, 4]])
    assert abs(pretrained_vectors(str(tmp_path), lexicon, 1)[1].item()) == pytest.approx(5)
    with pytest.raises(ValueError, match="Lower word_width"):
        pretrained_vectors(str(tmp_path), lexicon, 3)
