"""Read the JSONL of `spacy-pasa analyze`, corrected in part, as training Docs.

What a record says is taken as true, and what it leaves out as unknown. See docs/training-data.md.
"""

import json
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..extensions import set_dct
from ..gold import Answer, ArgumentGold, GoldFrame, GoldLink, Range, Slot, TemporalGold, set_gold
from ..inputs.dates import read_date
from ..inputs.decoding import decode
from ..records import CASES, EXOPHORS
from ..text.reading import Reading, read
from ..text.tokenizer import Tokenizer
from .corrections import EditedArgument, EditedFrame, EditedLink, EditedMention, EditedRecord
from .locating import head_word, locate

_RELATIONS = ("BEFORE", "AFTER", "OVERLAP", "VAGUE")
_CASE_NAMES = {unicodedata.normalize("NFKC", name): case for case, name in CASES.items()}
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_EXOPHOR_NAMES = {text: name for name, text in EXOPHORS.items()}
_START = re.compile(r"[^\s\ufeff]")
_NEXT_RECORD = re.compile(r"\n(?=\{)|\Z")
_MOST_ERRORS = 30


@contextmanager
def _within(part: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{part}: {error}") from None


def _label(written: str, known: Collection[str], own: Collection[str]) -> str:
    if written in own:
        return written
    name = unicodedata.normalize("NFKC", written).strip().upper()
    name = _CASE_NAMES.get(name.translate(_KATAKANA), name)
    if name not in known:
        raise ValueError(f"{written!r} is none of {', '.join(known)}. For a label of your own, use --label.")
    return name


def _exophor(argument: EditedArgument) -> str | None:
    """Where `text` and `exophor` disagree, `category` still tells which of the two was edited."""
    named = _EXOPHOR_NAMES.get(unicodedata.normalize("NFKC", argument.text or ""))
    if named and argument.exophor not in (None, named):
        raise ValueError(
            f"the text {argument.text} and the exophor {argument.exophor!r} disagree. Remove one."
        )
    if named or (argument.text and argument.category == "exophora"):
        return named
    return argument.exophor


def _answer(reading: Reading, argument: EditedArgument, *, predicate: Range, shift: int) -> Answer:
    if exophor := _exophor(argument):
        return exophor
    start, end = locate(reading, argument, near=predicate[0], shift=shift)
    if (start, end) == (argument.start_char, argument.end_char) and argument.head_char in range(start, end):
        start, end = argument.head_char or 0, (argument.head_char or 0) + 1
    return head_word(reading, (start, end))


def _frame(reading: Reading, frame: EditedFrame, labels: Collection[str]) -> GoldFrame:
    chars = locate(reading, frame)
    word = head_word(reading, chars)
    if frame.kind in (None, "none"):
        return GoldFrame(word, None)
    shift = 0 if frame.start_char is None else chars[0] - frame.start_char
    slots: dict[str, Slot] = {}
    for i, argument in enumerate(frame.arguments):
        with _within(f"arguments[{i}]"):
            slot = slots.setdefault(_label(argument.case, CASES, labels), Slot())
            if (answer := _answer(reading, argument, predicate=chars, shift=shift)) == word:
                raise ValueError(
                    f"the argument {argument.text or reading.text[slice(*word)]!r} ends in its own predicate."
                )
            slot.arguments += [answer] * (answer not in slot.arguments)
            slot.coordinated = len(slot.arguments) > 1
    empty = [_label(case, CASES, labels) for case in frame.empty]
    if both := [case for case in empty if case in slots]:
        raise ValueError(f"{both[0]} is listed as empty, but has an argument. Remove one of the two.")
    return GoldFrame(
        word, frame.kind, {case: Slot() for case in (*empty, *(CASES if frame.complete else ()))} | slots
    )


def _arguments(
    reading: Reading, record: EditedRecord, *, everything: bool, labels: Collection[str]
) -> ArgumentGold | None:
    complete, frames = record.is_complete("frames"), []
    for i, frame in enumerate(record.frames):
        if everything or complete or frame.checked:
            with _within(f"frames[{i}]"):
                frames.append(
                    _frame(reading, frame.model_copy(update={"complete": frame.complete or complete}), labels)
                )
    return ArgumentGold(frames, complete) if frames or complete else None


def _mention(mention: EditedMention | str) -> EditedMention:
    return EditedMention(text=mention) if isinstance(mention, str) else mention


def _link(reading: Reading, link: EditedLink, times: Collection[Range], labels: Collection[str]) -> GoldLink:
    source, written = locate(reading, _mention(link.source)), None if link.target == "DCT" else link.target
    target = None if written is None else locate(reading, _mention(written))
    if target == source:
        raise ValueError("the link's source and target are the same words.")
    # A category that the target no longer fits is left over from before the edit.
    if target is None:
        category = "E2D"
    else:
        category = (
            "E2T" if target in times else link.category if link.category not in (None, "E2D") else "E2E"
        )
    return GoldLink(source, target, category, link.relation and _label(link.relation, _RELATIONS, labels))


def _temporal(
    reading: Reading, record: EditedRecord, *, everything: bool, labels: Collection[str]
) -> TemporalGold | None:
    complete = record.is_complete("mentions")
    listed: dict[str, dict[Range, EditedMention]] = {"events": {}, "times": {}}
    for key, found in listed.items():
        for i, mention in enumerate(map(_mention, getattr(record, key))):
            with _within(f"{key}[{i}]"):
                found[locate(reading, mention)] = mention
    events, times = (
        {chars for chars, m in found.items() if everything or complete or m.checked}
        for found in listed.values()
    )
    links = {}
    for i, edited in enumerate(record.tlinks):
        if everything or edited.checked:
            with _within(f"tlinks[{i}]"):
                link = _link(reading, edited, listed["times"], labels)
                ends = [(link.source, events, "events")]
                if link.target is not None:
                    ends.append(
                        (link.target, *((times, "times") if link.category == "E2T" else (events, "events")))
                    )
                for chars, mentions, key in ends:
                    if complete and chars not in mentions:
                        raise ValueError(
                            f"{reading.text[slice(*chars)]!r} is not among the complete {key}. "
                            "Add it, or remove the link."
                        )
                    mentions.add(chars)
                links[link.source, link.target, link.category] = link
    if not (events or times or complete):
        return None
    values = [listed["times"][chars].value if chars in listed["times"] else None for chars in sorted(times)]
    return TemporalGold(sorted(events), sorted(times), list(links.values()), complete, values=values)


def _doc(tokenizer: Tokenizer, data: Any, *, only_checked: bool, labels: Collection[str]) -> Doc | None:
    if not isinstance(data, dict):
        raise ValueError("expected an object. Write one record after another, without a list around them.")
    try:
        record = EditedRecord.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        path = "".join(
            f"[{key}]" if isinstance(key, int) else f".{key}"
            for key in first["loc"]
            if key != "EditedMention"
        )
        cause = "there is no such key" if first["type"] == "extra_forbidden" else first["msg"]
        raise ValueError(f"{path.lstrip('.')}: {cause}.") from None
    doc, everything = tokenizer(record.text), record.checked or not only_checked
    set_dct(doc, read_date(record.dct))
    golds = [
        make(read(doc), record, everything=everything, labels=labels) for make in (_arguments, _temporal)
    ]
    for gold in filter(None, golds):
        set_gold(doc, gold)
    return doc if any(golds) else None


def _records(text: str) -> Iterator[tuple[int, Any]]:
    """Each record or JSON error, with its line. A record may span lines, as after `jq .`."""
    decoder, at, counted, line = json.JSONDecoder(strict=False), 0, 0, 1
    while found := _START.search(text, at):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        try:
            data, at = decoder.raw_decode(text, counted)
            yield line, data
        except json.JSONDecodeError as error:
            at = next(_NEXT_RECORD.finditer(text, counted)).end()
            yield (error.lineno if error.pos < at - 1 else line), error


def read_jsonl(files: Iterable[Path], *, only_checked: bool = False, labels: Collection[str] = ()) -> DocBin:
    """A Doc for each record that marks anything. The error for wrong records names the line of each.

    `labels` are cases and relations of the user's own.
    """
    docs, tokenizer, errors = DocBin(attrs=["ORTH"], store_user_data=True), Tokenizer(Vocab()), []
    for path in files:
        with path.open("rb") as stream, _within(str(path)):
            text = decode(stream, None).read()
        for line, data in _records(text):
            try:
                if isinstance(data, json.JSONDecodeError):
                    raise ValueError(f"not JSON ({data.msg}, at column {data.colno}).")
                if (doc := _doc(tokenizer, data, only_checked=only_checked, labels=labels)) is not None:
                    docs.add(doc)
            except ValueError as error:
                errors.append(f"{path}, line {line}: {error}")
            if len(errors) == _MOST_ERRORS:
                raise ValueError("\n".join([*errors, "There may be more."]))
    if errors:
        raise ValueError("\n".join(errors))
    if not len(docs):
        raise ValueError(
            'Nothing is marked "checked": true.'
            if only_checked
            else "No record has frames, events, times or tlinks."
        )
    return docs
