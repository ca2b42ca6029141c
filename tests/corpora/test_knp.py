from pathlib import Path

import pytest

from spacy_pasa.corpora.knp import read_knp

SAMPLES = Path(__file__).parents[2] / "assets/samples/knp"
PARENTHESIS = """\
# S-ID:w-1 括弧削除
* 1D
+ 1D
鯨 くじら 鯨 名詞 6 普通名詞 1 * 0 * 0 NIL
は は は 助詞 9 副助詞 2 * 0 * 0 NIL
* -1D
+ -1D <rel type="ガ" target="鯨" sid="w-1" id="0"/>
泳ぐ およぐ 泳ぐ 動詞 2 * 0 子音動詞ガ行 4 基本形 2 NIL
EOS
# S-ID:w-2 括弧始:（ 括弧終:） 括弧位置:1
* -1D
+ -1D <rel type="=" target="鯨" sid="w-1" id="0"/>
くじら くじら くじら 名詞 6 普通名詞 1 * 0 * 0 NIL
EOS
"""


def summary(text, gold):
    def name(answer):
        return answer if isinstance(answer, str) else text[slice(*answer)]

    return {
        (name(frame.word), frame.kind): {
            case: [name(x) for x in slot.arguments] for case, slot in frame.slots.items() if slot.arguments
        }
        for frame in gold.frames
    }


def test_predicates_event_nouns_and_their_arguments():
    assert summary(*read_knp(SAMPLES / "bridge.knp")) == {
        ("修理", "event_noun"): {"NOM": ["町"], "ACC": ["橋"]},
        ("計画", "event_noun"): {"NOM": ["町"], "ACC": ["修理"]},
        ("発表", "predicate"): {"NOM": ["町"], "ACC": ["計画"], "TIME": ["昨日"]},
        ("説明", "predicate"): {"NOM": ["町"], "ACC": ["計画"], "DAT": ["住民"]},
    }


def test_conjuncts_and_exophors():
    assert summary(*read_knp(SAMPLES / "market.knp"))["食べた", "predicate"]["ACC"] == ["梨", "桃"]
    assert summary(*read_knp(SAMPLES / "review.knp"))["開けた", "predicate"]["NOM"] == ["author"]


def test_a_parenthesis_is_put_back_and_its_mention_is_a_right_answer(tmp_path):
    (path := tmp_path / "w.knp").write_text(PARENTHESIS, encoding="utf-8")
    text, gold = read_knp(path)
    assert text == "鯨（くじら）は泳ぐ"
    slot = gold.frames[0].slots["NOM"]
    assert (slot.arguments, slot.also) == ([(0, 1)], [(2, 5)])


def test_turns_keep_their_separator():
    assert read_knp(SAMPLES / "review.knp", separator="\n\n")[0] == "窓を開けた。\n\n風が強かった。"


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    clean = SAMPLES / "bridge.knp"
    (path := tmp_path / "a.knp").write_bytes(
        clean.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-8-sig") + b"\r\n"
    )
    assert read_knp(path) == read_knp(clean)


@pytest.mark.parametrize(
    "content, message",
    [
        (PARENTHESIS.replace(" 助詞 9 副助詞 2 * 0 * 0 NIL", "").encode(), "line 5: expected"),
        (PARENTHESIS.removesuffix("EOS\n").encode(), "line 13: the file does not end with EOS"),
        (PARENTHESIS.encode("cp932"), "line 1: not UTF-8"),
        (PARENTHESIS.replace('id="0"', 'id="7"', 1).encode(), "line 7: .* phrase 7 of w-1"),
        (PARENTHESIS.replace("+ 1D", "+ 5D").encode(), "line 3: .* head 5"),
    ],
)
def test_a_broken_file_is_named_with_its_line_and_cause(tmp_path, content, message):
    (path := tmp_path / "broken.knp").write_bytes(content)
    with pytest.raises(ValueError, match=f"broken.knp, {message}"):
        read_knp(path)
