"""How the commands end."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager

import typer

SOME_FAILED, STOPPED, PIPE_CLOSED = 1, 2, 141


def tell(message: object) -> None:
    print(message, file=sys.stderr)


@contextmanager
def plain_errors() -> Iterator[None]:
    """End with one line, not a traceback, on a fault that the user can mend."""
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again as it exits
        raise typer.Exit(PIPE_CLOSED) from None
    except BrokenExecutor:
        tell(
            "Error: A worker died, perhaps for lack of memory. Try fewer --workers, with --resume for a file."
        )
        raise typer.Exit(STOPPED) from None
    except (ValueError, OSError, ImportError) as error:
        tell(f"Error: {error}")
        raise typer.Exit(STOPPED) from None
