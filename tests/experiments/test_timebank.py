from pathlib import Path

import pytest
import srsly
from spacy.util import load_config

from spacy_pasa.corpora.timeml import read_timeml
from spacy_pasa.experiments.timebank.__main__ import Stage, main
from spacy_pasa.experiments.timebank.report import tables
from spacy_pasa.experiments.timebank.run import Run

ROOT = Path(__file__).parents[2]


@pytest.fixture
def folder(tmp_path, tiny_bert):
    """The sample corpus, and the real configs over a tiny encoder."""
    for split, name in (("train", "bridge"), ("dev", "bakery"), ("test", "storm")):
        read_timeml([ROOT / f"assets/samples/timeml/{name}.tml"]).to_disk(tmp_path / f"{split}.spacy")
    for path in ROOT.glob("configs/timebank_*.cfg"):
        config = load_config(path)
        config["components"]["tlink_classifier"]["model"] |= {"encoder": str(tiny_bert), "trained_layers": 1}
        config.to_disk(tmp_path / path.name, interpolate=False)
    return tmp_path


def test_a_branch_goes_on_as_an_unbroken_run(folder):
    whole, trunk = (Run(folder / "timebank_sec.cfg", corpus=folder, overrides={}) for _ in range(2))
    whole.train(freeze_after=2, until=3)
    trunk.train(freeze_after=None, until=1)
    branch = trunk.branch()
    branch.train(freeze_after=2, until=3)
    assert all(x.equal(whole.module.state_dict()[name]) for name, x in branch.module.state_dict().items())
    assert not trunk.module.linker.dct.equal(branch.module.linker.dct)


def test_runs_everything_once(folder, capsys):
    main(folder, folder / "out", seeds=1, configs=folder, plot=folder / "plot.png")
    assert len(list(folder.glob("out/*.json"))) == 5 + 1 + 1 + 3
    assert (folder / "out/tables.md").read_text().count("| Local-BERT | 1 |") == 3
    assert (folder / "plot.png").read_bytes().startswith(b"\x89PNG")
    capsys.readouterr()
    main(folder, folder / "out", seeds=1, configs=folder)
    assert "loss" not in capsys.readouterr().out
    config = folder / "timebank_multi.cfg"
    config.write_text(config.read_text().replace("dropout = 0.1", "dropout = 0.2"))
    with pytest.raises(ValueError, match="timebank_multi.cfg has changed"):
        main(folder, folder / "out", stage=[Stage.MULTI], seeds=1, configs=folder)


def test_k_is_chosen_on_dev_and_seeds_are_averaged(tmp_path):
    def scores(x):
        return dict.fromkeys(("E2D", "E2T", "E2E", "all"), {"accuracy": x, "f_without_vague": x / 2})

    for name, dev, test in (("k3.0", 0.5, 0.9), ("k4.0", 0.6, 0.4), ("k5.0", 0.6, 0.8), ("k4.1", 0.1, 0.6)):
        result = {
            "best_epoch": 1,
            "dev": scores(dev),
            "test": scores(test),
            "history": [{"dev": scores(dev)}],
        }
        srsly.write_json(tmp_path / f"sec-{name}.json", result)
    text = tables(tmp_path)
    assert "chosen: frozen after 4" in text
    assert "| SEC | 2 | 50.0 ± 14.1 |" in text and "| SEC | 2 | 25.0 ± 7.1 |" in text
