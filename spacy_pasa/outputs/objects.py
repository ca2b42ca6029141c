"""A Doc's results as plain data: what JSONL and Arrow batches hold."""

import json
from typing import Any

from spacy.tokens import Doc

from ..extensions import EVENT, TIME, get_dct, get_frames, get_mentions, get_tlinks
from ..temporal.timeline import build_timeline
from ..text.reading import read


def to_dict(doc: Doc, *, doc_id: str) -> dict[str, Any]:
    frames, tlinks, events, dct = get_frames(doc), get_tlinks(doc), get_mentions(doc, EVENT), get_dct(doc)
    timeline = build_timeline(events, tlinks, frames, dct=dct)  # doc._.timeline would build all three again
    records: dict[str, tuple[Any, ...]] = {
        "frames": frames,
        "tlinks": tlinks,
        "events": events,
        "times": get_mentions(doc, TIME),
        "timeline": timeline,
    }
    head = {"id": doc_id, "text": read(doc).text, "dct": None if dct is None else dct.isoformat()}
    return head | {name: [record.to_dict() for record in found] for name, found in records.items()}


def to_jsonl(doc: Doc, *, doc_id: str) -> str:
    line = json.dumps(to_dict(doc, doc_id=doc_id), ensure_ascii=False)
    # JSON allows these in a string, but str.splitlines() and many editors end the line at them.
    return line.replace("\x85", r"\u0085").replace("\u2028", r"\u2028").replace("\u2029", r"\u2029") + "\n"
