"""Convert the Japanese temporal corpus in `assets/temporal` to training Docs.

Real text is labelled stand-off, so each of its records is joined here with the text from its source.
"""

import lzma
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import spacy
import srsly
import typer
from spacy.tokens import Doc, DocBin

from ..extensions import set_dct
from ..gold import GoldLink, TemporalGold, set_gold
from ..text.tokenizer import Tokenizer
from .knp import read_knp
from .kyoto import SPLITS

Record = dict[str, Any]
_RELATIONS = {"B": "BEFORE", "A": "AFTER", "O": "OVERLAP", "V": "VAGUE"}


def source_texts(assets: Path, name: str) -> dict[str, str]:
    """The documents of one of the unlabelled corpora, by id."""
    if name == "jawikinews":
        with lzma.open(assets / "jawikinews.tsv.xz", "rt", encoding="utf-8") as lines:
            return {fields[0]: fields[1].replace(" ", "") for fields in (line.split("\t") for line in lines)}
    with lzma.open(assets / f"{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
        return {record["id"]: record["text"] for record in map(srsly.json_loads, lines)}


@cache
def _source(assets: Path, name: str) -> Callable[[str], str]:
    """A function from a document's id to its whole text."""
    if name == "KWDLC":
        files = {path.stem: path for path in (assets / name).rglob("*.knp")}
        return lambda doc_id: read_knp(files[doc_id])[0]
    return source_texts(assets, name).__getitem__


def text_of(record: Record, assets: Path) -> str:
    if "text" in record:
        return record["text"]
    text = _source(assets, record["source"])(record["source_id"])[record["start"] : record["end"]]
    if crc32(text.encode()) != record["crc32"]:
        raise ValueError(
            f"{record['id']}: {record['source']} {record['source_id']} is not the text that was labelled."
        )
    return text


def labelled_links(labels: Record) -> dict[tuple, str]:
    """One pass's relations, by (source range, target range or None, category)."""
    events, times = ([tuple(mention[:2]) for mention in labels[key]] for key in ("events", "times"))
    links = {}
    for source, category, target, relation in labels["links"]:
        mentions = times if category == "E2T" else events
        if relation not in _RELATIONS:
            raise ValueError(f"the relation {relation!r} is none of {', '.join(_RELATIONS)}")
        if not 0 <= source < len(events) or not (category == "E2D" or 0 <= target < len(mentions)):
            raise ValueError(f"the {category} link from {source} to {target} names a missing mention")
        links[events[source], None if category == "E2D" else mentions[target], category] = _RELATIONS[
            relation
        ]
    return links


def gold_of(record: Record) -> TemporalGold:
    """The first pass's mentions and pairs. With a second pass, only the labels that both gave are kept."""
    first, last = record["passes"][0], record["passes"][-1]
    confirmed, values = labelled_links(last), {tuple(time[:2]): time[2] for time in last["times"]}
    return TemporalGold(
        events=[(start, end) for start, end in first["events"]],
        times=[(start, end) for start, end, _ in first["times"]],
        links=[
            GoldLink(key[0], key[1], key[2], relation if confirmed.get(key) == relation else None)
            for key, relation in labelled_links(first).items()
        ],
        complete=True,
        main_events=[tuple(first["events"][i]) for i in first["main"]],
        values=[value if values.get((start, end)) == value else None for start, end, value in first["times"]],
    )


def read_standoff(path: Path, assets: Path) -> list[Doc]:
    """The Docs of one JSONL file. `doc.user_data["origin"]` is "real" or "written"."""
    tokenizer, docs = Tokenizer(spacy.Vocab()), []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        try:
            record: Any = srsly.json_loads(line)
            doc = tokenizer(text_of(record, assets))
            set_gold(doc, gold_of(record))
            set_dct(doc, record.get("dct"))
        except (KeyError, ValueError) as error:
            raise ValueError(f"{path}, line {number}: {error}") from error
        doc.user_data["origin"] = "written" if "text" in record else "real"
        docs.append(doc)
    return docs


def main(assets: Path, output: Path) -> None:
    """Write OUTPUT/SPLIT.spacy from ASSETS/temporal and the source corpora in ASSETS."""
    output.mkdir(parents=True, exist_ok=True)
    for split in SPLITS:
        docs = read_standoff(assets / "temporal" / f"{split}.jsonl", assets)
        DocBin(attrs=["ORTH"], store_user_data=True, docs=docs).to_disk(output / f"{split}.spacy")
        print(f"{split}: {len(docs)} documents")


if __name__ == "__main__":
    typer.run(main)
