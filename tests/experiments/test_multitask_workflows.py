"""Both workflows from files to tables, on samples written for the tests and with tiny networks."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import spacy
import srsly
from spacy.training import Corpus
from spacy.util import load_config

from spacy_pasa.corpora.kyoto import CORPORA, convert_files
from spacy_pasa.experiments import kyoto, ntc
from spacy_pasa.experiments.multitask.tables import findings_table, paper_tables

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "assets/samples"


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    nlp = spacy.blank("xx")
    nlp.vocab.set_vector("町", np.ones(6, dtype="f"))
    nlp.to_disk(folder / "vectors")
    for path in (ROOT / "configs/paper").glob("*.cfg"):
        config = load_config(path)
        config["components"]["pasa_labeler"]["model"] |= dict.fromkeys(
            ["word_width", "width", "task_width"], 6
        )
        config.to_disk(folder / path.name, interpolate=False)
    return {"configs": folder, "vectors": str(folder / "vectors"), "width": 4, "jobs": 1}


def titles(output):
    lines = (output / "tables.md").read_text("utf-8").splitlines()
    return [line.split("|")[1].strip() for line in lines if line.startswith("|")]


def test_ntc_tables_and_resuming(tiny, tmp_path, capsys):
    tree = SAMPLES / "ntc/ipa"
    ntc.main(tree, tmp_path, seeds=2, epochs=1, **tiny)
    tables, found = (tmp_path / "tables.md").read_text("utf-8"), titles(tmp_path)
    assert capsys.readouterr().out.count("dev F1") == 8 * 2
    assert [found.count(x) for x in ("Single", "Multi-RNN+DEP (ens. of 2)", "Multi-ALL+DEP")] == [2, 2, 3]

    (tmp_path / "runs/multi_rnn-epochs1-width4-seed1/result.json").unlink()
    ntc.main(tree, tmp_path, seeds=2, epochs=1, **tiny)
    assert capsys.readouterr().out.count("dev F1") == 1
    assert (tmp_path / "tables.md").read_text("utf-8") == tables
    with pytest.raises(ValueError, match="another output folder"):
        ntc.main(SAMPLES / "ntc/knp", tmp_path, **tiny)


def test_kyoto_comparison(tiny, tmp_path):
    files = sorted(SAMPLES.glob("knp/*.knp"))
    for name, own in (("kwdlc", files[0]), ("wac", files[1])):
        root = tmp_path / CORPORA[name].folder
        for ids in CORPORA[name].ids:
            (root / ids).parent.mkdir(parents=True, exist_ok=True)
            (root / ids).write_text(own.stem)
        shutil.copy(own, root)
    convert_files(files[:1], tmp_path / "train.spacy")
    nlp = spacy.blank("ja")
    model = {"@architectures": "spacy_pasa.Pointer.v1", "width": 16}
    nlp.add_pipe("pasa_labeler", config={"pretrained": None, "model": model})
    nlp.initialize(lambda: Corpus(tmp_path / "train.spacy")(nlp))
    nlp.to_disk(pointer := tmp_path / "pointer")

    output = tmp_path / "out"
    kyoto.main(tmp_path, output, seeds=1, members=2, epochs=1, hours=1e-9, pretrained=str(pointer), **tiny)
    found = titles(output)
    assert "Multi-ALL+DEP (paper's widths, epochs: 1)" in found  # its time ran out
    assert "Multi-ALL (ens. of 2) over Multi-ALL" in found
    assert found[-2:] == ["GiNZA and Multi-ALL+DEP", f"`{pointer}`"]
    assert srsly.read_json(next(output.glob("runs/*/raw_text.json"))).keys() == {"pasa", "enasa", "speed"}


def seeds(*scores):
    return [{task: {"all": {"f": x}, "dep NOM": {"f": x / 2}} for task in ("pasa", "enasa")} for x in scores]


def test_means_deviations_and_verdicts():
    rows = {
        "Single": seeds(0.50, 0.51, 0.52),
        "Multi-RNN": seeds(0.51, 0.52, 0.53),
        "Multi-ALL": seeds(0.60, 0.61, 0.62),
        "Multi-ALL+DEP": seeds(0.50, 0.51, 0.52),
        "Multi-ALL (ens. of 5)": seeds(0.64),
        "Multi-ALL+DEP (ens. of 5)": seeds(0.52),
    }
    assert "| Single | 51.00 | ±1.00 | - | 25.50 | - |" in paper_tables(rows)[1]
    assert [line.split(" | ", 3)[3] for line in findings_table(rows, members=5).splitlines()[2:]] == [
        "+10.00 | 0.82 | holds |",
        "+1.00 | 0.82 | within noise |",
        "+10.00 | 0.82 | holds |",
        "-10.00 | 0.82 | reversed |",
        "+1.00 | 1.15 | within noise |",
        "+3.00 | 1.15 | holds |",
    ]
