from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_pasa.corpora.knp import read_knp
from spacy_pasa.records import Argument, Frame
from spacy_pasa.scoring.arguments import ArgumentScorer
from spacy_pasa.scoring.cohesion import cohesion_counts
from spacy_pasa.scoring.counts import Counts
from spacy_pasa.scoring.grammar import score_grammar

FILES = sorted((Path(__file__).parents[2] / "assets/samples/knp").glob("*.knp"))
MARKET = next(path for path in FILES if path.stem == "market")  # 姉は市場で桃と梨を買って食べた。種は捨てた。


def argument(case, target, score=0.9, category="dep"):
    at, exophor = (None, target) if isinstance(target, str) else (target, None)
    return Argument(case, at, at, at, "", "", None, exophor, category, score, None, None)


def frame(at, *arguments):
    return Frame(at, at + 1, "", "", "predicate", "active", False, "asserted", arguments, None)


def test_slots_are_counted_by_case_and_category():
    scorer = ArgumentScorer()
    eat = frame(
        12, argument("NOM", 0), argument("ACC", 7, 0.8), argument("ACC", 5, 0.7), argument("ACC", 2, 0.6)
    )
    scorer.add(read_knp(MARKET)[1], [eat, frame(18, argument("NOM", "author"))])
    counts = scorer.counts["pasa"]
    assert counts["all"] == Counts(gold=6, said=3, right=2)
    assert counts["intra"] == Counts(gold=5, said=2, right=2)
    assert counts["INS"] == Counts(gold=1)
    assert (counts["inter"], counts["exophora"]) == (Counts(gold=1), Counts(said=1))
    assert counts["further"].to_dict()["p"] == 0.5
    assert counts["category"] == Counts(
        gold=2, said=2, right=1
    )  # 梨 depends on 買って: for 食べた it is omitted
    assert counts["detection"] == Counts(gold=3, said=2, right=2)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.sampled_from(FILES), st.data())
def test_counts_are_those_of_cohesion_tools(path, data):
    gold = read_knp(path)[1]
    sentences = {phrase.word[0]: phrase.sentence for phrase in gold.phrases}
    starts = list(sentences)
    frames = []
    for at in data.draw(st.lists(st.sampled_from(starts), unique=True)):
        # cohesion-tools drops arguments in later sentences, which no component proposes.
        near = [start for start in starts if start != at and sentences[start] <= sentences[at]]
        targets = st.sampled_from(["author", "person", *near])
        slots = data.draw(st.dictionaries(st.sampled_from(["NOM", "ACC", "DAT"]), targets))
        frames.append(frame(at, *(argument(*slot) for slot in slots.items())))
    scorer = ArgumentScorer()
    scorer.add(gold, frames)
    assert scorer.overall() == cohesion_counts([path], [frames])["everything"]


def test_grammar_counts_a_missed_frame_as_wrong():
    wanted = {"voice": "passive", "negated": False, "modality": "asserted", "phrases": ["赤い傘"]}
    record = {"text": "赤い傘が壊された。", "frames": [{"word": "壊さ", **wanted}]}
    found = replace(frame(4, replace(argument("NOM", 2), text="傘")), voice="passive")
    scores = score_grammar([(record, [found]), (record, [])])
    assert scores["voice, marked"] == {"n": 2, "accuracy": pytest.approx(0.5)}
    assert scores["phrases"] == {"n": 1, "accuracy": 0}
