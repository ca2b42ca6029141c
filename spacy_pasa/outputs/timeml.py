"""Write a Doc's events, times and links as TimeML 1.2."""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

from spacy.tokens import Doc

from ..extensions import TIME, get_dct, get_mentions, get_timeline, get_tlinks
from ..text.reading import read

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CLOCK = re.compile(r"[\dX]T")


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    element.text, element.tail = text, "\n"
    return element


def to_timeml(doc: Doc, *, doc_id: str) -> str:
    """One TimeML element. The text of its TEXT is the Doc's, with U+FFFD for what XML cannot hold."""
    text, dct = read(doc).text, get_dct(doc)
    root = Element("TimeML")
    root.text = root.tail = "\n"
    _add(root, "DOCID", doc_id)
    written = "XXXX-XX-XX" if dct is None else dct.isoformat()
    creation = {"tid": "t0", "type": "DATE", "value": written, "functionInDocument": "CREATION_TIME"}
    SubElement(_add(root, "DCT"), "TIMEX3", creation).text = written
    body = _add(root, "TEXT")

    entries = sorted(get_timeline(doc), key=lambda entry: entry.mention.start_char)
    instances, times, marked = {}, {}, []
    for i, entry in enumerate(entries, 1):
        instances[entry.mention.start_char] = f"ei{i}"
        marked.append((entry.mention, "EVENT", {"eid": f"e{i}", "class": "OCCURRENCE"}))
        frame = entry.frame
        instance = _add(
            root, "MAKEINSTANCE", eiid=f"ei{i}", eventID=f"e{i}", tense="NONE", aspect="NONE", pos="OTHER"
        )
        instance.set("polarity", "NEG" if frame and frame.negated else "POS")
        if frame and frame.modality != "asserted":
            instance.set("modality", frame.modality)
    for i, time in enumerate(get_mentions(doc, TIME), 1):
        times[time.start_char], value = f"t{i}", time.value or "XXXX-XX-XX"
        marked.append(
            (
                time,
                "TIMEX3",
                {"tid": f"t{i}", "type": "TIME" if _CLOCK.search(value) else "DATE", "value": value},
            )
        )

    marked.sort(key=lambda mark: mark[0].start_char)
    starts = [*(mention.start_char for mention, _, _ in marked), len(text)]
    body.text = text[: starts[0]]
    for (mention, tag, attributes), following in zip(marked, starts[1:], strict=True):
        element, end = SubElement(body, tag, attributes), min(mention.end_char, following)
        element.text, element.tail = text[mention.start_char : end], text[end:following]

    for i, link in enumerate(get_tlinks(doc), 1):
        source, target = instances[link.source_mention.start_char], link.target_mention
        element = _add(
            root, "TLINK", lid=f"l{i}", relType=link.relation, eventInstanceID=source, origin=link.category
        )
        if target is None or link.category == "E2T":
            element.set("relatedToTime", "t0" if target is None else times[target.start_char])
        else:
            element.set("relatedToEventInstance", instances[target.start_char])
    # A parser would read a bare carriage return as a line feed.
    return _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode")).replace("\r", "&#13;")
