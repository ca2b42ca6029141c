"""Training, sharing, freezing and saving."""

import pickle
import shutil
import subprocess
import sys

import pytest
import spacy
from spacy.util import fix_random_seed

import spacy_pasa
from spacy_pasa.gold import ArgumentGold, GoldFrame, Slot, set_gold
from spacy_pasa.models.pointer import Pointer
from spacy_pasa.pipeline.tlinks import make_freeze_encoder
from spacy_pasa.pipeline.weights import Weights

TEXT = "市は昨日、橋の修理を発表した。"
PAIR = spacy_pasa.COMPONENTS[:2]
SMALL = {"width": 32, "unit_depth": 1, "word_dropout": 0.0, "pair_width": 32}
POINTER = {"@architectures": "spacy_pasa.Pointer.v1", **SMALL}
SEC = {"@architectures": "spacy_pasa.SEC.v1", "link_width": 32, **SMALL}


def fresh(names, model, **settings):
    fix_random_seed(0)
    nlp = spacy.blank("ja")
    for name in names:
        nlp.add_pipe(name, config={"pretrained": None, "model": model, **settings})
    return nlp


def train(nlp, examples, steps, **options):
    optimizer = nlp.initialize(lambda: examples)
    optimizer.learn_rate = 0.01
    return [nlp.update(examples, sgd=optimizer, **options) for _ in range(steps)]


def digest(nlp, name):
    return Weights.of(nlp.get_pipe(name).model).meta["digest"]


def test_arguments_overfit_and_reload(argument_examples, results, tmp_path):
    nlp = fresh(PAIR, POINTER)
    losses = train(nlp, argument_examples, 120)
    assert all(losses[-1][name] < losses[0][name] / 10 for name in PAIR)
    scores = nlp.evaluate(argument_examples)
    assert scores["pasa_f"] == scores["enasa_f"] == 1
    nlp.to_disk(tmp_path)
    text = argument_examples[0].text
    assert results(spacy.load(tmp_path)(text)) == results(nlp(text))
    assert results(spacy_pasa.load(tmp_path, components=PAIR)(text)) == results(nlp(text))


@pytest.mark.parametrize("settings", [{}, {"chain": False, "pair_width": 0}])
def test_tlinks_overfit_and_reload(tlink_examples, results, tmp_path, settings):
    nlp = fresh(["tlink_classifier"], SEC | settings)
    train(nlp, tlink_examples, 100)
    scores = nlp.evaluate(tlink_examples)
    assert scores["tlink_acc"] > (0.85 if settings else 0.97) and scores["tlink_event_f"] == 1
    nlp.to_disk(tmp_path)
    text = tlink_examples[0].text
    assert results(spacy.load(tmp_path)(text)) == results(nlp(text))


def test_the_encoder_freezes_after_its_epochs(tlink_examples):
    nlp = fresh(["tlink_classifier"], SEC)
    optimizer, freeze = nlp.initialize(lambda: tlink_examples), make_freeze_encoder(1)
    network = nlp.get_pipe("tlink_classifier").model.shims[0]._model
    moved = []
    for epoch in range(2):
        before = network.encoder.table.clone(), network.linker.dct.clone()
        freeze(nlp, {"epoch": epoch})
        nlp.update(tlink_examples, sgd=optimizer)
        moved.append((not before[0].equal(network.encoder.table), not before[1].equal(network.linker.dct)))
    assert moved == [(True, True), (False, True)]


def test_unmarked_is_unknown_and_labels_come_from_the_data(argument_examples):
    example = argument_examples[0]
    set_gold(example.reference, ArgumentGold([GoldFrame((12, 14), "predicate", {"ARG0": Slot([(0, 1)])})]))
    nlp = fresh(PAIR, POINTER)
    train(nlp, [example], 30)
    assert nlp.get_pipe("pasa_labeler").labels == ("ARG0",)
    assert nlp.evaluate([example])["pasa_f"] == 1
    set_gold(example.reference, ArgumentGold([]))
    nlp.get_pipe("pasa_labeler").update([example])
    assert all(
        p.grad is None or not p.grad.any()
        for p in nlp.get_pipe("pasa_labeler").model.shims[0]._model.parameters()
    )
    set_gold(example.reference, ArgumentGold([GoldFrame((12, 14), "predicate", {"NOM": Slot()})]))
    with pytest.raises(ValueError, match="case 'NOM'"):
        nlp.update([example])


def test_the_shared_network_runs_once_a_doc_and_once_a_batch(argument_examples, monkeypatch):
    calls = []
    for name in ("predict", "loss"):
        real = getattr(Pointer, name)
        monkeypatch.setattr(
            Pointer, name, lambda *args, name=name, real=real: calls.append(name) or real(*args)
        )
    nlp = fresh(PAIR, POINTER)
    train(nlp, argument_examples, 2)
    nlp(TEXT)
    list(nlp.pipe([TEXT, TEXT]))
    assert calls == ["loss", "loss", "predict", "predict"]


def test_a_config_can_keep_the_networks_apart(argument_examples, tmp_path):
    nlp = fresh(PAIR, POINTER, shared=False)
    train(nlp, argument_examples, 1)
    nlp.to_disk(tmp_path)
    assert len({digest(spacy.load(tmp_path), name) for name in PAIR}) == 2


def test_fine_tuning_starts_from_the_bundle_and_spares_a_frozen_component(argument_examples, blank, tmp_path):
    bundled = digest(blank, "pasa_labeler")
    nlp = spacy_pasa.load(components=PAIR)
    train(nlp, argument_examples, 0)
    assert digest(nlp, "pasa_labeler") == bundled
    train(nlp, argument_examples, 1, exclude=["pasa_labeler"])
    nlp.to_disk(tmp_path)
    saved = spacy.load(tmp_path)
    assert (
        digest(saved, "pasa_labeler")
        == bundled
        != digest(saved, "enasa_labeler")
        == digest(nlp, "enasa_labeler")
    )


