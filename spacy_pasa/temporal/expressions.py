"""Read a Japanese time expression as steps: 昨日の午後3時 is yesterday, afternoon, 3 o'clock."""

import re
from collections.abc import Callable

from .lexicon import ERAS, WEEKDAYS, WORDS, Step

# No time expression is this long, and the limit bounds the work and the size of numbers.
_LONGEST = 100
# Broadcasters count on past midnight.
_LAST_HOUR = 47
_DIGITS = {character: value for value, character in enumerate("〇一二三四五六七八九")} | {"零": 0}
_POWERS = {"十": 10, "廿": 20, "百": 100, "千": 1000}
_NUMERAL = re.compile(
    r"[\d〇零一二三四五六七八九十廿百千]*[〇零一二三四五六七八九十廿百千]\d*(?=[年月日分秒週]|時(?!期)|.[月曜]|世紀|四半期)|元(?=年)"
)
_MONTH = "[かヶケカヵ箇]月"
_UNITS = {"年": "year", "世紀": "century", "月": "month", "週": "week", "週間": "week", "日": "day"}
_SECONDS = {"時間": 3600, "分": 60, "秒": 1}
_AMOUNT = re.compile(rf"([\d数何半]+)(年|世紀|{_MONTH}|週間?|日|時間|分|秒)(半?)")


def _arabic(match: re.Match[str]) -> str:
    """二千二十四 and 二〇二四 are both 2024."""
    if match[0] == "元":
        return "1"
    total = run = 0
    for character in match[0]:
        if character in _POWERS:
            total, run = total + (run or 1) * _POWERS[character], 0
        else:
            run = run * 10 + int(_DIGITS.get(character, character))
    return str(total + run)


def _offset(amounts: str, side: str) -> list[Step]:
    """3日後, 1年半前, 2時間30分後. An amount that is not exact (数年前) gives only its unit."""
    sign = -1 if side in ("前", "まえ") else 1
    steps: list[Step] = []
    for number, name, half in _AMOUNT.findall(amounts):
        unit = _UNITS.get(name, "month")
        if not number.isdecimal() and number != "半":
            return [("unknown", "day" if name in _SECONDS else unit)]
        count = 0.5 if number == "半" else int(number) + 0.5 * bool(half)
        if name in _SECONDS:
            steps.append(("later", sign * int(count * _SECONDS[name])))
        elif unit == "week":
            steps.append(("offset", sign * int(count * 7), "day"))
        elif unit == "year" and count % 1:
            steps.append(("offset", sign * int(count * 12), "month"))
        elif unit == "month" and count % 1:
            steps.append(("offset", sign * int(count * 30), "day"))
        else:
            steps.append(("offset", sign * int(count), unit))
    return steps


def _year(name: str | None, digits: str, kind: str | None) -> list[Step]:
    number, unit = int(digits), {"度": "fiscal", "代": "decade"}.get(kind or "", "year")
    if name in ERAS:
        # The decades of an era are not those of the calendar.
        return [("vague", "PAST_REF") if unit == "decade" else ("era", name, number, unit)]
    if name in ("紀元前", "前", "BC"):
        return [("year", -number, unit)]
    if number >= 100 or name == "西暦":
        return [("year", number, unit)]
    return [("short_year", number, unit) if name is None else ("era", name, number, unit)]


def _date(year: str | None, month: str, day: str | None) -> list[Step]:
    start: list[Step] = [("year", int(year), "year")] if year else []
    return [*start, ("date", int(month), int(day)) if day else ("month", int(month))]


def _clock(hour: str, minute: str | None, second: str | None) -> list[Step]:
    minutes = 30 if minute == "半" else int(minute or 0)
    if int(hour) > _LAST_HOUR or minutes > 59:
        return [("day_part", "TXX:XX")]
    casual = minute in (None, "半") and not hour.startswith("0")
    return [("clock", int(hour) * 3600 + minutes * 60 + int(second or 0), casual)]


def _weekday(name: str | None) -> int | None:
    return WEEKDAYS.index(name) + 1 if name else None


def _choice(words: list[str]) -> str:
    return "|".join(sorted(map(re.escape, words), key=len, reverse=True))


