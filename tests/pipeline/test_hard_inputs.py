"""The bundled models on the kinds of input that break tools like this one."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

import spacy_pasa
from spacy_pasa.models import windows

TEXTS = ["太郎は昨日パンを買って食べた。", "市は橋の修理を発表した。来月、工事を始める。", "雨が降った。"]


def frame(doc, lemma):
    (found,) = (frame for frame in doc._.frames if frame.lemma == lemma)
    return found


def cases(doc, lemma):
    return {(argument.case, argument.text) for argument in frame(doc, lemma).arguments}


@pytest.mark.parametrize(
    "text, lemma, wanted",
    [
        ("太郎は昨日パンを買って食べた。", "食べる", {"NOM": "太郎", "ACC": "パン"}),
        ("犬が走り、" * 400 + "猫が寝た。", "寝る", {"NOM": "猫"}),
        ("x" * 3000 + "。姉が歌った。", "歌う", {"NOM": "姉"}),
        ("３　係員が扉を開ける。", "開ける", {"NOM": "係員", "ACC": "扉"}),
        ("母が   本を読む。", "読む", {"NOM": "母", "ACC": "本"}),
        ("㍿山田がﾊﾟﾝを売った。", "売る", {"NOM": "㍿山田", "ACC": "ﾊﾟﾝ"}),
        ("父は…黙った。", "黙る", {"NOM": "父"}),
        ("彼は「帰る。疲れた」と言った。", "言う", {"NOM": "彼"}),
        ("窓を開\nけた。", "開ける", {"ACC": "窓"}),
        ("報告\n書を読む。", "読む", {"ACC": "報告\n書"}),
        ("お知らせ\n市が橋を直した．", "直す", {"NOM": "市", "ACC": "橋"}),
        ("弟が犬に噛まれた。", "噛む", {"NOM": "弟", "DAT": "犬"}),
        ("母が子に薬を飲ませた。", "飲む", {"NOM": "母", "DAT": "子", "ACC": "薬"}),
        ("部屋は静かだ。", "静か", {"NOM": "部屋"}),
        ("兄は学生だ。", "学生", {"NOM": "兄"}),
        ("太郎が買ったパンを見た。", "買う", {"NOM": "太郎", "ACC": "パン"}),
        ("市は橋の修理を発表した。", "修理", {"ACC": "橋"}),
        ("姉が本を買った。すぐに読んだ。", "読む", {"NOM": "姉", "ACC": "本"}),
        ("すぐに返品したいです。", "返品", {"NOM": "[著者]"}),
    ],
    ids=lambda value: value[-12:] if isinstance(value, str) else "",
)
def test_arguments(blank, text, lemma, wanted):
    assert cases(blank(text), lemma) >= set(wanted.items())


def test_conjuncts_are_several_arguments_of_one_case(blank):
    assert cases(blank("太郎と花子が公園で遊んだ。"), "遊ぶ") == {
        ("NOM", "太郎"),
        ("NOM", "花子"),
        ("INS", "公園"),
    }


@pytest.mark.parametrize(
    "text, lemma, marks",
    [
        ("弟が犬に噛まれた。", "噛む", ("passive", False, "asserted")),
        ("母が子に薬を飲ませた。", "飲む", ("causative", False, "asserted")),
        ("先生が来られた。", "来る", ("active", False, "asserted")),
        ("辛くて食べられない。", "食べる", ("active", True, "asserted")),
        ("雨に降られた。", "降る", ("passive", False, "asserted")),
        ("返品したい。", "返品", ("active", False, "wish")),
        ("壊れたら交換してください。", "壊れる", ("active", False, "conditional")),
        ("壊れたら交換してください。", "交換", ("active", False, "request")),
        ("届かなかった。", "届く", ("active", True, "asserted")),
    ],
)
def test_voice_negation_and_modality(blank, text, lemma, marks):
    found = frame(blank(text), lemma)
    assert (found.voice, found.negated, found.modality) == marks


@pytest.mark.parametrize(
    "text, wanted",
    [
        ("昨日の午後3時に届いた。", {"昨日の午後3時": "2024-05-09T15:00"}),
        ("来週月曜日に送ります。", {"来週月曜日": "2024-05-13"}),
        ("令和6年6月1日に開店する。", {"令和6年6月1日": "2024-06-01"}),
        ("25時に寝る。", {"25時": "2024-05-11T01:00"}),
        (
            "4月1日に届いた。同日、店に電話した。翌日返品した。",
            {"4月1日": "2024-04-01", "同日": "2024-04-01", "翌日": "2024-04-02"},
        ),
    ],
)
def test_time_values(blank, text, wanted):
    doc = blank.make_doc(text)
    doc._.dct = "2024-05-10"
    assert {time.text: time._.time_value for time in blank(doc)._.times} == wanted


def test_text_beyond_sudachis_limit(loaded):
    frames = loaded("市が橋を直した。" * 2100)._.frames
    assert len(frames) == 2100
    assert all(
        {(a.case, a.start_char - f.start_char) for a in f.arguments} == {("NOM", -4), ("ACC", -2)}
        for f in frames
    )


def test_text_beyond_our_limit_is_refused(loaded):
    with pytest.raises(ValueError, match="exceeds maximum"):
        loaded("あ" * (spacy_pasa.MAX_LENGTH + 1))


@pytest.mark.parametrize("core", [5, 11, 17])
def test_a_window_edge_changes_nothing(loaded, results, monkeypatch, core):
    text = "市は橋の修理を発表した。来月、工事を始める。" + "雨が降った。" * 40
    whole = results(loaded(text))
    monkeypatch.setattr(windows, "_CORE", core)
    frames, links = results(loaded(text))
    assert (frames[:5], links[:5]) == (whole[0][:5], whole[1][:5])
    assert (len(frames), len(links)) == tuple(map(len, whole))


def test_nothing_to_analyse_inside_a_batch(blank):
    *empty, full = blank.pipe(["", " ", "\n", "2020.1 - 2021.3", "雨が降った。"])
    assert all(doc._.frames == doc._.tlinks == doc._.timeline == () for doc in empty)
    assert len(full._.frames) == 1
    assert blank("")._.frames == ()


def test_width_changes_nothing(blank):
    def summary(text):
        return [
            (f.lemma, [(a.case, a.core, a.start_char, a.score) for a in f.arguments])
            for f in blank(text)._.frames
        ]

    assert summary("3人がPCを買った。") == summary("３人がＰＣを買った。") != []


@pytest.mark.parametrize("mode", "ABC")
def test_split_modes(mode):
    nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": mode}}})
    nlp.add_pipe("pasa_labeler")
    (found,) = nlp("選挙管理委員会が申し込んだ。")._.frames
    assert (found.lemma, found.arguments[0].case, found.arguments[0].text) == (
        "申し込む",
        "NOM",
        "選挙管理委員会",
    )


def test_the_host_the_order_and_the_batch_change_nothing(blank, ginza, loaded, results):
    alone = [results(blank(text)) for text in TEXTS]
    for nlp in (blank, ginza, loaded):
        assert [results(doc) for doc in nlp.pipe(["犬が走り、" * 50, *TEXTS])][1:] == alone


@pytest.mark.parametrize("name", spacy_pasa.COMPONENTS)
def test_each_component_works_alone_on_any_doc(blank, results, name):
    nlp = spacy.blank("en")
    nlp.add_pipe(name)
    frames, links = results(blank(TEXTS[1]))
    kind = {"pasa_labeler": "predicate", "enasa_labeler": "event_noun"}.get(name)
    wanted = ([found for found in frames if found[2] == kind], [] if kind else links)
    assert results(nlp(TEXTS[1])) == wanted != ([], [])
    assert results(nlp(Doc(nlp.vocab, words=list(TEXTS[1]), spaces=[False] * len(TEXTS[1])))) == wanted


def test_a_parser_after_us_parses_as_before(ginza):
    text = "市は橋の修理を発表した。来月、工事を始める。"
    later = ginza(ginza.get_pipe("pasa_labeler")(ginza.make_doc(text)))
    assert [(t.head.i, t.dep_, t.is_sent_start) for t in later] == [
        (t.head.i, t.dep_, t.is_sent_start) for t in ginza(text)
    ]


def test_threads_share_one_pipeline(loaded, results):
    with ThreadPoolExecutor(8) as pool:
        assert (
            list(pool.map(lambda text: results(loaded(text)), TEXTS * 16))
            == [results(loaded(t)) for t in TEXTS] * 16
        )


def test_a_fork_after_torch_has_run_in_threads():
    script = f"""
import torch, spacy_pasa
torch.set_num_threads(2)
nlp, texts = spacy_pasa.load(), {[text * 20 for text in TEXTS]!r} * 2
serial = [repr(nlp(text)._.frames) for text in texts]
assert [repr(doc._.frames) for doc in nlp.pipe(texts, n_process=2, batch_size=1)] == serial
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=300)


PIECES = "犬|が|を|と|の|「|」|（|走っ|た|発表|し|昨日|3時|、|。|㍿|ﾊﾟﾝ|…|される|ない| |\n|　"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=25))
def test_offsets_index_the_users_text(loaded, pieces):
    doc = loaded(text := "".join(pieces))
    for found in doc._.frames:
        assert found.text == text[found.start_char : found.end_char] and found.text in found.predicate.text
        for argument in found.arguments:
            assert 0 < argument.score <= 1
            if argument.exophor is None:
                assert (
                    argument.text
                    == text[argument.start_char : argument.end_char]
                    == argument.text.strip()
                    != ""
                )
                assert argument.start_char <= argument.head_char < argument.end_char
    assert len(doc._.timeline) == len(doc._.events)
