"""Every format reads back in the tool that it is for, whatever symbols the texts hold."""

import io
import json
from xml.etree import ElementTree

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rhoknp import Document
from rhoknp.utils.reader import chunk_by_document
from spacy.tokens import DocBin
from spacy.vocab import Vocab
from typer.testing import CliRunner

from spacy_pasa.cli import app
from spacy_pasa.records import CASES

TEXTS = [
    "弟が犬に噛まれた。",
    "犬が弟を噛んだ。",
    "昨日、荷物が届かなかった。来週、返品したい。",
    "=1+1を計算した",
    '彼は">"を入力した。',
    "EOS と * と + を書く。",
    "<b>#a;b</b>を消す",
    "㍿山田がﾊﾟﾝを売った。",
    "母が   本を\t読む。窓を開\r\nけた。\u2028雨だ。",
    *["", " ", "\n", "2020.1 - 2021.3"],
]


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")

    def write(name, *options, texts=TEXTS):
        stdin = "".join(json.dumps({"id": f"t{i}", "text": text}) + "\n" for i, text in enumerate(texts))
        arguments = ["analyze", "--input-format=jsonl", "--dct=2024-05-10", "--overwrite", *options]
        result = CliRunner().invoke(app, [*arguments, "-o", str(folder / name)], input=stdin)
        assert (result.exit_code, result.output) == (0, "")
        return folder / name

    return write


def read_jsonl(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def records(write):
    return read_jsonl(write("a.jsonl"))


def test_jsonl_offsets_index_the_text(records):
    assert [record["text"] for record in records] == TEXTS
    assert [record["frames"] for record in records[-4:]] == [[]] * 4
    for record in records:
        for frame in record["frames"]:
            assert record["text"][frame["start_char"] : frame["end_char"]] == frame["predicate"]


def test_a_row_for_each_argument(write, records):
    table = pd.read_parquet(write("a.parquet")).dropna(subset="case")
    expected = [
        (r["id"], f["lemma"], a["case"], a["text"])
        for r in records
        for f in r["frames"]
        for a in f["arguments"]
    ]
    assert list(zip(table.id, table.lemma, table.case, table.argument, strict=True)) == expected


@pytest.mark.parametrize("name, delimiter", [("a.csv", ","), ("a.tsv", "\t")])
def test_csv_opens_right_in_excel_and_pandas(write, name, delimiter):
    path, exact = write(name), pd.read_parquet(write("a.parquet"))
    assert path.read_bytes().startswith("id".encode("utf-8-sig"))
    table = pd.read_csv(path, sep=delimiter)
    assert list(table.columns) == list(exact.columns) and table.negated.dtype == bool
    assert set(table.sentence[table.id == "t3"]) == {"'=1+1を計算した"}
    assert list(table.sentence.str.removeprefix("'")) == list(exact.sentence)


def test_a_passive_and_its_active_form_count_as_one(write):
    table = pd.read_csv(write("a.csv", "--rows=frames", "--active")).set_index("id")
    assert table.loc[["t0", "t1"], ["lemma", "NOM", "ACC"]].value_counts().to_dict() == {
        ("噛む", "犬", "弟"): 2
    }
    assert list(table.voice[:2]) == ["passive", "active"]
    assert table.loc["t2", ["negated", "modality", "time_value"]].to_numpy().tolist() == [
        [True, "asserted", "2024-05-09"],
        [False, "wish", "2024-W20"],
    ]


def test_a_row_for_each_link(write, records):
    table = pd.read_parquet(write("a.parquet", "--rows=links"))
    links = [link for record in records for link in record["tlinks"]]
    expected = [
        (x["source"]["text"], x["relation"], x["target"]["text"] if x["target"] else "DCT") for x in links
    ]
    assert list(zip(table.source, table.relation, table.target, strict=True)) == expected
    assert set(table.source_negated[table.source == "届か"]) == {True}


@pytest.mark.parametrize("name, read", [("a.csv", pd.read_csv), ("a.parquet", pd.read_parquet)])
def test_no_input_gives_an_empty_table(write, name, read):
    table = read(write(name, texts=[]))
    assert len(table) == 0 and "lemma" in table.columns


def check_knp(path, records):
    documents = [
        Document.from_knp(chunk) for chunk in chunk_by_document(io.StringIO(path.read_text("utf-8")))
    ]
    records = [record for record in records if record["text"].strip()]
    for document, record in zip(documents, records, strict=True):
        assert document.text == "".join(record["text"].strip().splitlines())
        cases = sorted(CASES[a["case"]] for frame in record["frames"] for a in frame["arguments"])
        assert sorted(tag.type for phrase in document.base_phrases for tag in phrase.rel_tags) == cases
    return documents


def test_rhoknp_reads_knp(write, records):
    [pas] = check_knp(write("a.knp"), records)[1].pas_list
    assert (pas.predicate.text, [str(a) for a in pas.get_arguments("ヲ")]) == ("噛んだ。", ["弟を"])


def check_timeml(path, records):
    for root, record in zip(ElementTree.parse(path).getroot(), records, strict=True):
        assert (root.findtext("DOCID"), "".join(root.find("TEXT").itertext())) == (
            record["id"],
            record["text"],
        )
        events = {event.get("eid"): event.text for event in root.iter("EVENT")}
        texts = {x.get("eiid"): events[x.get("eventID")] for x in root.iter("MAKEINSTANCE")}
        texts |= {time.get("tid"): time.text for time in root.iter("TIMEX3")} | {"t0": None}
        links = [
            (
                texts[x.get("eventInstanceID")],
                x.get("relType"),
                texts[x.get("relatedToTime") or x.get("relatedToEventInstance")],
            )
            for x in root.iter("TLINK")
        ]
        assert links == [
            (x["source"]["text"], x["relation"], x["target"] and x["target"]["text"])
            for x in record["tlinks"]
        ]


def test_timeml(write, records):
    check_timeml(write("a.tml"), records)


PARTS = [
    "犬が",
    "走った",
    "。",
    "昨日",
    "を",
    "調査",
    " ",
    "　",
    "\n",
    "EOS",
    "# S-ID:1",
    "+ 1D",
    *'<>"\\*+@#&=:/',
]


@settings(derandomize=True, deadline=None, max_examples=8)
@given(
    st.lists(st.lists(st.sampled_from(PARTS), min_size=4, max_size=12).map("".join), min_size=12, max_size=12)
)
def test_any_symbols_read_back(write, texts):
    records = read_jsonl(write("b.jsonl", texts=texts))
    check_knp(write("b.knp", texts=texts), records)
    check_timeml(write("b.tml", texts=texts), records)


def test_docbin_keeps_the_results_and_is_input_too(write, records):
    path = write("a.spacy")
    docs = list(DocBin().from_disk(path).get_docs(Vocab()))
    assert [[frame.to_dict() for frame in doc._.frames] for doc in docs] == [
        record["frames"] for record in records
    ]
    assert read_jsonl(write("c.jsonl", str(path), "--input-format=docbin")) == records


def test_html_is_one_page_with_a_section_a_document(write):
    page = write("a.html").read_text("utf-8")
    assert page.startswith("<!DOCTYPE html>") and page.endswith("</html>\n")
    assert page.count("<details data-terms") == len(TEXTS) and "<b>#a;b" not in page
