import csv
import datetime
import io
import json

import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow.parquet import write_table

from spacy_pasa import MAX_LENGTH
from spacy_pasa.inputs.files import files_in, read_files
from spacy_pasa.inputs.items import Item, Problem, ReadOptions
from spacy_pasa.inputs.tables import read_csv

MAY_DAY = datetime.date(2024, 5, 1)
KNP = """# S-ID:{}
* -1D
+ -1D
雨 あめ 雨 名詞 6 普通名詞 1 * 0 * 0 NIL
。 。 。 特殊 1 句点 1 * 0 * 0 NIL
EOS
"""


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Read a file of that name and content: (id, text, date) for a document, a message for a problem."""
    monkeypatch.chdir(tmp_path)

    def read(name, content=None, **options):
        path = (tmp_path / name).relative_to(tmp_path)
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [x[1:] if isinstance(x, Item) else str(x) for x in read_files([path], ReadOptions(**options))]

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize(
    "text", ["雨。", "犬が走った。", "ﾊﾟﾝを売った。", "①髙橋", "アイルランドのベルファスト", "a\nb"]
)
def test_short_files_in_each_encoding(read, text, encoding):
    assert read("a.txt", text.replace("\n", "\r\n").encode(encoding)) == [("a.txt", text, None)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc-jp", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("lead", ["", "x"])
def test_detection_survives_a_head_that_ends_inside_a_character(read, encoding, lead):
    text = lead + "市が古い橋を直した。住民は喜んだ。\n" * 3000
    assert read("a.txt", text.encode(encoding)) == [("a.txt", text, None)]


def test_bad_bytes_spoil_only_their_record(read):
    first, problem, last = read(
        "a.txt", "雨。\n".encode() + b"\xff\n" + "雪。".encode(), split="line", encoding="utf8"
    )
    assert (first[1], last[1]) == ("雨。", "雪。")
    assert problem.startswith("a.txt:2: ") and "--encoding" in problem


def test_lines_and_paragraphs(read):
    text = "\n一。\n二。\n　\n\n三。"
    assert [row[:2] for row in read("a", text, split="line")] == [
        ("a:2", "一。"),
        ("a:3", "二。"),
        ("a:6", "三。"),
    ]
    assert [row[:2] for row in read("a", text, split="paragraph")] == [("a:2", "一。\n二。"), ("a:6", "三。")]


def test_a_document_past_the_limit_is_refused(read):
    assert read("a.txt", "x" * (MAX_LENGTH + 1)) == [
        f"a.txt: the document is longer than {MAX_LENGTH:,} characters. Split it up."
    ]


@pytest.mark.parametrize(
    "content",
    [
        "id,dct,text\n7,2024-05-01,雨。\n",
        "text\n\n,,\n Ｉｄ ,DCT,本文\n\n7,令和6年5月1日,雨。\n,,\n",
        "sep=;\nid;dct;text\r\n7;2024/5/1;雨。\r\n",
        "id\tdct\ttext\n7\t2024/5/1\t雨。",
        'id, dct, text\n7, 2024/5/1, "雨。"\n',
        "id,dct,text\n7,2024-05-01,雨。,\n\ufeffid,dct,text\n",
    ],
)
def test_tables_as_people_save_them(read, content):
    assert read("a.csv", content) == [("7", "雨。", MAY_DAY)]


def test_chosen_columns_and_the_default_date(read):
    rows = read(
        "a.csv",
        "番号,日付,声\nA,2023/1/2,雨。\nB,,雪。\n",
        text_column="声",
        id_column="番号",
        date_column="日付",
        dct=MAY_DAY,
    )
    assert rows == [("A", "雨。", datetime.date(2023, 1, 2)), ("B", "雪。", MAY_DAY)]
    assert read("a.csv", "A,雨。\n", header=False, text_column="2") == [("a.csv:1", "雨。", None)]


@pytest.mark.parametrize(
    "name, content", [("a.csv", "番号,声\n1,雨。\n"), ("a.jsonl", '{"番号": 1, "声": "雨。"}')]
)
def test_a_missing_column_is_told_with_those_that_exist(read, name, content):
    assert "'番号', '声'. Name the right one with --text-column" in read(name, content)[-1]
    assert "no column '日付'" in read(name, content, text_column="声", date_column="日付")[-1]


def test_bad_rows_are_told_by_line_and_spoil_no_other(read):
    rows = read("a.csv", 'id,dct,text\n1,,"一\n行"\n2,,"開いたまま\n3,,三\n4,,四,五\n5,5月,五\n6\n7,,七\n')
    assert [row[:2] for row in rows if type(row) is tuple] == [("1", "一\n行"), ("3", "三"), ("7", "七")]
    assert [row.split(": ")[0] for row in rows if type(row) is str] == [
        "a.csv:4",
        "a.csv:6",
        "a.csv:7",
        "a.csv:8",
    ]


def test_tsv_without_quoting(read):
    assert [row[1] for row in read("a.tsv", 'id\ttext\n1\t"雨"だ。\n2\t雪, 風\n')] == ['"雨"だ。', "雪, 風"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text(' ,;|\t"\n雨a', max_size=8), max_size=5), st.sampled_from(",\t;"))
def test_any_written_table_reads_back(texts, delimiter):
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    items = read_csv(io.BytesIO(table.getvalue().encode()), "a", ReadOptions())
    assert [item.text for item in items] == texts


def test_workbooks(read):
    book = openpyxl.Workbook()
    book.active.append(["ここは説明です"])
    for name in ("五月", "六月", "隠れ"):
        sheet = book.create_sheet(name)
        for row in (
            ["お客様の声"],
            [],
            [None, "id", "dct", "本文"],
            [None, 7, MAY_DAY, name],
            [None, None, None, "雪。"],
        ):
            sheet.append(row)
    book["隠れ"].sheet_state = "hidden"
    book.save("a.xlsx")
    assert read("a.xlsx", sheet="五月") == [("7", "五月", MAY_DAY), ("a.xlsx:五月:5", "雪。", None)]
    assert [row[1] for row in read("a.xlsx")] == ["五月", "雪。", "六月", "雪。"]
    assert "no sheet '七月'" in read("a.xlsx", sheet="七月")[0]


def test_parquet(read):
    write_table(pa.table({"other": [0], "text": ["雨。"], "id": [7], "dct": [MAY_DAY]}), "a.parquet")
    assert read("a.parquet") == [("7", "雨。", MAY_DAY)]


def test_jsonl(read):
    rows = read(
        "a.jsonl",
        '{"id": 7, "text": "雨。", "dct": "2024/5/1"}\n\n'
        '{"text": \n[1]\n{"text": ["a"]}\n{"text": "\\ud800"}\n"雪。"\n',
    )
    assert (rows[0], rows[-1]) == (("7", "雨。", MAY_DAY), ("a.jsonl:7", "雪。", None))
    assert [row.split(": ")[0] for row in rows[1:-1]] == [f"a.jsonl:{line}" for line in (3, 4, 5, 6)]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list(read, indent):
    assert [
        row[1] for row in read("a.json", json.dumps([{"text": "雨。"}, {"text": "雪。"}], indent=indent))
    ] == ["雨。", "雪。"]


def test_knp_is_cut_into_documents_by_sentence_id(read):
    content = (
        KNP.format("a-1") + KNP.format("a-2") + KNP.format("b-1").replace(" 6 ", " ") + KNP.format("c-1")
    )
    first, problem, last = read("a.knp", content.replace("\n", "\r\n").encode("cp932"))
    assert (first, last) == (("a", "雨。雨。", None), ("c", "雨。", None))
    assert problem.startswith("a.knp:13: ")


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet", "a.spacy", "a.docx"])
def test_a_file_of_another_kind_is_one_problem(read, name):
    [problem] = read(name, b"PK\x03\x04" + bytes(range(32)) * 20)
    assert problem.startswith(f"{name}: ")


def test_a_file_that_has_gone_is_a_problem(tmp_path):
    [problem] = read_files([tmp_path / "gone.txt"], ReadOptions())
    assert isinstance(problem, Problem) and "No such file" in problem.cause


def test_folders_leave_out_hidden_and_lock_files(tmp_path):
    for name in ("b.txt", "a/c.txt", ".git/d.txt", "~$e.xlsx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert files_in(tmp_path) == [tmp_path / "a/c.txt", tmp_path / "b.txt"]
