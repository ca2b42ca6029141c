import hashlib
import subprocess
import tarfile

import pytest

from spacy_pasa.corpora import fetch
from spacy_pasa.corpora.sources import SOURCES


@pytest.fixture
def archives(tmp_path, monkeypatch):
    (tmp_path / "note.txt").write_text("text")
    with tarfile.open(path := tmp_path / "KWDLC.tar.xz", "w:xz") as tar:
        tar.add(tmp_path / "note.txt", "KWDLC/note.txt")
    monkeypatch.setitem(
        SOURCES, "KWDLC", SOURCES["KWDLC"]._replace(sha256=hashlib.sha256(path.read_bytes()).hexdigest())
    )
    return tmp_path


def test_a_verified_archive_is_unpacked(archives):
    fetch.fetch("KWDLC", archives / "assets", archives=archives)
    assert (archives / "assets/KWDLC/note.txt").read_text() == "text"


def test_a_damaged_archive_leaves_nothing_behind(archives):
    (archives / "KWDLC.tar.xz").write_bytes(b"cut short")
    with pytest.raises(ValueError, match="KWDLC.tar.xz is damaged"):
        fetch.fetch("KWDLC", archives / "assets", archives=archives)
    assert list((archives / "assets").iterdir()) == []


def test_the_pinned_commit_is_checked_out_and_not_the_latest(tmp_path):
    (repository := tmp_path / "corpus").mkdir()

    def git(*words):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", *words]
        return subprocess.run(
            command, cwd=repository, check=True, capture_output=True, text=True
        ).stdout.strip()

    git("init")
    for version in ("pinned", "later"):
        (repository / "data").write_text(version)
        git("add", "data")
        git("commit", "-m", version)
    folder = fetch.checkout(tmp_path, "corpus", git("rev-parse", "HEAD~"), host=tmp_path.as_uri())
    assert (folder / "data").read_text() == "pinned"
    with pytest.raises(ValueError, match="Cannot get corpus"):
        fetch.checkout(tmp_path, "corpus", "0" * 40, host=tmp_path.as_uri())
