import json
from pathlib import Path

import spacy
from spacy.cli.evaluate import evaluate
from spacy.cli.package import package

from spacy_pasa.experiments import smoke

ROOT = Path(__file__).parents[2]


def test_the_bundled_models_configs_train_evaluate_and_package(tmp_path):
    smoke.main(tmp_path, ROOT / "configs", ROOT / "assets/samples", only="f*")
    assert all(spacy.load(path).pipe_names for path in tmp_path.glob("*/model-last"))
    assert len(list(tmp_path.glob("*/model-last"))) == 6

    tuned = tmp_path / "fine_tune_arguments/model-last"
    assert evaluate(str(tuned), tmp_path / "arguments.spacy")["pasa_f"] > 0.7
    package(tuned, tmp_path, name="tuned", version="1.0.0", create_sdist=False)
    requirements = json.loads((tmp_path / "ja_tuned-1.0.0/meta.json").read_text())["requirements"]
    assert any(line.startswith("spacy-pasa") or line.startswith("spacy_pasa") for line in requirements)
