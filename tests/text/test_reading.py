import unicodedata

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_pasa.text.reading import mark_sentences, read, read_text
from spacy_pasa.text.tokenizer import Tokenizer

AWKWARD = st.text(
    "犬が走った。、「」（）!?ﾊﾟｶﾞ㍿…Ａa1１.,， 　\n\r\t\u200b\u3099\ufeff\x00😀", max_size=40
) | st.text(max_size=20)


def sentences(text):
    reading = read_text(text)
    return [reading.surface(a, b) for a, b in zip(reading.sentences, reading.sentences[1:], strict=False)]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(AWKWARD)
def test_words_lie_in_order_on_the_users_characters(text):
    reading = read_text(text)
    assert reading.starts == sorted(reading.starts) and reading.ends == sorted(reading.ends)
    for start, end in zip(reading.starts, reading.ends, strict=True):
        assert 0 <= start < end <= len(text)
        assert text[start:end].strip()
    assert reading.sentences == sorted(set(reading.sentences)) and reading.sentences[-1] == len(reading.words)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(AWKWARD)
def test_the_tokenizer_keeps_the_text(text):
    assert Tokenizer(spacy.Vocab())(text).text == text


@pytest.mark.parametrize(
    "typed, clean",
    [
        ("３人がＰＣを買った。", "3人がPCを買った。"),
        ("山田がﾊﾟﾝを売った｡", "山田がパンを売った。"),
        (unicodedata.normalize("NFD", "兄がパンを買った。"), "兄がパンを買った。"),
        ("\ufeff母が本\u200bを読む。", "母が本を読む。"),
        ("窓を開\nけた。", "窓を開けた。"),
        ("報告\r\n書を読む。", "報告書を読む。"),
        ("資料は、\n　明日\nまでに確認\nします。", "資料は、明日までに確認します。"),
        ("雨が降り，試合は延びた．客は帰った．", "雨が降り、試合は延びた。客は帰った。"),
    ],
)
def test_text_as_typed_reads_like_clean_text(typed, clean):
    assert read_text(typed).words == read_text(clean).words
    assert read_text(typed).sentences == read_text(clean).sentences


@pytest.mark.parametrize("width", [10, 17, 24, 35])
def test_a_hard_wrapped_paragraph_reads_like_one_line(width):
    text = "先日注文した机が届きましたが、脚の部品が一つ足りませんでした。"
    text += "担当の方に連絡したところ、来週新しい部品を送るという返事をもらいました。"
    assert sentences("\n".join(text[i : i + width] for i in range(0, len(text), width))) == sentences(text)


@pytest.mark.parametrize(
    "text, wanted",
    [
        ("彼は「帰る。疲れた」と言った。妻は笑った。", ["彼は「帰る。疲れた」と言った。", "妻は笑った。"]),
        ("「帰る。妻は笑った。", ["「帰る。", "妻は笑った。"]),
        ("本当？と聞いた。", ["本当?と聞いた。"]),
        ("来た！はじめて見た。", ["来た!", "はじめて見た。"]),
        ("工事のお知らせ\n市が橋を直す。", ["工事のお知らせ", "市が橋を直す。"]),
        ("返品について\n箱を送る。", ["返品について", "箱を送る。"]),
        ("雨が\n\n降った", ["雨が", "降った"]),
        ("・鍵を閉める\n・窓を開ける", ["・鍵を閉める", "・窓を開ける"]),
        (
            "田中さんが資料を作成\n鈴木さんが内容を確認\n佐藤さんが部屋を予約",
            ["田中さんが資料を作成", "鈴木さんが内容を確認", "佐藤さんが部屋を予約"],
        ),
        ("雨が降った\nでも走った", ["雨が降った", "でも走った"]),
        ("OK!\n部長が来る。", ["OK!", "部長が来る。"]),
        ("\n> 部長が報告\n> 書を読む件は\n了解です。", ["部長が報告書を読む件は", "了解です。"]),
        ("値は3.5だ。", ["値は3.5だ。"]),
    ],
)
def test_sentences(text, wanted):
    assert sentences(text) == wanted


def test_one_character_may_be_two_words():
    reading = read_text("㍿山田")
    assert [word.surface for word in reading.words] == ["株式", "会社", "山田"]
    assert list(zip(reading.starts, reading.ends, strict=True)) == [(0, 1), (0, 1), (1, 3)]


def test_a_sentence_beyond_sudachis_limit_is_read_whole():
    reading = read_text("犬が走り、" * 5000)
    assert [word.surface for word in reading.words] == ["犬", "が", "走り", "、"] * 5000


def test_a_doc_is_read_once():
    doc = spacy.blank("ja")("犬が走った。")
    assert read(doc) is read(doc)


@pytest.mark.parametrize("wanted", [["犬が走った。"], ["犬が走った。", "猫が寝た。"]])
def test_sentence_starts_are_set_on_a_doc_without_any(wanted):
    doc = spacy.blank("ja")("".join(wanted))
    mark_sentences(doc)
    assert [sentence.text for sentence in doc.sents] == wanted
