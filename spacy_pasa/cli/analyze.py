"""`spacy-pasa analyze`."""

import shutil
import sys
from contextlib import AbstractContextManager, nullcontext
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer
from loky import cpu_count
from tqdm import tqdm

from .. import COMPONENTS
from ..inputs.dates import read_date
from ..inputs.files import STDIN, SUFFIXES, files_in, format_of, read_files
from ..inputs.items import InputFormat, ReadOptions, Split
from ..outputs.formats import FORMATS, Format, OutputFormat, Rows, Table
from ..runs.destinations import Destination, open_file, partial_folder
from ..runs.run import Job, run
from .errors import SOME_FAILED, plain_errors, tell

_COUNTABLE = 100_000_000  # bytes of input that are read through beforehand, to give the progress bar a total


def _inputs(paths: list[Path], output: Path | None, *, any_suffix: bool) -> list[Path]:
    """The files that the paths stand for. A run never reads its own output."""
    files = []
    for path in paths:
        if path != STDIN and not path.exists():
            raise ValueError(f"There is no file {path}. To analyse a text itself, pass it on standard input.")
        if path.resolve() == output:
            raise ValueError(f"{path} is both input and output. Choose another name for the output.")
        if not path.is_dir():
            files.append(path)
            continue
        found = files_in(path)
        if output is not None:
            found = [
                file
                for file in found
                if file.resolve() != output and file.resolve().parent != partial_folder(output)
            ]
        others = [] if any_suffix else [file for file in found if file.suffix.lower() not in SUFFIXES]
        if len(others) == len(found):
            raise ValueError(
                f"{path} has no file that ends in {', '.join(SUFFIXES)}. For others, use --input-format."
            )
        if others:
            tell(f"Left out {len(others):,} files of unknown kinds, such as {others[0]}.")
        files += sorted(set(found) - set(others))
    return files


def _format(name: OutputFormat | None, output: Path | None, *, rows: Rows | None, active: bool) -> Format:
    if name is not None or output is None:
        kind = FORMATS[name or "text"]
    else:
        suffixes = {suffix: kind for kind in FORMATS.values() for suffix in kind.suffixes}
        if output.suffix.lower() not in suffixes:
            raise ValueError(f"End the name {output.name} in one of {', '.join(suffixes)}, or give --format.")
        kind = suffixes[output.suffix.lower()]
    if output is None and not kind.streams:
        raise ValueError(f"The format {name} needs a file. Name one with --output.")
    if (rows or active) and not issubclass(kind, Table):
        raise ValueError("--rows and --active are for tables. Write CSV, TSV or Parquet.")
    return kind(rows=rows or "arguments", active=active, title=output.stem if output else "spacy-pasa")


def _default_workers(pretrained: str) -> int:
    """One a core, but few where each would hold gigabytes of a transformer."""
    if pretrained != "fast":
        from ..pipeline.weights import has_transformer

        if has_transformer(pretrained):
            return min(2, cpu_count())
    return cpu_count()


def _components(names: str) -> tuple[str, ...]:
    chosen = [name.strip() for name in names.split(",")]
    if unknown := [name for name in chosen if name not in COMPONENTS]:
        raise ValueError(f"There is no component {unknown[0]!r}. Choose among {', '.join(COMPONENTS)}.")
    return tuple(name for name in COMPONENTS if name in chosen)


