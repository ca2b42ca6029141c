"""Get the public corpora, from their pinned commits or from a folder of archives.

Weasel's own assets cannot pin a commit, and exit with 0 when a checksum fails.
"""

import hashlib
import shutil
import subprocess
import tarfile
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from .sources import SOURCES, Source


def checkout(scratch: Path, repository: str, commit: str, *, host: str = "https://github.com") -> Path:
    """The files of one commit. Git checks every object against the commit's hash."""
    folder = scratch / commit
    folder.mkdir()
    for command in (
        ["init"],
        ["fetch", "--depth=1", f"{host}/{repository}", commit],
        ["checkout", "--detach", commit],
    ):
        git = ["git", "-c", "core.autocrlf=false", command[0], "--quiet", *command[1:]]
        if (result := subprocess.run(git, cwd=folder, capture_output=True, text=True)).returncode:
            raise ValueError(
                f"Cannot get {repository} at {commit}: {result.stderr.strip()}\n"
                "Without a network, name a folder of archives with --vars.archives."
            )
    return folder


def unpack(archive: Path, source: Source, scratch: Path) -> None:
    if not archive.is_file():
        raise ValueError(f"{archive.parent} has no {archive.name}.")
    if hashlib.sha256(archive.read_bytes()).hexdigest() != source.sha256:
        raise ValueError(f"{archive} is damaged or another version: its SHA-256 is not {source.sha256}.")
    if archive.name.endswith(".tar.xz"):
        with tarfile.open(archive) as tar:
            tar.extractall(scratch, filter="data")
    else:
        shutil.copyfile(archive, scratch / archive.name)


def fetch(name: str, assets: Path, *, archives: Path | None) -> None:
    """Put one corpus under `assets`, whole or not at all. One that is there already stays."""
    source = SOURCES[name]
    target = assets / source.archive.removesuffix(".tar.xz")
    if target.exists():
        return
    assets.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=assets) as folder:
        scratch = Path(folder)
        if archives is None:
            source.lay_out(cache(partial(checkout, scratch)), scratch / target.name)
        else:
            unpack(archives / source.archive, source, scratch)
        (scratch / target.name).rename(target)


def main(assets: Path, names: list[str], archives: str = "") -> None:
    """Get the corpora NAMES into ASSETS."""
    for name in names:
        try:
            fetch(name, assets, archives=Path(archives) if archives else None)
        except ValueError as error:
            raise SystemExit(str(error)) from None
        print(f"{name}: ready")


if __name__ == "__main__":
    typer.run(main)
