import datetime
from pathlib import Path

import pytest
import spacy

from spacy_pasa.corpora.links import INVERSE
from spacy_pasa.corpora.timebank import main, read_matres, read_timebank_dense
from spacy_pasa.corpora.timeml import read_timeml
from spacy_pasa.extensions import get_dct
from spacy_pasa.gold import TemporalGold, get_gold

SAMPLES = Path(__file__).parents[2] / "assets/samples/timeml"
DOCUMENT = """<?xml version="1.0"?>{head}
<TimeML><DCT><TIMEX3 tid="t0" functionInDocument="CREATION_TIME" value="2020-04-02T09:30">today</TIMEX3></DCT>
<TITLE>Cat <EVENT eid="e9">flees</EVENT></TITLE>
<TEXT>Tom &amp; Ann <EVENT eid="e1">left</EVENT> on <TIMEX3 tid="t1" value="2020-03-30">Monday</TIMEX3>

They<EVENT eid="e2"> came </EVENT>back. Good.</TEXT>
<MAKEINSTANCE eiid="ei7" eventID="e1"/><MAKEINSTANCE eiid="ei8" eventID="e2"/>{links}</TimeML>"""


def write(folder, *links, name="a.tml", head=""):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / name
    path.write_text(DOCUMENT.format(head=head, links="".join(f"<TLINK {link}/>" for link in links)))
    return path


def table(folder, *rows, name="links.txt"):
    (folder / name).write_text("".join(row.replace(" ", "\t") + "\n" for row in rows))
    return folder / name


def only(docs):
    (doc,) = docs.get_docs(spacy.Vocab())
    return doc


def links_of(docs):
    doc = only(docs)
    return [
        (doc.text[slice(*x.source)], x.relation, x.target and doc.text[slice(*x.target)], x.category)
        for x in get_gold(doc, TemporalGold).links
    ]


def test_text_mentions_and_sentences(tmp_path):
    doc = only(read_timeml([write(tmp_path)]))
    gold = get_gold(doc, TemporalGold)
    assert [s.text.strip() for s in doc.sents] == ["Tom & Ann left on Monday", "They came back.", "Good."]
    assert [doc.text[a:b] for a, b in gold.events + gold.times] == ["left", "came", "Monday"]
    assert (gold.values, gold.pairing) == (["2020-03-30"], "dense")
    assert get_dct(doc) == datetime.date(2020, 4, 2)


def test_links_start_from_the_earlier_event(tmp_path):
    path = write(
        tmp_path,
        'timeID="t1" relatedToEventInstance="ei7" relType="INCLUDES"',
        'eventInstanceID="ei8" relatedToEventInstance="ei7" relType="IAFTER"',
        'eventInstanceID="ei8" relatedToTime="t0" relType="BEFORE"',
    )
    assert links_of(read_timeml([path])) == [
        ("left", "IS_INCLUDED", "Monday", "E2T"),
        ("left", "IBEFORE", "came", "E2E"),
        ("came", "BEFORE", None, "E2D"),
    ]
    assert all(INVERSE[INVERSE[label]] == label for label in INVERSE)


def test_skipped_links_are_counted(tmp_path, caplog):
    rows = ["e1 e2 b", "e2 e1 a", "e1 e2 v", "t1 t0 b", "e1 e1 s", "e1 e5 b", "e9 t0 b"]
    links = table(tmp_path, *(f"a {row}" for row in rows), "other e1 e2 b")
    assert links_of(read_timebank_dense([links, write(tmp_path)])) == [("left", "BEFORE", "came", "E2E")]
    assert sum(int(message.splitlines()[0].rpartition(": ")[2]) for message in caplog.messages) == 7
    assert "links.txt, line 6: a.tml has no 'e5'" in caplog.text


def test_dense_ignores_the_documents_own_links(tmp_path):
    path = write(tmp_path, 'eventInstanceID="ei8" relatedToTime="t0" relType="BEFORE"')
    docs = read_timebank_dense([path, table(tmp_path, "a t1 e1 i")])
    assert links_of(docs) == [("left", "IS_INCLUDED", "Monday", "E2T")]


def test_matres_names_instances_in_a_table_saved_on_windows(tmp_path):
    links = tmp_path / "links.txt"
    links.write_bytes(b"\xef\xbb\xbfa\tleft\tcame\t7\t8\tEQUAL\r\n\r\n")
    assert links_of(read_matres([links, write(tmp_path)])) == [("left", "EQUAL", "came", "E2E")]


def test_matres_loses_the_documents_that_leak(tmp_path, capsys):
    dense, matres = tmp_path / "timebank-dense", tmp_path / "matres"
    (dense / "splits").mkdir(parents=True)
    for name, split in zip("abc", ("train", "dev", "test"), strict=True):
        write(dense / "tml", name=f"{name}.tml")
        table(dense / "splits", name, name=f"{split}.txt")
    table(dense, *(f"{name} e1 e2 b" for name in "abc"), name="TimebankDense.T3.txt")
    for folder, names in (("TimeBank", "abc"), ("AQUAINT", "d"), ("platinum", "e")):
        for name in names:
            write(matres / folder, name=f"{name}.tml")
        table(matres, *(f"{name} left came 7 8 BEFORE" for name in names), name=f"{folder.lower()}.txt")
    main(tmp_path, tmp_path / "out")
    assert "matres train: 2 documents" in capsys.readouterr().out
    assert len(list((tmp_path / "out").glob("*/*.spacy"))) == 5


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("a e1 e2 x", "links.txt, line 1 has the unknown label 'x'"),
        ("a e1 b", "line 1 reads"),
        ("z e1 e2 b", "No link"),
    ],
)
def test_bad_tables(tmp_path, row, message):
    with pytest.raises(ValueError, match=message):
        read_timebank_dense([write(tmp_path), table(tmp_path, row)])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</TEXT>", "", "a.tml is malformed XML: mismatched tag: line"),
        ('"e2"', '"e1"', "a.tml .*two mentions have the id e1"),
        ("TEXT>", "BODY>", "a.tml has no <TEXT>"),
        ("BEFORE", "SOON", "a.tml, TLINK 1 has the unknown label 'SOON'"),
        ("<TimeML>", '<!DOCTYPE TimeML [<!ENTITY x "y">]><TimeML>', "a.tml declares XML entities"),
    ],
)
def test_bad_documents(tmp_path, old, new, message):
    path = write(tmp_path, 'eventInstanceID="ei8" relatedToTime="t0" relType="BEFORE"')
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(ValueError, match=message):
        read_timeml([path])


def test_the_dtd_is_not_loaded(tmp_path):
    (tmp_path / "a.dtd").write_text("not a DTD")
    path = write(tmp_path, head=f'<!DOCTYPE TimeML SYSTEM "{tmp_path / "a.dtd"}">')
    assert only(read_timeml([path])).text.startswith("Tom & Ann")


def test_samples_lose_no_link(caplog):
    docs = read_timeml(sorted(SAMPLES.glob("*.tml"))).get_docs(spacy.Vocab())
    assert [len(get_gold(doc, TemporalGold).links) for doc in docs] == [12, 14, 12]
    assert not caplog.messages