def _encoding(name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except LookupError:
        raise ValueError(f"There is no encoding {name!r}. Try utf-8, cp932, utf-16 or euc-jp.") from None
    return name


def _bar(files: list[Path], options: ReadOptions, *, done: int, shown: bool) -> tqdm:
    countable = (
        shown
        and all(file.is_file() for file in files)
        and sum(file.stat().st_size for file in files) < _COUNTABLE
    )
    total = sum(1 for _ in read_files(files, options)) if countable else None
    width, height = shutil.get_terminal_size()  # tqdm's own look-up draws nothing where the size is unset
    return tqdm(
        total=total,
        initial=done,
        unit=" docs",
        disable=not shown,
        delay=1,
        smoothing=0.05,
        ncols=width,
        nrows=height,
    )


def analyze(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE", help="Files or folders. Without any, standard input."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The file to write. Its suffix sets the format.")
    ] = None,
    output_format: Annotated[
        OutputFormat | None,
        typer.Option("--format", "-f", help="What to write. The default is readable text."),
    ] = None,
    rows: Annotated[
        Rows | None, typer.Option(help="What a table has a row for. The default is arguments.")
    ] = None,
    active: Annotated[
        bool, typer.Option("--active", help="In tables, put passives and causatives in the active form.")
    ] = False,
    input_format: Annotated[
        InputFormat | None, typer.Option(help="What to read. The default follows the suffix, or is text.")
    ] = None,
    split: Annotated[Split, typer.Option(help="What a document is, in plain text.")] = "file",
    text_column: Annotated[
        str | None, typer.Option(help="The column or key of the text; text or 本文 by default.")
    ] = None,
    id_column: Annotated[str | None, typer.Option(help="The column of the id; id by default.")] = None,
    date_column: Annotated[
        str | None, typer.Option(help="The column of the date of writing; dct by default.")
    ] = None,
    no_header: Annotated[
        bool, typer.Option("--no-header", help="The table has no header: its columns are 1, 2, ...")
    ] = False,
    sheet: Annotated[str | None, typer.Option(help="Read only this sheet of a workbook.")] = None,
    encoding: Annotated[
        str | None, typer.Option(help="The input's encoding. It is detected by default.")
    ] = None,
    dct: Annotated[
        str | None, typer.Option(metavar="DATE", help="The date of writing, for documents without one.")
    ] = None,
    pretrained: Annotated[
        str, typer.Option(help="fast, accurate, or the folder of a trained pipeline.")
    ] = "fast",
    components: Annotated[str, typer.Option(help="Which to run, with commas between.")] = ",".join(
        COMPONENTS
    ),
    workers: Annotated[
        int | None,
        typer.Option(
            "--workers", "-j", min=1, help="Processes; by default one a core, or two for a transformer."
        ),
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the output file.")] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with a run that was cut off.")] = False,
) -> None:
    """Find arguments, temporal links and timelines in files or standard input.

    The exit status is 0 if every record was analysed, 1 if some were not, and 2 if the run could not go on.
    """
    with plain_errors():
        output = None if output in (None, STDIN) else output and output.resolve()
        if resume and output is None:
            raise ValueError("--resume needs the file of the earlier run. Name it with --output.")
        files = _inputs(paths or [STDIN], output, any_suffix=input_format is not None)
        options = ReadOptions(
            format=input_format,
            encoding=_encoding(encoding),
            split=split,
            text_column=text_column,
            id_column=id_column,
            date_column=date_column,
            header=not no_header,
            sheet=sheet,
            dct=read_date(dct),
        )
        if (text_column or id_column or date_column) and all(
            format_of(file, options) == "text" for file in files
        ):
            raise ValueError("Plain text has no columns. Name the input's format, as in --input-format csv.")
        job = Job(
            format=_format(output_format, output, rows=rows, active=active),
            pretrained=pretrained,
            components=_components(components),
        )
        opened: AbstractContextManager[Destination] = nullcontext(Destination())
        if output is not None:
            opened = open_file(
                output, settings=f"{version('spacy-pasa')} {job}", overwrite=overwrite, resume=resume
            )
        if STDIN in files and sys.stdin.isatty():
            tell("Reading standard input. End it with Ctrl-D.")
        shown = sys.stderr.isatty() and (output is not None or not sys.stdout.isatty())
        with opened as destination, _bar(files, options, done=destination.start.records, shown=shown) as bar:
            done = run(
                read_files(files, options),
                job,
                destination,
                workers=workers or _default_workers(pretrained),
                advance=bar.update,
            )
    if done.failed:
        tell(f"Documents analysed: {done.records - done.failed:,}. Bad records or files: {done.failed:,}.")
        raise typer.Exit(SOME_FAILED)
