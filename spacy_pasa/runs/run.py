"""One run of `spacy-pasa analyze`, from items to a destination."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple
from zlib import crc32

from tqdm import tqdm

from ..inputs.items import Item, Problem
from ..outputs.formats import Format
from .analyzer import BATCH_CHARACTERS, analyze, batched
from .destinations import Destination, Progress
from .workers import ordered_map

_PEEK = 4  # tasks


class Task(NamedTuple):
    items: list[Item | Problem]
    before: int  # how many records precede them
    checksum: int  # of all records up to their end


class Result(NamedTuple):
    data: bytes
    problems: list[Problem]
    records: int
    checksum: int


@dataclass(frozen=True, kw_only=True)
class Job:
    """What is done to each batch, in whichever process."""

    format: Format
    pretrained: str
    components: tuple[str, ...]

    def __call__(self, task: Task) -> Result:
        ids = {i: item.id for i, item in enumerate(task.items) if isinstance(item, Item)}
        results = analyze(
            task.items,
            lambda doc, i: self.format.convert(doc, doc_id=ids[i], number=task.before + i + 1),
            pretrained=self.pretrained,
            components=self.components,
        )
        data = self.format.join([result for result in results if not isinstance(result, Problem)])
        problems = [result for result in results if isinstance(result, Problem)]
        return Result(data, problems, task.before + len(results), task.checksum)


def _checksum(items: Iterable[Item | Problem], checksum: int) -> int:
    for item in items:
        checksum = crc32(
            f"{item.id}\n{item.dct}\n{item.text}".encode() if isinstance(item, Item) else b"!", checksum
        )
    return checksum


def _reported(items: Iterable[Item | Problem]) -> Iterator[Item | Problem]:
    for item in items:
        if isinstance(item, Problem):
            tqdm.write(str(item), file=sys.stderr)
        yield item


def _tasks(items: Iterator[Item | Problem], start: Progress) -> Iterator[Task]:
    """The batches that are left, after a check that the records done are still the same."""
    before, checksum = start.records, _checksum(_reported(islice(items, start.records)), 0)
    if checksum != start.checksum:
        raise ValueError(
            "The input is not what it was when the run was cut off. Start again with --overwrite."
        )
    for batch in batched(items):
        checksum = _checksum(batch, checksum)
        yield Task(batch, before, checksum)
        before += len(batch)


def _is_small(head: list[Task]) -> bool:
    """Whether these first tasks are all, and sharing them out would save less than workers take to start."""
    sizes = sorted(sum(len(item.text) for item in task.items if isinstance(item, Item)) for task in head)
    return len(head) < _PEEK and sum(sizes[:-1]) < 3 * BATCH_CHARACTERS


def run(
    items: Iterator[Item | Problem],
    job: Job,
    destination: Destination,
    *,
    workers: int,
    advance: Callable[[int], object],
) -> Progress:
    """Write the results in input order, and report each bad record on standard error.

    `advance` is told how many more records are done.
    """
    progress = destination.start
    # Nothing is written before the first good record, so that a run that is all wrong leaves no result.
    begun = progress.records > progress.failed
    tasks = _tasks(items, progress)
    head = list(islice(tasks, _PEEK))
    with closing(ordered_map(job, chain(head, tasks), workers=1 if _is_small(head) else workers)) as results:
        for data, problems, records, checksum in results:
            for problem in problems:
                tqdm.write(str(problem), file=sys.stderr)
            advance(records - progress.records)
            progress = Progress(records, progress.failed + len(problems), checksum)
            if progress.records > progress.failed:
                destination.write(data if begun else job.format.header().encode() + data, progress)
                begun = True
    if not progress.records:
        destination.write(job.format.header().encode(), progress)
    if begun or not progress.records:
        destination.finish(job.format)
    return progress
