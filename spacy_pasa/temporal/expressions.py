"""Read a Japanese time expression as steps: 昨日の午後3時 is yesterday, afternoon, 3 o'clock."""

import re
from collections.abc import Callable

from .lexicon import ERAS, WEEKDAYS, WORDS, Step

# No time expression is this long, and the limit bounds the work and the size of numbers.
_LONGEST = 100
_DIGITS = {character: value for value, character in enumerate("〇一二三四五六七八九")} | {"零": 0}
_POWERS = {"十": 10, "廿": 20, "百": 100, "千": 1000}
_NUMERAL = re.compile(
    r"[\d〇零一二三四五六七八九十廿百千]*[〇零一二三四五六七八九十廿百千]\d*(?=[年月日時分秒週]|.月|世紀|四半期)|元(?=年)"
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
        elif unit == "year" and count % 1:
            steps.append(("offset", sign * int(count * 12), "month"))
        else:
            steps.append(("offset", sign * int(count), unit))
    return steps


def _year(name: str | None, digits: str, kind: str | None) -> list[Step]:
    number, unit = int(digits), {"度": "fiscal", "代": "decade"}.get(kind or "", "year")
    if name in ERAS:
        # The decades of an era are not those of the calendar.
        return [("vague", "PAST_REF") if unit == "decade" else ("year", ERAS[name] + number - 1, unit)]
    if name in ("紀元前", "前", "BC"):
        return [("year", -number, unit)]
    if number >= 100 or name == "西暦":
        return [("year", number, unit)]
    return [("short_year", number, unit) if name is None else ("year", None, unit)]


def _date(year: str, month: str, day: str | None) -> list[Step]:
    return [("year", int(year), "year"), ("month", int(month)), *([("day", int(day))] if day else [])]


def _clock(hour: str, minute: str | None, second: str | None) -> list[Step]:
    return [("clock", int(hour), 30 if minute == "半" else int(minute or 0), second and int(second))]


def _choice(words: list[str]) -> str:
    return "|".join(sorted(map(re.escape, words), key=len, reverse=True))


# An older era's name is any two kanji that are no time word (翌年, 同年, 今年).
_ERA = rf"{_choice(list(ERAS))}|紀元前|前|BC|西暦|(?![翌同今昨来去])[一-龥]{{2}}"
# The first pattern that matches wins, and its groups are the arguments of its function.
_RULES: list[tuple[str, Callable[..., list[Step]]]] = [
    (
        rf"((?:[\d数何半]+(?:年|世紀|{_MONTH}|週間?|日|時間|分|秒)半?)+)(?:ほど|程|くらい|ぐらい|以上|近く|余り)?"
        r"(前(?!半|後)|まえ|後(?!半)|あと|先)",
        _offset,
    ),
    (rf"\d+(?:時間|日間|年間|週間|分間|{_MONTH})|毎.", lambda: [("duration",)]),
    (r"(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?(?![\d年])", _date),
    (r"(\d\d?)/(\d\d?)", lambda month, day: [("month", int(month)), ("day", int(day))]),
    (r"(\d{4})年\d+月期", lambda year: [("year", int(year) - 1, "fiscal")]),
    (rf"({_ERA})?(\d+)(?:[-/]\d+)?年(度|代)?", _year),
    (r"(紀元前)?(\d+)世紀", lambda bc, n: [("year", (int(n) * 100 - 50) * (-1 if bc else 1), "century")]),
    (r"第([1-4])四半期|Q([1-4])|([1-4])Q", lambda *n: [("year_part", "-Q" + "".join(filter(None, n)))]),
    (r"(\d+)月", lambda month: [("month", int(month))]),
    (r"(\d+)日", lambda day: [("day", int(day))]),
    (r"(\d+)時(\d+|半)?分?(?:(\d+)秒)?", _clock),
    (r"(\d\d?):(\d\d)(?::(\d\d))?", _clock),
    (r"(\d+)分", lambda minute: [("minute", int(minute))]),
    (
        rf"([{WEEKDAYS}])曜日?|\(([{WEEKDAYS}])(?:・祝)?\)",
        lambda long, short: [("weekday", WEEKDAYS.index(long or short) + 1)],
    ),
    (r"\((?:UTC|JST|GMT|現地|日本)[^)]*\)|(?:現地|日本)時間", lambda: []),
    (r"\D+?(?:時代|年間|の頃|のころ)", lambda: [("vague", "PAST_REF")]),
    (f"({_choice(list(WORDS))})", lambda word: list(WORDS[word])),
    (r"(?<!\d)([12]\d{3})(?!\d)", lambda year: [("year", int(year), "year")]),
]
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
    understood = 0
    for match in _PATTERN.finditer(text):
        function, groups = _BY_GROUP[match.lastindex]
        steps += function(*match.groups()[groups])
        understood += len(match[0])
    steps = [step for step in steps if step[0] not in ("duration",)]
    return steps if 2 * understood > len(text) else []
