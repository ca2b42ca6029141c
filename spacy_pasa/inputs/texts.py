"""Plain text: a document per file, line or paragraph."""

from collections.abc import Iterator
from itertools import groupby
from typing import IO

from .. import MAX_LENGTH
from .decoding import decode
from .items import Item, Problem, ReadOptions, make_item


def read_text(stream: IO[bytes], name: str, options: ReadOptions) -> Iterator[Item | Problem]:
    text = decode(stream, options.encoding)
    if options.split == "file":
        yield make_item(name, text.read(MAX_LENGTH + 1), dct=options.dct)
        return
    for blank, lines in groupby(enumerate(text, 1), key=lambda line: line[1].isspace()):
        if blank:
            continue
        if options.split == "paragraph":
            first, opening = next(lines)
            lines = iter([(first, opening + "".join(line for _, line in lines))])
        for number, line in lines:
            yield make_item(f"{name}:{number}", line.removesuffix("\n"), dct=options.dct)
