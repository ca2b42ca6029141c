import json
from pathlib import Path

import pytest
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.vocab import Vocab

import spacy_pasa
from spacy_pasa.gold import ArgumentGold, TemporalGold, get_gold

TEXT = "昨日、犬が弟を噛んだ。弟は泣いた。"
TIMEML = """<TimeML><DCT><TIMEX3 tid="t0" functionInDocument="CREATION_TIME" value="2024-05-01"/></DCT>
<TEXT>It <EVENT eid="e1">rained</EVENT>.</TEXT><MAKEINSTANCE eiid="ei1" eventID="e1"/>
<TLINK eventInstanceID="ei1" relatedToTime="t0" relType="BEFORE"/></TimeML>"""
BCCWJ = """<BCCWJ_TimeML><TEXT><TIMEX3 tid="t0" functionInDocument="CREATION_TIME" value="2024-05-01"/>
<sentence>雨が<EVENT eid="e1">降っ</EVENT>た。</sentence>
<TLINK task="DCT" timeID="t0" relatedToEventInstance="ei1"
 relTypeA="after" relTypeB="after" relTypeC="after"/>
<MAKEINSTANCE eiid="ei1" eventID="e1"/></TEXT></BCCWJ_TimeML>"""


def read(path):
    return list(DocBin().from_disk(path).get_docs(Vocab()))


def test_corrected_output_trains_the_components(command):
    record = json.loads(command("analyze -f jsonl", TEXT).stdout)
    record["frames"][0]["arguments"] = [{"case": "NOM", "text": "弟"}]
    Path("a.jsonl").write_text(json.dumps(record))
    assert command("convert a.jsonl -o data/train.spacy").exit_code == 0
    [doc] = read("data/train.spacy")
    assert get_gold(doc, ArgumentGold).frames[0].slots["NOM"].arguments == [(5, 6)]
    assert [link.relation for link in get_gold(doc, TemporalGold).links] == [
        x["relation"] for x in record["tlinks"]
    ]
    nlp = spacy_pasa.load()
    losses = nlp.update([Example(nlp.make_doc(TEXT), doc)])
    assert losses["pasa_labeler"] > 0 and losses["tlink_classifier"] > 0


def test_a_folder_of_knp_files(command):
    command("analyze -o corpus/a.knp", TEXT)
    Path("corpus/README.md").touch()
    assert command("convert corpus -o train.spacy").exit_code == 0
    [doc] = read("train.spacy")
    assert doc.text == TEXT and get_gold(doc, ArgumentGold).frames[0].slots["NOM"].arguments == [(3, 4)]


@pytest.mark.parametrize("name, content", [("a.tml", TIMEML), ("a.xml", BCCWJ)])
def test_temporal_corpora(command, name, content):
    Path(name).write_text(content, encoding="utf-8")
    assert command(f"convert {name} -o train.spacy").exit_code == 0
    [doc] = read("train.spacy")
    assert [link.relation for link in get_gold(doc, TemporalGold).links] == ["BEFORE"]


@pytest.mark.parametrize(
    "line, cause",
    [
        ("a.jsonl -o train.spacy", "a.jsonl, line 1: not JSON"),
        ("a.jsonl -o kept.spacy", "--overwrite"),
        ("a.jsonl -o train.bin", "end in .spacy"),
        ("a.jsonl a.knp -o train.spacy", "--input-format"),
        ("a.knp -o train.spacy --only-checked", "for JSONL"),
    ],
)
def test_slips_write_nothing(command, line, cause):
    for name in ("a.jsonl", "a.knp", "kept.spacy"):
        Path(name).write_text("kept")
    result = command(f"convert {line}")
    assert result.exit_code == 2 and cause in result.stderr
    assert [path.read_text() for path in Path().iterdir()] == ["kept"] * 3
