import unicodedata

import pytest

from spacy_pasa.display.text import format_doc

STORY = """\
姉は昨日時計を買って、弟に贈った。
  買う: NOM 姉 (omitted), ACC 時計, TIME 昨日
  贈る: NOM 姉, ACC 時計 (omitted), DAT 弟
  → 買って BEFORE DCT, OVERLAP 昨日 (2024-05-09), BEFORE 贈った
  → 贈った BEFORE DCT, BEFORE 返品したい
まだ届かない。
  届く [negated]: NOM 時計 (other sentence)
  → 届かない OVERLAP DCT
返品したい。
  返品 [wish]: NOM [著者]
  → 返品したい AFTER DCT
犬に噛まれた。
  噛む [passive]: DAT 犬
  → 噛まれた BEFORE DCT
Timeline (only dates and "after" give an order)
  #1 2024-05-09 (昨日): 姉が 時計を 買って
  #2 no date: 姉が 時計を 弟に 贈った (after #1)
  #3 no date: [著者]が 返品したい [wish] (after #2)
No date and no known order
  - 犬に 噛まれた [passive]
  - 時計が 届かない [negated]"""


def test_frames_links_and_timeline(story):
    assert format_doc(story) == STORY


@pytest.mark.parametrize("text", ["", " ", "\n"])
def test_nothing_to_show(nlp, text):
    assert format_doc(nlp(text)) == ""


def test_frames_alone_have_no_timeline(annotate):
    doc = annotate("姉が歌った。").frame("歌っ", "歌う", ("NOM", "姉", "が")).doc
    assert format_doc(doc) == "姉が歌った。\n  歌う: NOM 姉"


def test_a_wholly_unknown_date_is_shown_as_written(annotate):
    doc = annotate("昨日届いた。").event("届い", ("OVERLAP", "昨日", "XXXX-XX-XX")).doc
    assert format_doc(doc).endswith("  #1 昨日: 届いた")


def test_control_characters_never_reach_the_terminal(annotate):
    noun = "猫\x1b[2J\x07\x9b\u202e\r\n\u2028犬"
    found = annotate(f"{noun}が来た。").frame("来", "来る\x08", ("NOM", noun, "が")).event("来", ("BEFORE",))
    shown = format_doc(found.doc)
    assert "NOM 猫\ufffd[2J\ufffd\ufffd\ufffd 犬" in shown
    assert not {unicodedata.category(character) for character in shown.replace("\n", "")} & {"Cc", "Cf", "Zl"}


@pytest.mark.parametrize(
    ("text", "word", "shown"),
    [
        ("交換してください。", "交換", "交換してください"),
        ("壊れたら捨てる。", "壊れ", "壊れたら"),
        ("届いたので開けた。", "届い", "届いた"),
        ("荷物がまだ届か\nなかった。", "届か", "届か なかった"),
        ("報告\n\nないものはない。", "報告", "報告"),
    ],
)
def test_an_event_is_shown_with_its_endings(annotate, text, word, shown):
    assert format_doc(annotate(text).event(word).doc).endswith(f"  - {shown}")
