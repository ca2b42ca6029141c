import pytest
from typer.testing import CliRunner

from spacy_pasa.cli import app


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Run the command in this process, which loads the pipeline once, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda line, stdin=None: CliRunner().invoke(app, line.split(), input=stdin, catch_exceptions=False)
