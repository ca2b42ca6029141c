"""A tokenizer that is the reading itself, so that Sudachi runs once and on text of any length."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, registry
from spacy.vocab import Vocab

from .reading import read_text, remember


class Tokenizer(DummyTokenizer):
    """Sudachi's short units over the user's own characters."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        reading = read_text(text)
        tokens: list[str] = []
        spaces: list[bool] = []

        def add_gap(gap: str) -> None:
            if tokens and gap[0] == " ":
                spaces[-1], gap = True, gap[1:]
            if gap:
                tokens.append(gap)
                spaces.append(False)

        at = 0
        for start, end in zip(reading.starts, reading.ends, strict=True):
            if start > at:
                add_gap(text[at:start])
                at = start
            if end > at:  # not so for the later words of one character, such as ㍿
                tokens.append(text[at:end])
                spaces.append(False)
                at = end
        if at < len(text):
            add_gap(text[at:])
        doc = Doc(self.vocab, words=tokens, spaces=spaces)
        remember(doc, reading)
        return doc


@registry.tokenizers("spacy_pasa.Tokenizer.v1")
def make_tokenizer() -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab)
