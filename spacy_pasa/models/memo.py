"""Keep what was prepared from a training example, since spaCy hands over fresh copies at every step."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from spacy.tokens import Doc
from spacy.training import Example

from ..gold import Gold, every_gold, stored_gold

T = TypeVar("T")
_LIMIT = 100_000
_prepared: dict[Hashable, Any] = {}


def remembered(key: Hashable, make: Callable[[], list[T]]) -> list[T]:
    if (found := _prepared.get(key)) is None:
        if len(_prepared) >= _LIMIT:
            _prepared.clear()
        found = _prepared[key] = make()
    return found


def prepared(
    example: Example, kind: type[Gold], key: Hashable, prepare: Callable[[Doc, Gold], list[T]]
) -> list[T]:
    """`prepare(reference, gold)`, or nothing for an example without such gold. `key` is all else it depends on."""
    reference = example.reference
    if (stored := stored_gold(reference, kind)) is None:
        return []
    return remembered(
        (key, reference.text, stored),
        lambda: prepare(reference, next(every_gold([reference], kind))),
    )
