"""Calendar arithmetic on dates that may be known only in part, and their TIMEX3 form."""

import calendar
import datetime
from typing import NamedTuple

DAY_SECONDS = 86400
FISCAL_START = 4
_DAYS = {"day": 1, "week": 7}
_MONTHS = {"month": 1, "quarter": 3, "year": 12, "fiscal": 12, "decade": 120, "century": 1200}


class Point(NamedTuple):
    """A stretch of the calendar, one `unit` long. A week is held as one of its days.

    `part` narrows it down in TIMEX3's notation (-SP, -Q1, -WE, TMO), and `seconds` to a time of day.
    These may run past midnight, so that 25時 keeps the day that was written. `era` is a name and its year.
    """

    unit: str
    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    part: str = ""
    seconds: int | None = None
    era: tuple[str, int] | None = None

    def date(self) -> datetime.date | None:
        if self.year is None or self.month is None or self.day is None:
            return None
        try:
            return datetime.date(self.year, self.month, self.day)
        except (ValueError, OverflowError):
            return None


def from_date(date: datetime.date, unit: str = "day") -> Point:
    return Point(unit, date.year, date.month, date.day)


def days_between(first: Point, second: Point) -> int:
    """How much later the second is, as exactly as both are known; 0 if a year is not."""
    if first.year is None or second.year is None:
        return 0
    if (start := first.date()) and (end := second.date()):
        return (end - start).days
    years = second.year - first.year
    if first.month is None or second.month is None:
        return years * 365
    days = second.day - first.day if first.day and second.day else 0
    return (years * 12 + second.month - first.month) * 31 + days


def month_length(year: int | None, month: int | None) -> int:
    """The number of days, or the least possible where the year or the month is unknown."""
    if month is None or not 1 <= month <= 12:
        return 28
    return calendar.monthrange(2000 if year is not None and calendar.isleap(year) else 2001, month)[1]


def shift(point: Point, count: int, unit: str) -> Point:
    """The `unit` that lies `count` of them after the point, with None for what does not follow from it."""
    if unit in _DAYS:
        return _shift_days(point, count * _DAYS[unit], unit)
    year, month = point.year, point.month
    if unit == "fiscal" and point.unit != "fiscal" and year and month and month < FISCAL_START:
        year -= 1
    years, months = divmod((month or 1) - 1 + count * _MONTHS[unit], 12)
    if month is None and unit in ("month", "quarter"):
        return Point(unit)
    year = None if year is None else year + years
    return Point(unit, year, months + 1) if unit in ("month", "quarter") else Point(unit, year)


def _shift_days(point: Point, days: int, unit: str) -> Point:
    if point.unit not in _DAYS:
        return Point(unit)
    if date := point.date():
        ordinal = date.toordinal() + days
        if 1 <= ordinal <= datetime.date.max.toordinal():
            return from_date(datetime.date.fromordinal(ordinal), unit)
    elif days == 0:
        return Point(unit, point.year, point.month, point.day, point.weekday)
    elif point.day is not None:
        day = point.day + days
        if 1 <= day <= month_length(None, point.month):
            return Point(unit, point.year, point.month, day)
        if point.month is not None and point.year is None:
            # A result that is the same in a common year and in a leap year holds in any year.
            common, leap = (_shift_days(point._replace(year=year), days, unit) for year in (2002, 2004))
            if common[2:4] == leap[2:4] and abs(days) < 300:
                return common._replace(year=None)
    elif point.weekday is not None:
        return Point(unit, weekday=(point.weekday - 1 + days) % 7 + 1)
    return Point(unit)


def _two(number: int | None, most: int) -> str:
    return f"{number:02}" if number is not None and 1 <= number <= most else "XX"


def timex(point: Point) -> str:
    """The TIMEX3 value. A field that cannot exist, such as the day of 2月30日, is X."""
    if point.seconds is not None:
        days, seconds = divmod(point.seconds, DAY_SECONDS)
        clock = f"T{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}".removesuffix(":00")
        return timex(shift(point, days, "day")) + clock
    unit, number = point.unit, point.year
    if number is None or not 0 < abs(number) <= 9999:
        year = "XXXX"
    else:
        year = f"{number:04}" if number > 0 else f"BC{-number:04}"
    if unit == "century":
        return year[:-2] + "XX"
    if unit == "decade":
        return year[:-1] + "X"
    if unit in ("year", "fiscal"):
        return ("FY" if unit == "fiscal" else "") + year + point.part
    if unit == "quarter":
        return f"{year}-Q{(point.month + 2) // 3 if point.month else 'X'}"
    if unit == "week":
        date = point.date()
        return ("{:04}-W{:02}".format(*date.isocalendar()) if date else f"{year}-WXX") + point.part
    month = f"{year}-{_two(point.month, 12)}"
    if unit == "month":
        return month
    if point.day is None and point.weekday is not None:
        day = f"{year}-WXX-{point.weekday}"
    else:
        most = month_length(number or 2000, point.month) if point.month else 31
        day = f"{month}-{_two(point.day, most)}"
    return day + point.part
