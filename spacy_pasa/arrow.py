"""Analyse Arrow batches, as Spark's `mapInArrow` and its like hand them to a worker. See docs/clusters.md."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from . import COMPONENTS
from .inputs.columns import Columns
from .inputs.items import Item, Problem, ReadOptions, make_item
from .runs.analyzer import analyze, batched

_OFFSETS = {"start_char": pa.int32(), "end_char": pa.int32()}


def _strings(*names: str) -> dict[str, pa.DataType]:
    return dict.fromkeys(names, pa.string())


_ARGUMENT = pa.struct(
    _strings("case")
    | _OFFSETS
    | {"head_char": pa.int32()}
    | _strings("text", "core", "particle", "exophor", "category")
    | {"score": pa.float64()}
)
_FRAME = pa.struct(
    _OFFSETS
    | _strings("predicate", "lemma", "kind", "voice")
    | {"negated": pa.bool_(), "modality": pa.string(), "arguments": pa.list_(_ARGUMENT)}
)
_MENTION = pa.struct(_OFFSETS | _strings("text", "value"))
_TLINK = pa.struct(
    {"source": _MENTION, "target": _MENTION} | _strings("category", "relation") | {"score": pa.float64()}
)
_ENTRY = pa.struct(
    {"event": _MENTION, "frame": _FRAME, "time_value": pa.string(), "after": pa.list_(_MENTION)}
)

SCHEMA = pa.schema(
    _strings("id", "text", "dct")
    | {"frames": pa.list_(_FRAME), "tlinks": pa.list_(_TLINK), "events": pa.list_(_MENTION)}
    | {"times": pa.list_(_MENTION), "timeline": pa.list_(_ENTRY), "error": pa.string()}
)


def _items(batches: Iterable[pa.RecordBatch], options: ReadOptions) -> Iterator[Item | Problem]:
    """An item's place is its id, which is all that a row has to be found by."""
    for batch in batches:
        columns = Columns.find(batch.schema.names, options)
        texts, ids, dates = (
            [None] * len(batch) if i is None else batch.column(i).to_pylist() for i in columns
        )
        for text, doc_id, date in zip(texts, ids, dates, strict=True):
            yield make_item("" if doc_id is None else str(doc_id), text, date=date)


def _rows(
    items: list[Item | Problem], *, pretrained: str, components: tuple[str, ...]
) -> Iterator[dict[str, Any]]:
    from .outputs.objects import to_dict  # loads spaCy, which a driver that only needs SCHEMA can do without

    results = analyze(
        items, lambda doc, _: to_dict(doc, doc_id=""), pretrained=pretrained, components=components
    )
    for item, result in zip(items, results, strict=True):
        yield ({"error": result.cause} if isinstance(result, Problem) else result) | {
            "id": item.place or None
        }


def analyze_batches(
    batches: Iterable[pa.RecordBatch],
    *,
    text_column: str = "text",
    id_column: str | None = None,
    date_column: str | None = None,
    pretrained: str = "fast",
    components: Iterable[str] = COMPONENTS,
) -> Iterator[pa.RecordBatch]:
    """Batches of `SCHEMA`, with a row for each input row, in order. A process loads the weights once.

    The columns `id` and `dct` are used if they exist and no others are named. A row that cannot be
    analysed has only its `id` and an `error`.
    """
    options = ReadOptions(text_column=text_column, id_column=id_column, date_column=date_column)
    names = tuple(components)
    for items in batched(_items(batches, options)):
        yield pa.RecordBatch.from_pylist(
            list(_rows(items, pretrained=str(pretrained), components=names)), SCHEMA
        )
