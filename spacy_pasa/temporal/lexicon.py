"""The words of Japanese time expressions, each as the steps that it stands for (see `values`)."""

from typing import Any

Step = tuple[Any, ...]

# The first year of each era.
ERAS = {"明治": 1868, "大正": 1912, "昭和": 1926, "平成": 1989, "令和": 2019}
ERAS |= dict(zip("MTSHR", ERAS.values(), strict=True))
WEEKDAYS = "月火水木金土日"

# Words that count from the time of writing, by the number of units.
_FROM_NOW = {
    "day": {
        -3: "一昨々日 一昨昨日 さきおととい",
        -2: "一昨日 おととい おとつい",
        -1: "昨日 きのう",
        0: "今日 本日 きょう",
        1: "明日 あした あす",
        2: "明後日 あさって",
        3: "明々後日 明明後日 しあさって",
    },
    "week": {-2: "先々週 先先週", -1: "先週 昨週", 0: "今週 本週", 1: "来週 次週", 2: "再来週"},
    "month": {-2: "先々月 先先月", -1: "先月 昨月", 0: "今月 本月 当月", 1: "来月 次月", 2: "再来月"},
    "quarter": {-1: "前四半期", 0: "今四半期 当四半期", 1: "来四半期 次四半期"},
    "year": {
        -2: "一昨年 おととし",
        -1: "昨年 去年 旧年 昨季 昨シーズン",
        0: "今年 本年 ことし 今季 今シーズン",
        1: "来年 明年 来季 来シーズン",
        2: "再来年",
    },
    "fiscal": {
        -2: "一昨年度 前々年度",
        -1: "昨年度 前期 昨期",
        0: "今年度 本年度 当年度 今期 当期",
        1: "来年度 次年度 新年度 来期 次期",
        2: "再来年度",
    },
    "century": {-1: "前世紀", 0: "今世紀", 1: "来世紀"},
}
# Words that count from the time last spoken of.
_FROM_THEN = {
    "day": {
        -2: "前々日",
        -1: "前日 前の日",
        0: "同日 当日 その日 この日 あの日 即日",
        1: "翌日 次の日 あくる日 明くる日",
        2: "翌々日",
    },
    "week": {-2: "前々週", -1: "前週 前の週", 0: "同週 その週", 1: "翌週 次の週", 2: "翌々週"},
    "month": {-2: "前々月", -1: "前月 前の月", 0: "同月 その月 この月", 1: "翌月 次の月", 2: "翌々月"},
    "year": {-2: "前々年", -1: "前年 前の年", 0: "同年 その年 この年 同じ年", 1: "翌年 次の年", 2: "翌々年"},
    "fiscal": {-1: "前年度", 0: "同年度", 1: "翌年度"},
}
_DAY_PARTS = {
    "TMO": "朝 午前 午前中 未明 早朝 明け方 夜明け 朝方 朝一 朝イチ AM am",
    "TMI": "昼 お昼 昼間 昼休み 昼前 ランチタイム",
    "TAF": "午後 昼過ぎ 昼すぎ 昼下がり 放課後 午後一 午後イチ PM pm",
    "TEV": "夕 夕方 夕刻 夕暮れ 日没",
    "TNI": "夜 晩 夜間 深夜 夜中 真夜中 夜半 夜更け",
}
# With the month in which the part lies, where that is certain.
_YEAR_PARTS = {
    ("-SP", 4): "春 春休み",
    ("-SU", 8): "夏 夏休み",
    ("-FA", 10): "秋",
    ("-WI", None): "冬 冬休み",
    ("-H1", None): "上半期 上期",
    ("-H2", None): "下半期 下期",
    ("", 1): "年初 年頭",
    ("", 12): "年末 暮れ 年の瀬 歳末",
}
_VAGUE = {
    "PRESENT_REF": (
        "今 いま 現在 最近 近年 現状 現代 現時点 現段階 目下 ただいま ただ今 只今 近頃 近ごろ 昨今 "
        "この頃 このごろ このところ 今回 今や 今般 こんにち このたび この度 今どき 現行 今現在"
    ),
    "PAST_REF": (
        "先日 以前 昔 むかし 当時 かつて 過去 従来 当初 往時 古く 先ほど 先程 さきほど さっき この前 "
        "この間 こないだ 前回 先頃 先ごろ 先般 先年 過日 これまで 今まで 戦前 戦中 戦後 戦時 幕末 維新 "
        "古代 中世 近世 近代 古来 元来 一時期 一昔前 ひと昔前 少し前 大昔 往年 晩年 生前 南北朝 明治 "
        "大正 昭和 平成 江戸 鎌倉 室町 平安"
    ),
    "FUTURE_REF": (
        "今後 将来 後日 未来 これから 近日 近々 近く いずれ いつか 後ほど のちほど 後で あとで 今度 "
        "次回 まもなく 間もなく もうすぐ そのうち 当面 以後 この後 このあと この先 近い将来"
    ),
}
# Words that are short for others.
_SHORT = {
    "今朝 けさ": "今日 朝",
    "今夜 今晩": "今日 夜",
    "今夕": "今日 夕",
    "昨夜 昨晩 ゆうべ 夕べ": "昨日 夜",
    "一昨夜 一昨晩": "一昨日 夜",
    "昨朝": "昨日 朝",
    "明朝": "明日 朝",
    "明晩 明夜": "明日 夜",
    "翌朝 次の朝": "翌日 朝",
    "翌晩 翌夜": "翌日 夜",
    "前夜 前の晩 前の夜": "前日 夜",
    "その夜 その晩 同夜 当夜": "同日 夜",
    "先週末": "先週 週末",
    "今週末 この週末": "今週 週末",
    "来週末": "来週 週末",
    "昨春": "昨年 春",
    "昨夏": "昨年 夏",
    "昨秋": "昨年 秋",
    "昨冬": "昨年 冬",
    "今春 この春": "今年 春",
    "今夏 この夏": "今年 夏",
    "今秋 この秋": "今年 秋",
    "今冬 この冬": "今年 冬",
    "来春": "来年 春",
    "来夏": "来年 夏",
    "来秋": "来年 秋",
    "来冬": "来年 冬",
    "翌春": "翌年 春",
}
_OTHERS: dict[str, tuple[Step, ...]] = {
    "週末 土日": (("weekend",),),
    "月末 月初 月内": (("within", "month"),),
    "週内": (("within", "week"),),
    "年内": (("within", "year"),),
    "年度末 年度内 年度初め 期末": (("within", "fiscal"),),
    "年明け 年始 正月 新年": (("month", 1),),
    "元日 元旦": (("date", 1, 1),),
    "大晦日 大みそか": (("date", 12, 31),),
    "クリスマス": (("date", 12, 25),),
    "クリスマスイブ イブ": (("date", 12, 24),),
    "末日": (("last_day",),),
    "正午": (("clock", 12 * 3600, False),),
    "ある日 初日 最終日": (("unknown", "day"),),
    "ある年": (("unknown", "year"),),
    "同時刻 同時": (("later", 0),),
    "週明け": (("weekday", 1),),
    "お盆 盆": (("month", 8),),
    "ゴールデンウィーク GW 大型連休": (("month", 5),),
    "来る きたる": (("toward", 1),),
    "次の 今度の": (("toward", 1), ("vague", "FUTURE_REF")),
    "去る さる": (("toward", -1),),
    "この前の 先日の この間の こないだの": (("toward", -1), ("vague", "PAST_REF")),
}
# Words that add nothing to a value.
_FILLERS = (
    "の 頃 ごろ ころ 末 初め 始め はじめ 初頭 上旬 初旬 中旬 下旬 半ば 前半 後半 中 付 約 およそ "
    "大体 同 翌 初 先 口 頭 終わり 終盤 明け 限り いっぱい 過ぎ すぎ 早々 時点 ( ) 、"
)


def _table() -> dict[str, tuple[Step, ...]]:
    groups = _OTHERS | {_FILLERS: ()}
    for kind, units in (("from_now", _FROM_NOW), ("from_then", _FROM_THEN)):
        for unit, counts in units.items():
            groups |= {words: ((kind, count, unit),) for count, words in counts.items()}
    for kind, codes in (("day_part", _DAY_PARTS), ("vague", _VAGUE)):
        groups |= {words: ((kind, code),) for code, words in codes.items()}
    groups |= {words: (("year_part", *part),) for part, words in _YEAR_PARTS.items()}
    table = {word: steps for words, steps in groups.items() for word in words.split()}
    for words, meaning in _SHORT.items():
        table |= dict.fromkeys(words.split(), tuple(step for word in meaning.split() for step in table[word]))
    return table


WORDS = _table()
