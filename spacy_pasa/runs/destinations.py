"""Where a run's bytes go: to standard output, or to a file that appears only when it is whole."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from ..outputs.formats import Format


class Progress(NamedTuple):
    records: int = 0  # read so far, good or bad
    failed: int = 0
    checksum: int = 0  # of those records


class Destination:
    """Standard output. A file has the same methods, and can start from earlier progress."""

    start = Progress()

    def write(self, data: bytes, progress: Progress) -> None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()

    def finish(self, output_format: Format) -> None:
        sys.stdout.buffer.write(output_format.footer().encode())
        sys.stdout.buffer.flush()


def partial_folder(path: Path) -> Path:
    return path.with_name(f"{path.name}.partial")


class _File(Destination):
    """The journal is replaced after the data is on disk, so it never counts bytes that a kill could lose."""

    def __init__(self, path: Path, *, settings: str, resume: bool) -> None:
        self.path, self.settings, self.size = path, settings, 0
        self.data, self.journal = partial_folder(path) / "data", partial_folder(path) / "journal"
        if resume:
            saved = json.loads(self.journal.read_text(encoding="utf-8"))
            if saved["settings"] != settings:
                raise ValueError(
                    f"{path} was begun with other settings. Repeat those, or start again with --overwrite."
                )
            if not self.data.is_file() or self.data.stat().st_size < saved["size"]:
                raise ValueError(f"{self.data} is missing or cut short. Start again with --overwrite.")
            self.size, self.start = saved["size"], Progress(*saved["progress"])
        else:
            self.journal.unlink(missing_ok=True)

    def _append(self, data: bytes) -> None:
        with self.data.open("ab") as file:
            file.truncate(self.size)  # a killed run may have written more than its journal tells
            self.size += file.write(data)
            file.flush()
            os.fsync(file.fileno())

    def write(self, data: bytes, progress: Progress) -> None:
        self._append(data)
        draft = self.journal.with_name("draft")
        draft.write_text(json.dumps({"settings": self.settings, "size": self.size, "progress": progress}))
        draft.replace(self.journal)

    def finish(self, output_format: Format) -> None:
        self._append(output_format.footer().encode())
        output_format.finish(self.data).replace(self.path)
        self.journal.unlink()


def check_free(path: Path, *, overwrite: bool) -> None:
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} is a folder or a device. Name a file to write.")
    if path.exists() and not overwrite:
        raise ValueError(f"{path} exists. Choose another name, or replace it with --overwrite.")


@contextmanager
def open_file(path: Path, *, settings: str, overwrite: bool, resume: bool) -> Iterator[Destination]:
    """Work in the folder PATH.partial, which stays only while it holds something to resume."""
    folder = partial_folder(path)
    journal = folder / "journal"
    check_free(path, overwrite=overwrite or (resume and journal.exists()))
    if folder.exists() and not {entry.name for entry in folder.iterdir()} <= {
        "data",
        "journal",
        "draft",
        "finished",
        "lock",
    }:
        raise ValueError(
            f"{folder} holds other files, and is needed to work in. Move it, or choose another name."
        )
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise ValueError(f"Another run is writing {path}.") from None
    try:
        if journal.exists() and not (resume or overwrite):
            raise ValueError(
                f"A run to {path} was cut off. Go on with --resume, or start again with --overwrite."
            )
        yield _File(path, settings=settings, resume=resume and journal.exists())
    finally:
        lock.release()
        if not journal.exists():
            shutil.rmtree(folder)
