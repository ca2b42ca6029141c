"""Read BCCWJ-TimeBank to training Docs, and split it into folds by document.

Written from public descriptions of the format, and never run on the corpus itself.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

import spacy
import typer
from spacy.tokens import Doc, DocBin

from ..text.tokenizer import Tokenizer
from .links import Row, Tally, check_label, gold_links
from .markup import Markup, read_markup, to_docbin

T = TypeVar("T")
N_FOLDS = 5
_TASKS = ("DCT", "T2E", "E2E", "MAT")
_RAW_LABELS = {
    "BEFORE": "before meets",
    "BEFORE-OR-OVERLAP": "overlaps starts",
    "OVERLAP": "equal during contains started-by finished-by includes is_included identity",
    "OVERLAP-OR-AFTER": "overlapped-by finishes",
    "AFTER": "after met-by",
    "VAGUE": "vague",
}
_MERGED = {raw: merged for merged, raws in _RAW_LABELS.items() for raw in raws.split()}


def _agreed(tlink: Mapping[str, str], *, four_labels: bool, place: str, tally: Tally) -> str | None:
    """The merged label, if all three annotators gave it."""
    labels = set()
    for key in ("relTypeA", "relTypeB", "relTypeC"):
        if key not in tlink:
            raise ValueError(f"{place} has no {key}. BCCWJ-TimeBank gives each link three labels.")
        if (raw := tlink[key].strip().lower()) not in _MERGED:
            tally.add("Unknown labels, read as VAGUE", f"{place}: {tlink[key]!r}")
        merged = _MERGED.get(raw, "VAGUE")
        labels.add("OVERLAP" if four_labels and "-OR-" in merged else merged)
    if len(labels) > 1:
        tally.add("Links left without a label, since the annotators disagree")
        return None
    return labels.pop()


def _rows(markup: Markup, *, four_labels: bool, tally: Tally) -> Iterator[Row]:
    for number, tlink in enumerate(markup.tlinks, 1):
        place, task = f"{markup.path}, TLINK {number}", tlink.get("task", "")
        check_label(task, _TASKS, place=place)
        source = tlink.get("timeID" if task in ("DCT", "T2E") else "eventInstanceID", "")
        relation = _agreed(tlink, four_labels=four_labels, place=place, tally=tally)
        target = tlink.get("relatedToEventInstance", "")
        yield Row(source, target, relation, place, "MAT" if task == "MAT" else "E2E")


def _docs(files: Iterable[Path], *, four_labels: bool) -> Iterator[Doc]:
    tokenizer, tally = Tokenizer(spacy.Vocab()), Tally()
    for path in files:
        markup = read_markup(path, body="sentence", indented=True)
        links = gold_links(markup, _rows(markup, four_labels=four_labels, tally=tally), tally)
        mains = {end for link in links if link.category == "MAT" for end in (link.source, link.target) if end}
        doc = tokenizer(markup.text)
        markup.annotate(
            doc, links, pairing="adjacent", main_events=sorted(mains) or None, sentences=markup.bodies
        )
        yield doc
    tally.tell()


def read_bccwj(files: Iterable[Path], *, four_labels: bool = False) -> DocBin:
    """A Doc for each XML file. `four_labels` folds the two -OR- labels into OVERLAP."""
    return to_docbin(_docs(files, four_labels=four_labels))


def folds(documents: Sequence[T]) -> Iterator[dict[str, list[T]]]:
    """Five splits. Each document is tested once, and every tenth of the others is held out as dev."""
    if len(documents) < N_FOLDS:
        raise ValueError(f"{N_FOLDS} folds need at least {N_FOLDS} documents, not {len(documents)}.")
    for fold in range(N_FOLDS):
        rest = [document for i, document in enumerate(documents) if i % N_FOLDS != fold]
        train = [document for i, document in enumerate(rest) if i % 10]
        yield {"train": train, "dev": rest[::10], "test": list(documents[fold::N_FOLDS])}


def main(corpus: Path, output: Path, four_labels: bool = False) -> None:
    """Write OUTPUT/foldN/SPLIT.spacy from the XML files under CORPUS."""
    docs = list(_docs(sorted(corpus.rglob("*.xml")), four_labels=four_labels))
    for number, splits in enumerate(folds(docs), 1):
        (folder := output / f"fold{number}").mkdir(parents=True, exist_ok=True)
        for split, own in splits.items():
            to_docbin(own).to_disk(folder / f"{split}.spacy")
        print(f"fold {number}:", ", ".join(f"{len(own)} {split}" for split, own in splits.items()))


if __name__ == "__main__":
    typer.run(main)
