"""Voice. れる and られる also mark respect and ability, which leave the cases as they are and count as active."""

import re

from ..text.words import Word
from .analysis import Link
from .content import SHORT_CAUSATIVES, Content


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_VOICE = re.compile(r"\w+ (?:する |始める |続ける )*(せる )?(れる )?")
_HUMBLE = ("て いただく ", "て もらう ")  # 送らせていただく: the subject is the one who sends
# Verbs are listed by Sudachi's standard spelling.
_NEVER_PASSIVE = _words(
    "居る おる 成る 行く 帰る 戻る 住む 亡くなる 出掛ける 生きる 起きる 寝る 出る 過ごす 暮らす 勤める 務める 働く 通う "
    "悩む 困る 迷う 頑張る 仰る 会う 着く 耐える 降りる 見える 疲れる 慣れる 出席 参加 到着 来店 来日 来場 来院 来社 "
    "卒業 結婚 退職 就任 活躍 入院 退院 帰国 逝去 出発 宿泊 滞在 入会 入学 苦労 出演 勤務"
)
_ADVERSE = _words("来る 死ぬ 泣く 逃げる 降る 辞める 休む 騒ぐ")  # passive with the one who does it in に
_MOSTLY_POTENTIAL = _words(
    "食べる 信ずる 信じる 忘れる 着る 借りる 受ける 続ける 得る 感ずる 感じる 覚える 答える 止める 避ける 考える 思う 応える"
)
_SUFFERED = _words(
    "言う 呼ぶ 叱る 怒る 褒める 頼む 聞く 誘う 招く 選ぶ 殺す 襲う 騙す 盗む 奪う 取る 踏む 殴る 刺す 噛む 撃つ 断る 知る "
    "問う 求める 迫る 認める 与える 教える 助ける 救う 任せる 命ずる 命じる 勧める 責める 苛める 捕らえる 訴える 尋ねる "
    "追う 囲む 包む 恵む 癒やす 愛する 慕う 嫌う 笑う 疑う 惹く 引く 巻く 込む 強いる 限る 用いる 名付ける 禁ずる 禁じる "
    "逮捕 起訴 任命 選出 表彰 解雇 解任 評価 招待 搬送 紹介 批判 非難 注意 指摘 診断 請求 要求 殺害 尊敬 信頼 期待 採用 "
    "派遣 魅了 登録 認定 処分 拘束 逮捕 指名 推薦 質問 感謝 警告"
)
_RESPECTED = _words(
    "先生 様 さん 方 方々 皆様 皆さん 客 社長 会長 部長 課長 教授 陛下 殿下 天皇 皇后 氏 先輩 貴方 貴社 御社 どなた 奥様"
)
_PEOPLE = _RESPECTED | _words(
    "人 者 私 僕 俺 彼 彼女 誰 皆 達 親 父 母 兄 姉 弟 妹 妻 夫 子 子供 息子 娘 友達 友人 家族 上司 部下 同僚 犯人 "
    "赤ちゃん 警察 店員 犬 猫 熊 虫 鳥 烏 鹿 魚 雨 雪 敵 相手 親戚"
)


def _is_one_of(nouns: frozenset[str], words: list[Word], word: int) -> bool:
    return any(part.norm in nouns for part in words[word : word + 2])  # the head word, or its title


def _is_passive(words: list[Word], content: Content, rest: str, links: list[Link]) -> bool:
    """Whether the れる after `content` is passive. `rest` holds the endings after it."""
    verb = words[content.last]
    best = {link.case: link.target for link in reversed(links)}
    subject, dative = best.get("NOM"), best.get("DAT")
    if verb.norm in _NEVER_PASSIVE and content.first == content.last:
        return False
    if content.first and words[content.first - 1].norm == "御" and verb.form == "*":  # ご利用される
        return False
    if "AGT" in best:
        return True
    if isinstance(dative, int) and (
        _is_one_of(_PEOPLE, words, dative) or words[dative].detail == "人名" or words[dative].pos == "代名詞"
    ):
        return words[dative].norm not in ("此処", "此方", "其処", "其方", "何処") or verb.norm != "来る"
    if verb.norm == "来る":
        return rest.startswith(("て も ", "て は ", "て OTHER "))  and subject == "author"
    if verb.norm in _SUFFERED or verb.norm in _ADVERSE:
        return True
    if subject == "reader" or (isinstance(subject, int) and _is_one_of(_RESPECTED, words, subject)):
        return False
    progressive = rest.startswith("て いる ")
    if verb.norm in _MOSTLY_POTENTIAL:
        return progressive or rest.startswith(("て 仕舞う ", "て 来る "))
    if not verb.conjugation.startswith(("上一段", "下一段")) or progressive:
        return True  # other verbs have a potential form of their own
    if rest.startswith(("ない ", "ます ない ", "そう ", "よう ")):
        return False
    return not ("NOM2" in best or ("ACC" in best and not rest.startswith(("た ", "ます た ", "て ", "COMMA "))))


def voice_of(words: list[Word], content: Content, endings: str, links: list[Link]) -> str:
    short = words[content.last].lemma in SHORT_CAUSATIVES
    if not short and "れる " not in endings and "せる " not in endings:
        return "active"
    match = _VOICE.match(endings)
    assert match is not None
    rest = endings[match.end() :]
    if short or match[1]:
        return "causative_passive" if match[2] else "active" if rest.startswith(_HUMBLE) else "causative"
    return "passive" if match[2] and _is_passive(words, content, rest, links) else "active"
