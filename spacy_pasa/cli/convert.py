"""`spacy-pasa convert`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from ..inputs.files import files_in
from ..runs.destinations import check_free
from .errors import plain_errors, tell

Corpus = Literal["jsonl", "knp", "timeml", "timebank-dense", "matres", "bccwj"]

# The suffixes that are taken from a folder. The first corpus with a suffix is the default for it.
_SUFFIXES: dict[Corpus, tuple[str, ...]] = {
    "jsonl": (".jsonl", ".json", ".ndjson"),
    "knp": (".knp",),
    "timeml": (".tml",),
    "bccwj": (".xml",),
    "timebank-dense": (".tml",),
    "matres": (".tml",),
}


def _corpus_of(files: list[Path]) -> Corpus:
    named = {suffix: corpus for corpus, suffixes in reversed(_SUFFIXES.items()) for suffix in suffixes}
    found = {named[file.suffix.lower()] for file in files if file.suffix.lower() in named}
    if len(found) != 1:
        raise ValueError(
            f"The files' suffixes tell no one format. Name it with --input-format: {', '.join(_SUFFIXES)}."
        )
    return found.pop()


def _files(paths: list[Path], corpus: Corpus | None) -> tuple[Corpus, list[Path]]:
    found = {path: files_in(path) if path.is_dir() else [path] for path in paths}
    corpus = corpus or _corpus_of([file for files in found.values() for file in files])
    suffixes = _SUFFIXES[corpus]
    files = [
        file for path in found for file in found[path] if file == path or file.suffix.lower() in suffixes
    ]
    if not files:
        raise ValueError(f"No file there ends in {' or '.join(suffixes)}. Name the files themselves.")
    return corpus, files


def convert(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE", exists=True, help="Files or folders.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The DocBin to write, such as train.spacy.")],
    input_format: Annotated[
        Corpus | None, typer.Option(help="What to read. The default follows the suffix.")
    ] = None,
    only_checked: Annotated[
        bool, typer.Option("--only-checked", help='JSONL: take only what is marked "checked": true.')
    ] = False,
    labels: Annotated[
        list[str] | None,
        typer.Option("--label", help="JSONL: allow a case or a relation of your own. Repeatable."),
    ] = None,
    language: Annotated[str, typer.Option(help="TimeML: spaCy's code for the language of the texts.")] = "en",
    four_labels: Annotated[
        bool, typer.Option("--four-labels", help="BCCWJ: fold the -OR- labels into OVERLAP.")
    ] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the output file.")] = False,
) -> None:
    """Turn corrected JSONL, or a corpus, into training data for `spacy train`.

    If any record is wrong, nothing is written and the exit status is 2.
    """
    with plain_errors():
        if output.suffix != ".spacy":
            raise ValueError(f"`spacy train` reads only files that end in .spacy. Rename {output}.")
        check_free(output, overwrite=overwrite)
        corpus, files = _files(paths, input_format)
        if corpus != "jsonl" and (only_checked or labels):
            raise ValueError(f"--only-checked and --label are for JSONL, not {corpus}.")
        from ..corpora import bccwj, jsonl, kyoto, timebank, timeml

        output.parent.mkdir(parents=True, exist_ok=True)
        match corpus:
            case "jsonl":
                jsonl.read_jsonl(files, only_checked=only_checked, labels=labels or ()).to_disk(output)
            case "knp":
                kyoto.convert_files(files, output)
            case "timeml":
                timeml.read_timeml(files, language=language).to_disk(output)
            case "timebank-dense":
                timebank.read_timebank_dense(files).to_disk(output)
            case "matres":
                timebank.read_matres(files).to_disk(output)
            case "bccwj":
                bccwj.read_bccwj(files, four_labels=four_labels).to_disk(output)
        tell(f"Wrote {output}.")
