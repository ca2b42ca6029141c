"""The columns of each kind of table, with their types."""

from ..arguments.active import AFFECTED, CAUSER
from ..records import CASES

_DOC = {"id": str, "dct": str}
_MARKS = {"voice": str, "negated": bool, "modality": str}
_FRAME = {"predicate": str, "lemma": str, "kind": str, **_MARKS, "time_value": str}
_PLACE = {"predicate_start": int, "predicate_end": int, "sentence": str}
ROLES = (*CASES, CAUSER, AFFECTED, "other")
LINK_END = {
    "": str,
    "_lemma": str,
    "_negated": bool,
    "_modality": str,
    "_time_value": str,
    "_start": int,
    "_end": int,
}
COLUMNS: dict[str, dict[str, type]] = {
    "arguments": _DOC
    | _FRAME
    | {
        "case": str,
        "argument": str,
        "core": str,
        "particle": str,
        "exophor": str,
        "category": str,
        "score": float,
    }
    | {"argument_start": int, "argument_end": int}
    | _PLACE,
    "frames": _DOC | _FRAME | dict.fromkeys(ROLES, str) | {"timeline_position": int} | _PLACE,
    "links": _DOC
    | {"relation": str, "category": str, "score": float}
    | {end + name: kind for end in ("source", "target") for name, kind in LINK_END.items()}
    | {"sentence": str},
}
