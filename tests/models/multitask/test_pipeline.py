"""The architecture behind the two components: trained, saved, combined, and run on raw text."""

import pickle
from pathlib import Path

import pytest
import spacy
import torch
from spacy.cli.train import train
from spacy.training import Example
from spacy.util import fix_random_seed, load_config, load_model_from_config

from spacy_pasa.corpora.gold_sentences import make_gold_sentences
from spacy_pasa.corpora.ntc import convert
from spacy_pasa.gold import ArgumentGold, GoldFrame, Slot, set_gold
from spacy_pasa.models.multitask.mentions import find_mentions
from spacy_pasa.models.multitask.syntax import read_syntax
from spacy_pasa.pipeline.ensemble import ensemble
from spacy_pasa.text.reading import read

ROOT = Path(__file__).parents[3]
CONFIGS = ROOT / "configs/paper"
MODEL = "components.pasa_labeler.model"
TINY = {"vectors": None, "word_width": 8, "width": 24, "task_width": 24, "depth": 2, "task_depth": 1}
OVERRIDES = {f"{MODEL}.{key}": value for key, value in TINY.items()}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    convert(ROOT / "assets/samples/ntc/knp", folder)
    return folder / "train.spacy"


@pytest.fixture(scope="module")
def trained(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    settings = {"max_epochs": 0, "max_steps": 150, "eval_frequency": 150, "dropout": 0.0}
    overrides = {f"training.{key}": value for key, value in settings.items()}
    overrides |= {"paths.train": str(corpus), "paths.dev": str(corpus)}
    train(CONFIGS / "multi_all_dep.cfg", folder, overrides=OVERRIDES | overrides)
    return folder / "model-best"


@pytest.fixture(scope="module")
def ginza(trained):
    nlp = spacy.load("ja_ginza")
    for name in ("pasa_labeler", "enasa_labeler"):
        nlp.add_pipe(name, config={"pretrained": str(trained)})
    return nlp


def fresh(name, **overrides):
    return load_model_from_config(load_config(CONFIGS / f"{name}.cfg", OVERRIDES | overrides), auto_fill=True)


def links(doc):
    return {(frame.lemma, a.case, a.core): a.score for frame in doc._.frames for a in frame.arguments}


def first_sentence(nlp, corpus):
    return nlp(next(make_gold_sentences(corpus)(nlp)).predicted)


@pytest.mark.parametrize("path", sorted(CONFIGS.glob("*.cfg")), ids=lambda path: path.stem)
def test_configs_differ_in_their_switches_alone(path):
    config, full = load_config(path), load_config(CONFIGS / "multi_all_dep.cfg")
    switches = {f"multi_{x}": x in path.stem or "all" in path.stem for x in ("input", "rnn", "output")}
    full["components"]["pasa_labeler"]["model"] |= switches | {"dependencies": path.stem.endswith("_dep")}
    assert config == full


def test_overfits_and_reloads(trained, corpus):
    nlp = spacy.load(trained)
    scores = nlp.evaluate(list(make_gold_sentences(corpus)(nlp)))
    assert scores["pasa_f"] == 1
    assert scores["enasa_per_type"]["bunsetsu ACC"]["f"] == 1
    assert links(first_sentence(pickle.loads(pickle.dumps(nlp)), corpus)) == links(
        first_sentence(nlp, corpus)
    )


def test_raw_text_through_ginza(ginza):
    text = "技師が町に結果を報告した。"
    alone = links(ginza(text))
    assert alone.keys() == {("報告", "NOM", "技師"), ("報告", "DAT", "町"), ("報告", "ACC", "結果")}
    *empty, amid, _ = ginza.pipe(
        ["", " ", "\n", "2020.1 - 2021.3", text, "橋と道の修理が\n終わった。　" + text]
    )
    assert [doc._.frames for doc in empty] == [()] * 4
    assert links(amid) == pytest.approx(alone, abs=2e-3)


def test_syntax_and_mentions_from_ginza(ginza):
    doc = ginza("町は橋の点検について説明した。部屋は静かだ。兄は学生だ。雨が降っている。")
    reading = read(doc)
    syntax = read_syntax(doc, reading)
    assert syntax.heads == [3, 2, 3, -1, 5, -1, 7, -1, 9, -1]
    found = [(reading.words[i].surface, kind) for i, kind in find_mentions(reading.words, syntax)]
    assert found == [("点検", "event_noun"), *((x, "predicate") for x in ("説明", "静か", "学生", "降っ"))]


def test_given_mentions_replace_the_found_ones(ginza):
    doc = ginza.make_doc("町は橋の点検を始めた。")
    doc.spans["predicates"], doc.spans["event_nouns"] = [], [doc[2:3]]
    assert [(frame.lemma, frame.kind) for frame in ginza(doc)._.frames] == [("橋", "event_noun")]


def test_without_a_parse_it_names_the_component(trained):
    with pytest.raises(ValueError, match="GiNZA's `parser` and `bunsetu_recognizer`"):
        spacy.load(trained)("雨が降る。")


def test_learns_from_ginzas_parse_where_the_data_has_no_syntax(ginza):
    def example(slots):
        reference = ginza.make_doc("猫が寝た。")
        set_gold(reference, ArgumentGold([GoldFrame((2, 3), "predicate", slots)]))
        return Example(ginza(reference.text), reference)

    nlp, examples = fresh("single"), [example({"NOM": Slot([(0, 1)]), "ACC": Slot(), "DAT": Slot()})]
    with pytest.raises(ValueError, match="marks none of them"):
        nlp.initialize(lambda: [example({"AGENT": Slot()})])
    fix_random_seed(0)
    nlp.initialize(lambda: examples)
    losses = [nlp.update(examples)["pasa_labeler"] for _ in range(10)]
    assert losses[-1] < losses[0] / 2


def test_an_ensemble_averages_its_members(trained, corpus, tmp_path):
    other = spacy.load(trained)
    with torch.no_grad():
        for x in other.get_pipe("pasa_labeler").model.shims[0]._model.taggers[0].gated.parameters():
            x *= 0.7
    other.to_disk(tmp_path / "other")
    ensemble(tmp_path / "both", [trained, tmp_path / "other"])
    nlp = spacy.blank("ja")
    for name in ("pasa_labeler", "enasa_labeler"):
        nlp.add_pipe(name, config={"pretrained": str(tmp_path / "both")})
    nlp.to_disk(tmp_path / "saved")
    a, b, both = (
        links(first_sentence(x, corpus)) for x in (spacy.load(trained), other, spacy.load(tmp_path / "saved"))
    )
    key = ("始める", "NOM", "町")
    assert a[key] - b[key] > 0.01
    assert both[key] == pytest.approx((a[key] + b[key]) / 2, abs=2e-3)


def test_unlike_models_form_no_ensemble(trained, corpus, tmp_path):
    nlp = fresh("multi_all")
    nlp.initialize(lambda: make_gold_sentences(corpus)(nlp))
    nlp.to_disk(tmp_path / "other")
    with pytest.raises(ValueError, match="differ in dependencies"):
        ensemble(tmp_path / "both", [trained, tmp_path / "other"])
    with pytest.raises(ValueError, match="holds no argument model"):
        ensemble(tmp_path / "both", [tmp_path / "nothing"])
