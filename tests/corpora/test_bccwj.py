import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_pasa.corpora.bccwj import folds, main, read_bccwj
from spacy_pasa.gold import TemporalGold, get_gold

DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE BCCWJ_TimeML SYSTEM "absent.dtd">
<BCCWJ_TimeML><TEXT>
<TIMEX3 tid="t0" functionInDocument="CREATION_TIME" type="DATE" value="2021"/>
<article><title><sentence>港の話</sentence></title>
  <paragraph>
    <sentence>
      \u3000<TIMEX3 tid="t1" value="2021-05">五月</TIMEX3>
      に船が
      <EVENT eid="e1">
        <ruby rubyText="つ">着</ruby>
        い
      </EVENT>
      た。
    </sentence>
    <sentence>「<sentence><TIMEX3>朝</TIMEX3>だ。</sentence>」と<EVENT eid="e2">叫ん</EVENT>だ。</sentence>
  </paragraph></article>
{links}
<MAKEINSTANCE eiid="ei1" eventID="e1"/><MAKEINSTANCE eiid="ei2" eventID="e2"/>
</TEXT></BCCWJ_TimeML>"""


def link(task, source, labels, target="ei1"):
    key = "timeID" if source.startswith("t") else "eventInstanceID"
    types = " ".join(f'relType{who}="{label}"' for who, label in zip("ABC", labels.split(), strict=False))
    return f'<TLINK task="{task}" {key}="{source}" relatedToEventInstance="{target}" {types}/>'


def read(folder, *links, **options):
    path = folder / "a.xml"
    path.write_text(DOCUMENT.format(links="\n".join(links)), encoding="utf-8")
    (doc,) = read_bccwj([path], **options).get_docs(spacy.Vocab())
    return doc.text, get_gold(doc, TemporalGold)


def test_indentation_goes_and_the_ideographic_space_stays(tmp_path):
    text, gold = read(tmp_path)
    assert [text[a:b] for a, b in gold.sentences] == [
        "港の話",
        "\u3000五月に船が着いた。",
        "「朝だ。」と叫んだ。",
    ]
    assert [text[a:b] for a, b in gold.events + gold.times] == ["着い", "叫ん", "五月", "朝"]
    assert (gold.pairing, gold.main_events) == ("adjacent", None)


@pytest.mark.parametrize(
    ("labels", "four_labels", "relation"),
    [
        ("after met-by after", False, "BEFORE"),
        ("contains equal includes", False, "OVERLAP"),
        ("starts overlaps starts", False, "OVERLAP-OR-AFTER"),
        ("starts equal finishes", False, None),
        ("starts equal finishes", True, "OVERLAP"),
    ],
)
def test_labels_are_merged_then_inverted(tmp_path, labels, four_labels, relation):
    _, gold = read(tmp_path, link("DCT", "t0", labels), link("T2E", "t1", labels), four_labels=four_labels)
    assert [(x.category, x.relation) for x in gold.links] == [("E2D", relation), ("E2T", relation)]


def test_a_pair_may_be_both_e2e_and_mat(tmp_path):
    _, gold = read(tmp_path, *(link(task, "ei1", "before meets before", "ei2") for task in ("E2E", "MAT")))
    assert [(x.category, x.relation) for x in gold.links] == [("E2E", "BEFORE"), ("MAT", "BEFORE")]
    assert gold.main_events == gold.events


def test_faults_are_named(tmp_path, caplog):
    _, gold = read(tmp_path, link("T2E", "t7", "after after after"), link("DCT", "t0", "vague odd vague"))
    assert [x.relation for x in gold.links] == ["VAGUE"]
    assert "a.xml has no 't7'" in caplog.text
    assert "a.xml, TLINK 2: 'odd'" in caplog.text
    with pytest.raises(ValueError, match="a.xml, TLINK 1 has no relTypeC"):
        read(tmp_path, link("DCT", "t0", "after after"))


@settings(derandomize=True, max_examples=30)
@given(st.integers(5, 80))
def test_folds_test_every_document_once(n):
    splits = list(folds(range(n)))
    assert sorted(i for split in splits for i in split["test"]) == list(range(n))
    for split in splits:
        assert all(split.values())
        assert sorted(split["train"] + split["dev"] + split["test"]) == list(range(n))


def test_the_command_writes_five_folds(tmp_path):
    with pytest.raises(ValueError, match="at least 5 documents"):
        main(tmp_path, tmp_path / "out")
    for name in "abcde":
        (tmp_path / f"{name}.xml").write_text(DOCUMENT.format(links=""), encoding="utf-8")
    main(tmp_path, tmp_path / "out")
    assert len(list(tmp_path.glob("out/fold*/*.spacy"))) == 15
