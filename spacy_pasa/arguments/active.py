"""The cases of a passive or a causative in its active form, so that one event counts as one.

    弟が犬に噛まれた        犬 NOM, 弟 ACC
    母が子に薬を飲ませた    母 CAUSER, 子 NOM, 薬 ACC
    私は雨に降られた        私 AFFECTED, 雨 NOM

The rules rest on short lists of verbs, in Sudachi's standard spelling. An unlisted verb in the passive is
taken to be transitive, and one in the causative to be intransitive.
"""

import re
from dataclasses import replace
from functools import lru_cache

from sudachipy import SplitMode

from ..records import CASES, Argument, Frame
from ..text.words import cut, morphemes
from .lexicon import ADVERSE, AGENTS, NEVER_PASSIVE

CAUSER, AFFECTED = "CAUSER", "AFFECTED"  # the roles that the active verb has no case for

_ORDER = {case: i for i, case in enumerate((CAUSER, AFFECTED, *CASES))}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Verbs without an object: the subject of their passive only suffers from the event.
_INTRANSITIVE = (
    ADVERSE
    | NEVER_PASSIVE
    | _words("""
    降る 死ぬ 泣く 逃げる 騒ぐ 座る 居座る 立つ 先立つ 入る 吹く 鳴く 倒れる 走る 歩く 暴れる 転ぶ 眠る 遊ぶ
    去る 黙る 泊まる 止まる 割り込む 寝込む 家出 欠席 遅刻 浮気 逃走 逃亡 自殺 駐車
""")
)
# Verbs that are addressed to someone in に, who is the subject of their passive.
_ADDRESSED = _words("""
    言う 聞く 尋ねる 問う 頼む 命じる 命ずる 勧める 求める 迫る 強いる 教える 告げる 伝える 知らせる 任せる
    与える 贈る 送る 渡す 手渡す 見せる 掛ける 課す 課する 科す 託す 授ける 話し掛ける 噛み付く 抱き付く
    吠える 絡む 質問 依頼 要求 要請 請求 命令 指示 説明 相談 報告 連絡 通知 宣告 告白 提案 授与 支給 感謝
    反対 追突
""")
# Verbs whose に is a goal or a result, and so no agent: 太郎に贈られた, 会長に選ばれた.
_WITH_GOAL = _words("""
    与える 贈る 送る 渡す 授ける 配る 支払う 払う 課す 課する 科す 託す 委ねる 向ける 捧げる 伝える 寄せる
    選ぶ 含む 限る 数える 授与 支給 付与 給付 提供 配布 送付 送信 譲渡 売却 適用 限定 分類 任命 選出 選任
    起用 抜擢 認定 指定
""")
# Verbs whose agent in に is often a thing: 波に流された.
_BY_THINGS = _INTRANSITIVE | _words("""
    囲む 包む 覆う 襲う 挟む 流す 飲む 呑む 轢く 跳ねる 撥ねる 打つ 刺す 噛む 押す 追う 阻む 遮る 縛る
    支える 守る 照らす 揺る 濡らす 冒す 侵す 蝕む 悩ます 驚かす 癒やす 惹く 見舞う 巻き込む 奪う 救う 助ける
    影響 左右 圧倒 魅了
""")
# Verbs whose causative leaves the object in を: 薬を飲ませた, against 花を咲かせた.
_TRANSITIVE = _words("""
    為る 遣る 飲む 食べる 食う 読む 書く 買う 売る 作る 使う 払う 持つ 聞く 見る 着る 履く 脱ぐ 運ぶ 言う
    歌う 取る 吸う 受ける 覚える 習う 学ぶ 考える 感ずる 思う 思い出す 忘れる 選ぶ 洗う 出す 入れる 含む
    負う 調べる 直す 手伝う 勉強 練習 確認 提出 負担 担当 使用 利用 購入 作成 掃除 理解 連想 認識 体験 経験
    実行 学習 記憶 入力 摂取
""")
_ACTOR_SUFFIX = re.compile(
    r"(者|人|員|長|師|士|官|手|民|客|生|王|主|親|友|社|局|省|庁|署|団|隊|軍|党|政府|企業|業界|たち|ら)$"
)


@lru_cache(maxsize=10_000)
def _spelling(lemma: str) -> str:
    """The spelling under which a verb would be listed. After を, Sudachi takes きく for a verb."""
    if any(lemma in verbs for verbs in (_ADDRESSED, _WITH_GOAL, _BY_THINGS, _TRANSITIVE)):
        return lemma
    words = list(morphemes(f"を{lemma[-50:]}", SplitMode.C))
    return words[1].normalized_form() if len(words) == 2 else lemma


def _can_act(argument: Argument) -> bool:
    if argument.exophor:
        return argument.exophor != "thing"
    words = cut(argument.core[-50:])[0][-1:]
    named = any(word.norm in AGENTS or word.detail == "人名" for word in words)
    return named or _ACTOR_SUFFIX.search(argument.core) is not None


def _passive(verb: str, first: dict[str, Argument]) -> dict[str, str]:
    subject, dative = first.get("NOM"), first.get("DAT")
    receives = verb in _ADDRESSED and ("ACC" in first or (subject is not None and _can_act(subject)))
    if "AGT" in first:
        agent = "AGT"
    elif dative and (verb in _BY_THINGS or (_can_act(dative) and (receives or verb not in _WITH_GOAL))):
        agent = "DAT"
    elif "ABL" in first and _can_act(first["ABL"]):
        agent = "ABL"
    else:
        agent = ""
    if receives and (agent == "DAT" or dative is None):
        own = "DAT"
    else:
        own = AFFECTED if "ACC" in first or verb in _INTRANSITIVE else "ACC"
    return {
        agent: "NOM",
        "NOM": own,
        "NOM2": "DAT" if verb in _ADDRESSED and own != "DAT" and not dative else AFFECTED,
    }


def _causative(verb: str, first: dict[str, Argument]) -> dict[str, str]:
    by_dative = "DAT" in first and _can_act(first["DAT"]) and not ("ACC" in first and verb in _INTRANSITIVE)
    return {"NOM": CAUSER, "DAT" if by_dative or verb in _TRANSITIVE else "ACC": "NOM"}


def _causative_passive(verb: str, first: dict[str, Argument]) -> dict[str, str]:
    """The subject is the one who acts already."""
    if "AGT" in first:
        return {"AGT": CAUSER}
    return {"DAT": CAUSER} if "DAT" in first and _can_act(first["DAT"]) else {}


_RULES = {"passive": _passive, "causative": _causative, "causative_passive": _causative_passive}


def active_arguments(frame: Frame) -> tuple[Argument, ...]:
    """A frame's arguments with the cases of the plain active verb. None is added or dropped."""
    if frame.voice not in _RULES:
        return frame.arguments
    # The corpora also mark a report's source as AGT (新聞によると), where the particle is a bare に.
    first = {a.case: a for a in reversed(frame.arguments) if (a.case, a.particle) != ("AGT", "に")}
    cases = _RULES[frame.voice](_spelling(frame.lemma), first)
    renamed = (
        replace(argument, case=cases.get(argument.case, argument.case)) for argument in frame.arguments
    )
    return tuple(sorted(renamed, key=lambda argument: _ORDER.get(argument.case, len(_ORDER))))
