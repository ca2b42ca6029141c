import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_pasa import storage
from spacy_pasa.gold import ArgumentGold, GoldFrame, Slot, set_gold
from spacy_pasa.scoring.counts import Counts
from spacy_pasa.scoring.words import Tree, count_words, make_word_scorer
from spacy_pasa.text.reading import GIVEN_SYNTAX

# Words a to h. The predicate is e, in one bunsetsu with d. a depends on it, and it on g.
TEXT, OWN = "abcdefgh", 4
TREE = Tree((0, 1, 2, 3, 3, 4, 5, 6), (3, 6, 6, 5, 5, 6, -1))


def example(kind, gold, said):
    predicted, reference = (Doc(spacy.Vocab(), words=list(TEXT), spaces=[False] * 8) for _ in range(2))
    reference.user_data[GIVEN_SYNTAX] = tuple(TREE)
    slots = {case: Slot([(TEXT.index(x), TEXT.index(x) + 1) for x in words]) for case, words in gold.items()}
    set_gold(reference, ArgumentGold([GoldFrame((OWN, OWN + 1), kind, slots)]))
    arguments = tuple(
        (case, TEXT.index(x) - OWN, TEXT.index(x) - OWN, x, x, None, "dep", 1.0)
        for case, words in said.items()
        for x in words
    )
    storage.write(
        predicted, kind, [storage.Row(OWN, OWN + 1, ("e", "active", False, "asserted", arguments))], text=TEXT
    )
    return Example(predicted, reference)


def counted(kind, gold, said):
    counts = count_words([example(kind, gold, said)], kind=kind)
    return {name: found for name, found in counts.items() if found != Counts()}


@pytest.mark.parametrize(
    ("words", "chosen"), [("acf", "a"), ("ag", "g"), ("cfh", "f"), ("hb", "b"), ("df", "d")]
)
def test_a_dependency_wins_then_the_nearest_then_the_left(words, chosen):
    assert TEXT[TREE.choose(OWN, map(TEXT.index, words))] == chosen


def test_counts_worked_out_by_hand():
    found = counted("predicate", {"NOM": "ac", "ACC": "g", "DAT": "b"}, {"NOM": "ac", "ACC": "g", "DAT": "g"})
    assert found == {
        "all": Counts(gold=3, said=4, right=2),
        "dep": Counts(2, 3, 2),
        "dep NOM": Counts(1, 1, 1),
        "dep ACC": Counts(1, 1, 1),
        "dep DAT": Counts(0, 1, 0),
        "zero": Counts(1, 1, 0),
        "zero NOM": Counts(0, 1, 0),  # c is a mention of the argument, but not the one that is chosen
        "zero DAT": Counts(1, 0, 0),
        "attributive": Counts(1, 2, 1),
        "attributive ACC": Counts(1, 1, 1),
        "attributive DAT": Counts(0, 1, 0),
    }


def test_bunsetsu_counts_for_event_nouns_alone():
    links = {"ACC": "d"}
    assert counted("predicate", links, links) == {}
    assert counted("event_noun", links, links) == dict.fromkeys(
        ["all", "bunsetsu", "bunsetsu ACC"], Counts(1, 1, 1)
    )


def test_an_unmarked_case_is_not_an_empty_one():
    assert counted("predicate", {"NOM": ""}, {"NOM": "a", "ACC": "a"})["all"] == Counts(0, 1, 0)


def test_misuse_is_explained():
    raw = example("predicate", {}, {})
    del raw.reference.user_data[GIVEN_SYNTAX]
    with pytest.raises(ValueError, match="GoldSentences"):
        make_word_scorer("predicate")([raw])
    with pytest.raises(ValueError, match="predicate or event_noun"):
        make_word_scorer("verb")
