"""The date of writing, as people and spreadsheets put it in a cell."""

import datetime
import re
import unicodedata

from ..temporal.lexicon import ERAS

_ERAS = ERAS | {
    letter: ERAS[era] for letter, era in zip("MTSHR", ("明治", "大正", "昭和", "平成", "令和"), strict=True)
}
# What follows the day (a weekday, a time, a zone) is left alone: the date is the writer's own.
_DATE = re.compile(
    rf"(?:(?P<era>{'|'.join(_ERAS)}) ?(?P<regnal>\d\d?|元)|(?P<year>\d{{4}}))"
    r" ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)(?:$|[日T( ])"
)
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:$|\.0$|[T ]|\d{6}$)")
_SERIAL = re.compile(r"([2-6]\d{4})(?:\.\d+)?")  # Excel's count of days, from 1954 to 2091
_SERIAL_ZERO = datetime.date(1899, 12, 30)
_MISSING = frozenset(["", "-", "NA", "N/A", "#N/A", "NAN", "NAT", "NULL", "NONE", "不明", "なし"])


def _parse(text: str) -> datetime.date:
    if match := _DATE.match(text):
        year = int(match["year"] or _ERAS[match["era"]] + int(match["regnal"].replace("元", "1")) - 1)
        return datetime.date(year, int(match["month"]), int(match["day"]))
    if match := _COMPACT.match(text):
        return datetime.date(*map(int, match.groups()))
    if match := _SERIAL.fullmatch(text):
        return _SERIAL_ZERO + datetime.timedelta(int(match[1]))
    raise ValueError(text)


def read_date(value: object) -> datetime.date | None:
    """None for an empty cell. The year must come first, since 01/05/2024 can be read in two ways."""
    text = unicodedata.normalize("NFKC", str(value)).strip().upper()
    if text in _MISSING:
        return None
    try:
        return _parse(text)
    except ValueError:
        raise ValueError(
            f"{str(value)[:40]!r} is no date. Write it whole, year first: 2024/5/1 or 令和6年5月1日."
        ) from None