def test_fine_tuning_both_keeps_one_network(argument_examples, blank):
    nlp = spacy_pasa.load(components=PAIR)
    train(nlp, argument_examples, 2)
    assert nlp.get_pipe(PAIR[0]).model is nlp.get_pipe(PAIR[1]).model
    assert digest(nlp, PAIR[0]) != digest(blank, PAIR[0])


@pytest.fixture(scope="module")
def saved(blank, tmp_path_factory):
    blank.to_disk(path := tmp_path_factory.mktemp("pipeline"))
    return path


def test_shared_weights_are_saved_and_loaded_once(saved):
    assert sorted(path.parent.name for path in saved.rglob("*.safetensors")) == [
        "pasa_labeler",
        "tlink_classifier",
    ]
    nlp = spacy.load(saved)
    assert nlp.get_pipe(PAIR[0]).model is nlp.get_pipe(PAIR[1]).model


def test_either_component_can_be_excluded_or_sourced_alone(saved, tmp_path):
    wanted = repr(spacy_pasa.load(components=["enasa_labeler"])(TEXT)._.frames)
    assert repr(spacy.load(saved, exclude=["pasa_labeler"])(TEXT)._.frames) == wanted != "()"
    nlp = spacy.blank("ja")
    nlp.add_pipe("enasa_labeler", source=spacy.load(saved))
    nlp.to_disk(tmp_path)
    assert repr(spacy.load(tmp_path)(TEXT)._.frames) == wanted


def test_a_saved_pipeline_needs_neither_its_first_weights_nor_an_import(saved, blank, tmp_path):
    shutil.copytree(saved, tmp_path / "first")
    spacy_pasa.load(tmp_path / "first").to_disk(tmp_path / "second")
    shutil.rmtree(tmp_path / "first")
    script = f"import spacy; print(ascii(spacy.load('second')({TEXT!r})._.frames))"
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True, text=True
    )
    assert run.stdout.strip() == ascii(blank(TEXT)._.frames)


def test_bytes_and_pickle(loaded, results):
    for copy in (spacy_pasa.load().from_bytes(loaded.to_bytes()), pickle.loads(pickle.dumps(loaded))):
        assert results(copy(TEXT)) == results(loaded(TEXT))
        assert copy.get_pipe(PAIR[0]).model is copy.get_pipe(PAIR[1]).model


def test_a_threshold_is_the_least_score_reported():
    def scores(threshold):
        nlp = spacy.blank("ja")
        nlp.add_pipe("pasa_labeler", config={"threshold": threshold})
        return [
            argument.score
            for frame in nlp(TEXT + "すぐに始めるらしい。")._.frames
            for argument in frame.arguments
        ]

    assert scores(0.9) == [score for score in scores(0) if score >= 0.9] != scores(0)


@pytest.mark.parametrize(
    "config, message",
    [
        ({"model": POINTER}, "names both the weights"),
        ({"pretrained": "fsat"}, "no weights for pretrained='fsat'"),
        ({"pretrained": None}, "train it first"),
        ({"pretrained": None, "model": SEC}, "no architecture for pasa_labeler"),
        ({"threshold": 50}, "from 0 to 1"),
    ],
)
def test_bad_settings_are_explained(config, message):
    nlp = spacy.blank("ja")
    with pytest.raises(ValueError, match=message):
        nlp.add_pipe("pasa_labeler", config=config)
        nlp(TEXT)


def test_damaged_weights_and_missing_gold_are_explained(saved, tlink_examples, tmp_path):
    shutil.copytree(saved, tmp_path / "copy")
    (tmp_path / "copy/pasa_labeler/model.safetensors").write_bytes(b"cut short")
    with pytest.raises(ValueError, match="damaged"):
        spacy.load(tmp_path / "copy")
    with pytest.raises(ValueError, match="No training Doc carries ArgumentGold"):
        fresh(PAIR, POINTER).initialize(lambda: tlink_examples)


@pytest.fixture
def apart(argument_examples, tmp_path):
    """A pipeline whose event-noun network alone was fine-tuned, saved over one that shared its weights."""
    nlp = spacy_pasa.load(components=PAIR[::-1])
    nlp.to_disk(tmp_path / "apart")
    train(nlp, argument_examples, 1, exclude=["pasa_labeler"])
    nlp.to_disk(tmp_path / "apart")
    return tmp_path / "apart"


def test_a_component_gets_the_weights_that_it_names(apart, blank):
    nlp = spacy.load(apart, exclude=["pasa_labeler"])
    nlp.add_pipe("pasa_labeler")
    nlp.add_pipe("pasa_labeler", name="renamed", config={"pretrained": str(apart)})
    assert digest(nlp, "pasa_labeler") == digest(nlp, "renamed") == digest(blank, "pasa_labeler")
    assert digest(nlp, "enasa_labeler") != digest(blank, "pasa_labeler")
    assert digest(spacy_pasa.load(apart), "tlink_classifier") == digest(blank, "tlink_classifier")


def test_a_pipeline_with_a_tok2vec_loads_without_its_first_weights(apart, tmp_path):
    nlp = spacy.blank("ja")
    nlp.add_pipe("tok2vec")
    nlp.initialize()
    nlp.add_pipe("pasa_labeler", config={"pretrained": str(apart)})
    nlp.to_disk(tmp_path / "host")
    shutil.rmtree(apart)
    assert spacy.load(tmp_path / "host")(TEXT)._.frames
