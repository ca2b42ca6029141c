"""JSONL, and JSON with a list of records. Both go by either suffix."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile
from typing import IO, Any, NamedTuple

from .columns import missing, position, record_item
from .decoding import decode
from .items import Item, Problem, ReadOptions


class _Record(NamedTuple):
    place: str
    data: Any


def _by_line(lines: Iterable[tuple[int, str]], name: str) -> Iterator[_Record | Problem]:
    for number, line in lines:
        if line := line.strip().lstrip("\ufeff"):  # files joined with cat keep their byte-order marks
            try:
                yield _Record(f"{name}:{number}", json.loads(line, strict=False))
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", error)
                yield Problem(f"{name}:{number}", f"not JSON ({cause}). Write one object a line.")


def _records(text: IO[str], name: str) -> Iterable[_Record | Problem]:
    lines = dropwhile(lambda line: line[1].isspace(), enumerate(text, 1))
    number, first = next(lines, (1, ""))
    opening = "".join(first[:100].split())
    if opening not in ("[", "{", "[]") and not opening.startswith("[{"):
        return _by_line(chain([(number, first)], lines), name)
    try:
        data = json.loads("\n" * (number - 1) + first + text.read(), strict=False)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"not JSON ({error}).") from None
    return (_Record(f"{name}:{i}", one) for i, one in enumerate(data if type(data) is list else [data], 1))


def read_jsonl(stream: IO[bytes], name: str, options: ReadOptions) -> Iterator[Item | Problem]:
    """A record may lack its id or date, but a key that no record has is a slip."""
    unseen = {role: key for role, key in (("id", options.id_column), ("date", options.date_column)) if key}
    names: list[str] = []
    for record in _records(decode(stream, options.encoding), name):
        if isinstance(record, Problem):
            yield record
            continue
        if unseen and isinstance(record.data, dict):
            names = list(record.data)
            unseen = {role: key for role, key in unseen.items() if position(names, key) is None}
        yield record_item(record.place, record.data, options)
    if unseen and names:
        raise missing(*unseen.popitem(), names)