# An older era's name is two kanji, or four after 天平, that do not end in a time word (翌, 同, 去る).
_ERA = rf"{_choice(list(ERAS))}|紀元前|前|BC|西暦|(?![翌同今昨来去現当])(?:天平)?[一-龥]{{2}}"
_LENGTH = rf"[\d数何半]+(?:年|世紀|{_MONTH}|週間?|日|時間|分|秒)半?"
_SPANS = {"ここ": "PRESENT_REF", "この": "PRESENT_REF", "過去": "PAST_REF", "今後": "FUTURE_REF"}
# The first pattern that matches wins, and its groups are the arguments of its function.
_RULES: list[tuple[str, Callable[..., list[Step]]]] = [
    (
        rf"((?:{_LENGTH})+)(?:ほど|程|くらい|ぐらい|以上|近く|余り|も)?(前(?![半後期])|まえ|後(?![半期])|あと|先)",
        _offset,
    ),
    (rf"(?:その|そこから|それから)(?={_LENGTH})", lambda: [("then",)]),
    (rf"(ここ|この|過去|今後){_LENGTH}間?(?!\d)", lambda word: [("vague", _SPANS[word])]),
    (r"第?\d+日目", lambda: [("unknown", "day")]),
    # Durations and frequencies lie nowhere.
    (rf"\d+(?:時間(?:\d+分)?|[日年週分]間|{_MONTH})|毎.*", list),
    (r"(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?:T|(?=\d\d?:)|(?![\d年]))", _date),
    (r"()(\d\d?)/(\d\d?)", _date),
    (r"(\d{4})年(\d+)月期", lambda year, month: [("year", int(year) - (month != "12"), "fiscal")]),
    (rf"({_ERA})?(\d+)(?:[-/]\d+)?年(?![生目ぶ]|[前後]$)(度|代)?", _year),
    (r"(紀元前)?(\d+)世紀", lambda bc, n: [("year", (int(n) * 100 - 50) * (-1 if bc else 1), "century")]),
    (r"第([1-4])四半期|Q([1-4])|([1-4])Q", lambda *n: [("year_part", "-Q" + "".join(filter(None, n)), None)]),
    (rf"第([1-5])(?:週|([{WEEKDAYS}])曜日?)", lambda n, name: [("nth_week", int(n), _weekday(name))]),
    (r"翌(?=\d+[時:])", lambda: [("from_then", 1, "day"), ("day_part", "TMO")]),
    (r"(?:翌|あくる|明くる)(?=(?:\d+月)?\d+日)", lambda: [("from_then", 1, "day")]),
    (r"(?:翌|あくる|明くる)(?=\d+月)", lambda: [("from_then", 1, "month")]),
    # The 日 may be left to the end of a range: 3月6〜7日.
    (r"()(\d+)月(?:の?(\d+)(?:日|$))?", _date),
    (r"(\d+)日", lambda day: [("day", int(day))]),
    (r"(\d+)時(\d+|半)?分?(?:(\d+)秒)?", _clock),
    (r"(\d\d?):(\d\d)(?::(\d\d))?", _clock),
    (r"同(\d\d?)分", lambda minute: [("minute", int(minute))]),
    (
        rf"([{WEEKDAYS}])曜日?|\(([{WEEKDAYS}])(?:・祝)?\)",
        lambda long, short: [("weekday", _weekday(long or short))],
    ),
    (r"\([^)]*(?:UTC|JST|GMT|時間|日本)[^)]*\)|(?:現地|日本)時間", list),
    (r"^\D+?(?:時代|年間)", lambda: [("vague", "PAST_REF")]),
    (f"({_choice(list(WORDS))})", lambda word: list(WORDS[word])),
    (r"(?<!\d)([12]\d{3})(?!\d)", lambda year: [("year", int(year), "year")]),
]
# A period that is named by what happened in it: 高度成長期, 子供の頃, 第二次世界大戦後.
_PERIOD = re.compile(r"(?:..期|の(?:頃|ころ|時|とき)|[いた](?:頃|ころ)|戦争?直?[前中後]|時代)(?:初め|末)?$")
_PATTERN = re.compile("|".join(f"({pattern})" for pattern, _ in _RULES))


def _by_group() -> dict[int | None, tuple[Callable[..., list[Step]], slice]]:
    """Each rule's function and the place of its groups, by the number of the group around it."""
    table: dict[int | None, tuple[Callable[..., list[Step]], slice]] = {}
    group = 1
    for pattern, function in _RULES:
        size = re.compile(pattern).groups
        table[group] = function, slice(group, group + size)
        group += size + 1
    return table


_BY_GROUP = _by_group()


def read_steps(text: str) -> list[Step]:
    """The steps of an expression; none if it is no time, like 秋葉原, or only a duration."""
    if len(text) > _LONGEST:
        return []
    text = _NUMERAL.sub(_arabic, text)
    steps: list[Step] = []
    understood, numbered = 0, False
    for match in _PATTERN.finditer(text):
        function, groups = _BY_GROUP[match.lastindex]
        steps += function(*match.groups()[groups])
        understood += len(match[0])
        numbered = numbered or match[0][0].isdecimal()
    if text.isascii():
        # Digits mean the same in any language, but half of an English date would give a wrong value.
        return steps if understood == len(text) else []
    if steps and (numbered or "の" in text or 2 * understood > len(text)):
        return steps
    return [("vague", "PAST_REF")] if _PERIOD.search(text) else []
