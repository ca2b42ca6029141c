"""Label unlabelled text with trained weights, for a smaller model to learn from."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Literal

import typer
from filelock import FileLock, Timeout
from spacy.language import Language
from spacy.tokens import Doc, DocBin

import spacy_pasa

from ..corpora.unlabelled import passages
from ..gold import GoldLink, TemporalGold, set_gold
from ..models.base import module_of
from ..models.pointer import roles_of
from ..models.pointer.teaching import teach
from ..pipeline.weights import find, read_meta
from ..temporal.pairing import DCT

_PART = 500  # passages in a file
_LEAST_SCORE = 0.5  # below it, a link's label stays unknown


def _teach_links(teacher: Language, docs: Sequence[Doc]) -> None:
    for doc, analysis in zip(docs, teacher.pipeline[0][1].predict(docs), strict=True):  # type: ignore[attr-defined]
        ranges = [*analysis.events, *analysis.times]
        links = [
            GoldLink(
                ranges[a], None if b == DCT else ranges[b], category, name if score >= _LEAST_SCORE else None
            )
            for (a, b, category), name, score in analysis.links
        ]
        set_gold(doc, TemporalGold(analysis.events, analysis.times, links, complete=True))


def label(teacher: Language, texts: Sequence[str]) -> DocBin:
    """Training Docs from a pipeline of one component."""
    docs = [teacher.make_doc(text) for text in texts]
    name, component = teacher.pipeline[0]
    if name == "tlink_classifier":
        _teach_links(teacher, docs)
    else:
        model = component.model  # type: ignore[attr-defined]
        teach(module_of(model), roles_of(model.attrs["spec"]), docs)
    return DocBin(attrs=["ORTH"], store_user_data=True, docs=docs)


def _claim(output: Path, digest: str) -> None:
    output.mkdir(parents=True, exist_ok=True)
    with FileLock(output / "source.lock"):
        if not (stamp := output / "source.txt").exists():
            stamp.write_text(digest)
        elif stamp.read_text() != digest:
            raise ValueError(
                f"{output} holds the labels of another teacher, or of other texts. Delete it first."
            )


def main(
    task: Literal["arguments", "tlinks"],
    teacher: str,
    output: Path,
    real: int = 25_000,
    assets: Path = Path("assets"),
    corpus: Path = Path("corpus"),
) -> None:
    """Write the project's own writing to OUTPUT/written, and so many REAL passages to OUTPUT/real.

    It resumes, and several of these commands can share the work.
    """
    nlp = spacy_pasa.load(teacher, components=["tlink_classifier" if task == "tlinks" else "pasa_labeler"])
    found = passages(assets, corpus)
    source = [
        read_meta(folder)["digest"] if (folder := find(teacher, task=task)) else "",
        *chain(*found.values()),
    ]
    _claim(output, hashlib.sha256("\n".join(source).encode()).hexdigest())
    for origin, texts in (("written", found["written"]), ("real", found["real"][:real])):
        (output / origin).mkdir(parents=True, exist_ok=True)
        for at in range(0, len(texts), _PART):
            path = output / origin / f"{at:06}.spacy"
            with suppress(Timeout), FileLock(path.with_suffix(".lock"), timeout=0):
                if not path.exists():
                    label(nlp, texts[at : at + _PART]).to_disk(unfinished := path.with_suffix(".part"))
                    unfinished.replace(path)
                    print(f"Wrote {path}", flush=True)


if __name__ == "__main__":
    typer.run(main)
