import pytest

from spacy_pasa.arguments.active import active_arguments
from spacy_pasa.records import EXOPHORS, Argument, Frame


def argument(written):
    case, text, *particle = written.split(":")
    exophor = text if text in EXOPHORS else None
    return Argument(
        case, 0, 1, 0, text, text, particle[0] if particle else None, exophor, "dep", 1.0, None, None
    )


@pytest.mark.parametrize(
    "lemma, voice, written, active",
    [
        ("噛む", "active", "NOM:犬 ACC:弟", "NOM:犬 ACC:弟"),
        ("噛む", "passive", "NOM:弟 DAT:犬", "NOM:犬 ACC:弟"),
        ("ほめる", "passive", "NOM:太郎 NOM:花子 DAT:田中", "NOM:田中 ACC:太郎 ACC:花子"),
        ("流す", "passive", "NOM:橋 DAT:濁流", "NOM:濁流 ACC:橋"),
        ("建てる", "passive", "NOM:寺 DAT:山 AGT:僧", "NOM:僧 ACC:寺 DAT:山"),
        ("開く", "passive", "NOM:会議 DAT:person AGT:新聞:に", "NOM:person ACC:会議 AGT:新聞"),
        ("叱る", "passive", "NOM:子 ABL:先生", "NOM:先生 ACC:子"),
        ("置く", "passive", "NOM:本 DAT:机", "ACC:本 DAT:机"),
        ("選ぶ", "passive", "NOM:彼 DAT:会長", "ACC:彼 DAT:会長"),
        ("贈る", "passive", "NOM:賞 DAT:太郎", "ACC:賞 DAT:太郎"),
        ("頼む", "passive", "NOM:私 ACC:仕事 DAT:上司", "NOM:上司 ACC:仕事 DAT:私"),
        ("話しかける", "passive", "NOM:私 DAT:店員", "NOM:店員 DAT:私"),
        ("盗む", "passive", "NOM:私 ACC:財布 DAT:泥棒", "AFFECTED:私 NOM:泥棒 ACC:財布"),
        ("降る", "passive", "DAT:雨", "NOM:雨"),
        ("降る", "passive", "NOM:author DAT:雨", "AFFECTED:author NOM:雨"),
        ("飲む", "causative", "NOM:母 ACC:薬 DAT:子", "CAUSER:母 NOM:子 ACC:薬"),
        ("飲む", "causative", "NOM:母 ACC:薬", "CAUSER:母 ACC:薬"),
        ("行く", "causative", "NOM:母 ACC:子 DAT:学校", "CAUSER:母 NOM:子 DAT:学校"),
        ("会う", "causative", "NOM:母 ACC:子 DAT:先生", "CAUSER:母 NOM:子 DAT:先生"),
        ("向上", "causative", "NOM:工場 ACC:品質", "CAUSER:工場 NOM:品質"),
        ("飲む", "causative_passive", "NOM:子 ACC:薬 DAT:母", "CAUSER:母 NOM:子 ACC:薬"),
        ("行く", "causative_passive", "NOM:子 DAT:学校", "NOM:子 DAT:学校"),
    ],
)
def test_active_cases(lemma, voice, written, active):
    arguments = tuple(map(argument, written.split()))
    frame = Frame(0, 1, lemma, lemma, "predicate", voice, False, "asserted", arguments, None)
    assert " ".join(f"{found.case}:{found.text}" for found in active_arguments(frame)) == active
