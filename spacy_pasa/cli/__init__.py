"""The `spacy-pasa` command. It imports spaCy and torch only once it has work for them."""

import signal
import sys

import typer

from .analyze import analyze
from .convert import convert

app = typer.Typer(
    help="Who did what to whom, and when, in Japanese text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.command()(analyze)
app.command()(convert)


def main() -> None:
    # Unwind as for Ctrl-C, so that the workers are stopped and the lock is freed.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    app(prog_name="spacy-pasa")
