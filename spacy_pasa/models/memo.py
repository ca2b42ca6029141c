"""Keep what was prepared from a training example, since spaCy hands over fresh copies at every step."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from spacy.tokens import Doc
from spacy.training import Example

from ..gold import Gold, get_gold, stored_gold

T = TypeVar("T")
_LIMIT = 50_000
_prepared: dict[Hashable, Any] = {}


def prepared(
    example: Example, kind: type[Gold], key: Hashable, prepare: Callable[[Doc, Gold], list[T]]
) -> list[T]:
    """`prepare(reference, gold)`, or nothing for an example without such gold. `key` is all else it depends on."""
    reference = example.reference
    memo_key = (key, reference.text, stored_gold(reference, kind))
    if (found := _prepared.get(memo_key)) is None:
        gold = get_gold(reference, kind)
        found = [] if gold is None else prepare(reference, gold)
        if len(_prepared) >= _LIMIT:
            _prepared.clear()
        _prepared[memo_key] = found
    return found
