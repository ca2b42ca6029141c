"""The samples were written for these tests, in the format that public readers of the corpus expect."""

from pathlib import Path

import pytest

from spacy_pasa.corpora.ntc import read_ntc, split_files

SAMPLES = Path(__file__).parents[2] / "assets/samples/ntc"
ARTICLE, EDITORIAL = "950101-0000-950101001.ntc", "9501ED-0000-950102001.ntc"


def frames(path, **options):
    text, gold = read_ntc(path, **options)

    def show(answer):
        return answer if isinstance(answer, str) else text[slice(*answer)]

    return [
        (
            show(frame.word)[:2],
            frame.kind,
            *([show(x) for x in slot.arguments] for slot in frame.slots.values()),
        )
        for frame in gold.frames
    ]


@pytest.mark.parametrize("tree", ["knp", "ipa"])
def test_frames(tree):
    assert frames(SAMPLES / tree / ARTICLE) == [
        ("点検", "event_noun", ["町", "町"], ["橋"], []),  # two morphemes share an id
        ("始め", "predicate", ["町", "町"], ["点検"], []),
        ("報告", "predicate", ["技師"], ["結果"], ["町", "町"]),  # tagged on する
        ("作っ", "predicate", ["技師"], ["地図"], []),  # its DAT names an id that nothing has
    ]
    assert frames(SAMPLES / tree / EDITORIAL)[1:3] == [
        ("点検", "predicate", ["author"], ["地図"], []),
        ("修理", "event_noun", ["person"], ["橋", "道"], []),
    ]


@pytest.mark.parametrize("tree", ["knp", "ipa"])
def test_syntax(tree):
    text, gold = read_ntc(SAMPLES / tree / ARTICLE)
    assert gold.bunsetsu_heads == [2, 2, -1, 6, 6, 6, -1, 8, -1]
    assert "".join(text[slice(*word)] for word in gold.words) == text
    phrases = [(text[slice(*x.span)], x.bunsetsu, x.head, x.verbal) for x in gold.phrases]
    assert phrases[:4] == [
        ("町は", 0, 3, False),
        ("橋", 1, 2, False),
        ("点検を", 1, 3, False),
        ("始めた。", 2, -1, True),
    ]
    assert phrases[7] == ("報告した。", 6, -1, True)
    _, gold = read_ntc(SAMPLES / tree / EDITORIAL)
    assert [x.bunsetsu for x in gold.phrases if x.parallel] == [4]


def edited(tmp_path, old, new, encoding="euc_jp"):
    path = tmp_path / ARTICLE
    path.write_text((SAMPLES / "knp" / ARTICLE).read_text("euc_jp").replace(old, new), encoding)
    return path


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("\n", "\r\n", "euc_jp"),
        ("\n", " \n\n", "euc_jp"),
        ("# S-ID:950101001-001", "\ufeff# S-ID:1", "utf-8"),
    ],
)
def test_files_saved_another_way_read_the_same(tmp_path, old, new, encoding):
    assert frames(edited(tmp_path, old, new, encoding), encoding=encoding) == frames(
        SAMPLES / "knp" / ARTICLE
    )


@pytest.mark.parametrize("surface", ["*", "#", "EOS", "\u3000"])
def test_the_formats_own_symbols_are_words(tmp_path, surface):
    assert frames(edited(tmp_path, "地図 ちず", f"{surface} {surface}"))[-1][3] == [surface]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("は は * 助詞", "は 助詞", "line 4: expected # S-ID"),
        ('id="2"', "id=2", "line 6: expected # S-ID"),
        ("* 1 2D", "* 1 7D", "line 12: .* does not have"),
        ("EOS\n", "", "line 13: expected bunsetsu 3 or EOS"),
        ("* 0 2D\n", "", "line 2: .* before the first bunsetsu"),
    ],
)
def test_bad_lines_are_named(tmp_path, old, new, message):
    with pytest.raises(ValueError, match=message):
        read_ntc(edited(tmp_path, old, new))


def test_wrong_encoding_and_cut_files(tmp_path):
    with pytest.raises(ValueError, match="line 3: not euc_jp.*--encoding"):
        read_ntc(edited(tmp_path, "", "", "utf-8"))
    (tmp_path / ARTICLE).write_bytes((SAMPLES / "knp" / ARTICLE).read_bytes()[:-4])
    with pytest.raises(ValueError, match="cut short"):
        read_ntc(tmp_path / ARTICLE)


def test_standard_split(tmp_path):
    with pytest.raises(ValueError, match="dat/ntc/knp"):
        split_files(tmp_path, "train")
    expected = {
        "train": ["950101", "950111", "9501ED", "9508ED"],
        "dev": ["950112", "950113", "9509ED"],
        "test": ["950114", "950117", "9510ED", "9512ED"],
    }
    for prefixes in expected.values():
        for prefix in prefixes:
            (tmp_path / f"{prefix}-0000-1.{'NTC' if 'ED' in prefix else 'ntc'}").touch()
    assert {split: [path.name[:6] for path in split_files(tmp_path, split)] for split in expected} == expected
