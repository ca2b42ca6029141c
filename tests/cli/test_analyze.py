import json
from pathlib import Path

import pytest
from filelock import FileLock

import spacy_pasa
from spacy_pasa.outputs import objects
from spacy_pasa.runs import analyzer, destinations

LINES = "犬が走った。\n猫が寝た。\n鳥が飛んだ。\n魚が泳いだ。\n"


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_the_default_view_is_readable(command):
    result = command("analyze --dct 2024/5/10", "昨日、犬が弟を噛んだ。")
    assert result.exit_code == 0 and result.stderr == ""
    assert "NOM 犬" in result.stdout and "2024-05-09" in result.stdout


def test_jsonl_holds_what_the_api_gives(command):
    text = "昨日、弟が犬に噛まれた。来週、病院に行きたい。"
    [record] = records(command("analyze -f jsonl --dct 2024-05-10", text.encode("cp932")).stdout)
    nlp = spacy_pasa.load()
    doc = nlp.make_doc(text)
    doc._.dct = "2024-05-10"
    doc = nlp(doc)
    assert (record["id"], record["text"], record["dct"]) == ("stdin", text, "2024-05-10")
    for name in ("frames", "tlinks", "timeline"):
        assert record[name] == [found.to_dict() for found in getattr(doc._, name)] != []
    for name in ("events", "times"):
        assert [mention["text"] for mention in record[name]] == [span.text for span in getattr(doc._, name)]


def test_components_can_be_chosen(command):
    [record] = records(command("analyze -f jsonl --components pasa_labeler", "犬が走った。").stdout)
    assert record["frames"] and not record["tlinks"]


def test_a_text_past_sudachis_limit(command):
    [record] = records(command("analyze -f jsonl", "市が橋を直した。" * 2100).stdout)
    assert len(record["frames"]) == 2100


def test_the_vocabulary_does_not_grow(command):
    strings = analyzer.pipeline("fast", spacy_pasa.COMPONENTS).vocab.strings
    before = len(strings)
    assert command("analyze --split line", "".join(f"部品{i}を替えた。\n" for i in range(50))).exit_code == 0
    assert len(strings) == before


def test_a_folder_is_read_in_order_without_the_output(command):
    Path("in/sub").mkdir(parents=True)
    Path("in/b.txt").write_text("猫が寝た。", encoding="utf-16")
    Path("in/a.csv").write_text("id,text\n7,犬が走った。\n", encoding="cp932")
    Path("in/sub/photo.png").touch()
    for _ in range(2):
        result = command("analyze in -o in/out.jsonl --overwrite")
        assert result.exit_code == 0 and "photo.png" in result.stderr
        assert [record["id"] for record in records(Path("in/out.jsonl").read_text("utf-8"))] == [
            "7",
            "in/b.txt",
        ]


def test_bad_records_are_told_and_the_rest_is_analysed(command, monkeypatch):
    to_dict = objects.to_dict
    monkeypatch.setattr(
        objects, "to_dict", lambda doc, doc_id: 1 / 0 if "猫" in doc.text else to_dict(doc, doc_id=doc_id)
    )
    result = command(
        "analyze --input-format jsonl -f jsonl", '"犬が走った。"\n{"text\n"猫が寝た。"\n"鳥が飛んだ。"\n'
    )
    assert [record["id"] for record in records(result.stdout)] == ["stdin:1", "stdin:4"]
    assert result.exit_code == 1
    assert "stdin:2: not JSON" in result.stderr and "stdin:3: the analysis failed" in result.stderr


def test_a_run_without_a_good_record_leaves_nothing(command):
    result = command("analyze --input-format csv -o out.csv", "声\n雨。\n")
    assert result.exit_code == 1 and "--text-column" in result.stderr
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "line, cause",
    [
        ("gone.txt", "no file gone.txt"),
        ("in.txt -o in.txt --overwrite", "both input and output"),
        ("in.txt -o kept.csv", "--overwrite"),
        ("in.txt -o kept.csv --resume", "--overwrite"),
        ("in.txt -o empty -f csv --overwrite", "is a folder"),
        ("in.txt -o out.pdf", "--format"),
        ("in.txt -f parquet", "--output"),
        ("in.txt --resume", "--output"),
        ("in.txt --active", "for tables"),
        ("in.txt --text-column 声", "--input-format csv"),
        ("in.txt --dct 5/1", "year first"),
        ("in.txt --encoding klingon", "no encoding"),
        ("in.txt --components parser", "no component 'parser'"),
        ("in.txt --pretrained nowhere -o kept.csv --overwrite", "no weights"),
        ("empty", "has no file"),
    ],
)
def test_slips_stop_the_run_and_change_nothing(command, line, cause):
    Path("empty").mkdir()
    for name in ("in.txt", "kept.csv"):
        Path(name).write_text("kept")
    result = command(f"analyze {line}")
    assert (result.exit_code, result.stdout) == (2, "") and cause in result.stderr
    assert {path.name: path.read_text() for path in Path().glob("*.*")} == {
        "in.txt": "kept",
        "kept.csv": "kept",
    }


@pytest.fixture
def cut_off(command, monkeypatch):
    """Leave a run as a kill does at the worst moment: its third batch written, but not yet in the journal."""
    monkeypatch.setattr(analyzer, "BATCH_ITEMS", 1)
    write = destinations._File.write

    def dying_write(self, data, progress):
        if progress.records == 3:
            self._append(data)
            raise KeyboardInterrupt
        write(self, data, progress)

    def cut_off(line, stdin):
        with monkeypatch.context() as patch:
            patch.setattr(destinations._File, "write", dying_write)
            assert command(line, stdin).exit_code == 130

    return cut_off


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "parquet", "knp", "tml", "html", "spacy"])
def test_a_resumed_run_equals_an_unbroken_one(command, cut_off, suffix):
    line, output = f"analyze --split line -j 1 -o out.{suffix}", Path(f"out.{suffix}")
    cut_off(line, LINES)
    assert not output.exists()
    assert command(f"{line} --resume", LINES).exit_code == 0
    assert list(Path().iterdir()) == [output]
    resumed = output.read_bytes()
    assert command(f"{line} --overwrite", LINES).exit_code == 0
    assert resumed == output.read_bytes()


def test_a_resumed_run_remembers_bad_records(command, cut_off):
    line, stdin = "analyze --input-format jsonl -j 1 -o out.jsonl", 'oops\n"雨。"\n"雪。"\n'
    cut_off(line, stdin)
    result = command(f"{line} --resume", stdin)
    assert result.exit_code == 1 and "stdin:1" in result.stderr
    assert len(records(Path("out.jsonl").read_text("utf-8"))) == 2


def test_a_cut_off_run_is_guarded(command, cut_off):
    line = "analyze --split line -j 1 -o out.csv"
    cut_off(line, LINES)
    assert "--resume" in command(line, LINES).stderr
    assert "other settings" in command(f"{line} --resume --active", LINES).stderr
    assert "input is not what it was" in command(f"{line} --resume", LINES.replace("犬", "馬")).stderr
    with FileLock("out.csv.partial/lock"):
        assert "Another run" in command(f"{line} --overwrite", LINES).stderr
    assert not Path("out.csv").exists()
    assert command(f"{line} --resume", LINES).exit_code == 0
