"""Turn a stream of bytes into text."""

import codecs
import io
from typing import IO

import chardet

_HEAD = 1 << 16
_ENCODINGS = ("utf-8", "utf-8-sig", "cp932", "euc_jis_2004", "utf-16", "utf-16-le", "utf-16-be")

# A bad byte becomes a lone surrogate, so that it spoils its own record and not the rest of the file.
codecs.register_error("spacy_pasa.mark", lambda error: ("\udcff", error.end))


class _Rewound(io.RawIOBase):
    """A stream with its head put back. A pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self.head, self.rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        return self.head.readinto(buffer) or self.rest.readinto(buffer)  # type: ignore[attr-defined]


def decode(stream: IO[bytes], encoding: str | None) -> IO[str]:
    """The stream's text, with every kind of line end as a line feed."""
    head = stream.read(_HEAD)
    # What fits nothing is most often a few words in CP932, too few for statistics.
    found = chardet.detect(head, include_encodings=_ENCODINGS, no_match_encoding="cp932", compat_names=False)
    encoding = encoding or found["encoding"]
    if encoding is None:
        raise ValueError("this is no text file. Save it as text, or name its format with --input-format.")
    if codecs.lookup(encoding).name == "utf-8":
        encoding = "utf-8-sig"
    return io.TextIOWrapper(io.BufferedReader(_Rewound(head, stream)), encoding, "spacy_pasa.mark")
