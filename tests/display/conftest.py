import pytest
import spacy

from spacy_pasa import storage
from spacy_pasa.extensions import EVENT, TIME
from spacy_pasa.storage import Row


class Annotator:
    """Writes rows by hand. Words are named by their first occurrence in the text."""

    def __init__(self, doc):
        self.doc, self.text, self.tables = doc, doc.text, {}

    def _add(self, table, word, fields, at=0):
        start = self.text.index(word, at)
        rows = self.tables.setdefault(table, [])
        rows.append(Row(start, start + len(word), fields(start)))
        storage.write(self.doc, table, rows, text=self.text)
        return self

    def _argument(self, origin, case, text, particle=None, category="dep"):
        if category == "exophora":
            return (case, None, None, text, text, None, category, 0.9)
        offset = self.text.index(text) - origin
        return (case, offset, offset + len(text) - 1, text, text, particle, category, 0.9)

    def frame(
        self, word, lemma, *arguments, kind="predicate", voice="active", negated=False, modality="asserted"
    ):
        def fields(start):
            return lemma, voice, negated, modality, tuple(self._argument(start, *a) for a in arguments)

        return self._add(kind, word, fields)

    def _link(self, origin, relation, target=None, value=None):
        if target is None:
            return ("E2D", None, None, None, relation, 0.9)
        if value:
            self._add(TIME, target, lambda _: value)
        return ("E2T" if value else "E2E", self.text.index(target) - origin, target, value, relation, 0.9)

    def event(self, word, *links):
        return self._add(EVENT, word, lambda start: tuple(self._link(start, *link) for link in links))


@pytest.fixture(scope="session")
def nlp():
    return spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": "spacy_pasa.Tokenizer.v1"}}})


@pytest.fixture(scope="session")
def annotate(nlp):
    """An Annotator for a text or a Doc."""
    return lambda source: Annotator(nlp(source))


@pytest.fixture
def story(annotate):
    found = annotate("姉は昨日時計を買って、弟に贈った。まだ届かない。返品したい。犬に噛まれた。")
    found.doc._.dct = "2024-05-10"
    found.frame("買っ", "買う", ("NOM", "姉", "は", "zero"), ("ACC", "時計", "を"), ("TIME", "昨日"))
    found.frame("贈っ", "贈る", ("NOM", "姉", "は"), ("ACC", "時計", "を", "zero"), ("DAT", "弟", "に"))
    found.frame("届か", "届く", ("NOM", "時計", "を", "inter"), negated=True)
    found.frame("返品", "返品", ("NOM", "author", None, "exophora"), modality="wish")
    found.frame("噛ま", "噛む", ("DAT", "犬", "に"), voice="passive")
    found.event("買っ", ("BEFORE",), ("OVERLAP", "昨日", "2024-05-09"), ("BEFORE", "贈っ"))
    found.event("贈っ", ("BEFORE",), ("BEFORE", "返品"))
    found.event("届か", ("OVERLAP",))
    found.event("返品", ("AFTER",))
    return found.event("噛ま", ("BEFORE",)).doc
