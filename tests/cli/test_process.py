"""What only a real process shows: imports, workers, signals and pipes."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from spacy_pasa.runs.analyzer import BATCH_ITEMS

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

COMMAND = [sys.executable, "-m", "spacy_pasa", "analyze"]
N_BATCHES = 12  # more than are in flight at once
# Mostly empty documents, which fill batches at no cost. The padding makes the stream longer than its head.
LINES = [
    json.dumps({"id": i, "text": "" if i % 250 else f"犬が{i}回吠えた。", "padding": " " * 70}) + "\n"
    for i in range(N_BATCHES * BATCH_ITEMS)
]


@pytest.fixture
def start(command):
    """Start the command with pipes, as a shell would: in a process group of its own."""
    started = []

    def start(line):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(subprocess.Popen([*COMMAND, *line.split()], **pipes, process_group=0))
        return started[-1]

    yield start
    for process in started:
        process.kill()


def feed_until_begun(process):
    """Standard input stays open, so the run cannot end."""
    process.stdin.write("".join(LINES[:-1]).encode())
    process.stdin.flush()
    while not Path("out.jsonl.partial/journal").exists():
        assert process.poll() is None
        time.sleep(0.05)


def test_help_loads_neither_spacy_nor_torch():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True
    )
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "--resume" in result.stdout and "typer" in imported
    assert not imported & {"spacy", "torch"}


def test_two_workers_killed_and_resumed_give_the_serial_result(command, start):
    line = "--input-format jsonl -o out.jsonl"
    process = start(f"{line} -j 2")
    feed_until_begun(process)
    process.kill()
    process.stderr.read()  # ends once the orphaned workers, too, have gone
    assert not Path("out.jsonl").exists()
    assert command(f"analyze {line} -j 1 --resume", "".join(LINES)).exit_code == 0
    serial = command("analyze --input-format jsonl -f jsonl -j 1", "".join(LINES)).stdout
    assert Path("out.jsonl").read_text("utf-8").splitlines() == serial.splitlines()


def test_ctrl_c_ends_quietly_and_keeps_the_work(start):
    process = start("--input-format jsonl -o out.jsonl -j 2")
    feed_until_begun(process)
    os.killpg(process.pid, signal.SIGINT)
    assert (process.stderr.read().strip(), process.wait()) == (b"", 130)
    assert Path("out.jsonl.partial/journal").exists()


def test_a_closed_pipe_ends_quietly(start):
    process = start("")
    process.stdout.close()
    process.stdin.write("犬が走った。".encode())
    process.stdin.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)
