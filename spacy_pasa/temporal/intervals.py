"""The stretch of time that a TIMEX3 value stands for."""

import datetime
import functools
import re

from .points import DAY_SECONDS, FISCAL_START, month_length

_YEARS = re.compile(r"(FY)?(\d\d[\dX]{2})(?:-(SP|SU|FA|WI|Q[1-4]|H[12]|\d\d))?")
_WEEK = re.compile(r"(\d{4})-W(\d\d)(-WE)?")
_DAY = re.compile(r"(\d{4}-\d\d-\d\d)(?:T(?:(\d\d)(?::(\d\d))?(?::(\d\d))?|(MO|MI|AF|EV|NI)))?")
# The first month and the number of months. Winter and night may be at either end of their year or day.
_MONTHS = {"": (1, 12), "SP": (3, 3), "SU": (6, 3), "FA": (9, 3), "WI": (1, 14), "H1": (1, 6), "H2": (7, 6)}
_MONTHS |= {f"Q{n}": (3 * n - 2, 3) for n in range(1, 5)} | {f"{n:02}": (n, 1) for n in range(1, 13)}
_HOURS = {None: (0, 24), "MO": (0, 12), "MI": (11, 15), "AF": (12, 24), "EV": (15, 20), "NI": (0, 24)}


def _months(fiscal: str | None, year: str, part: str | None) -> tuple[datetime.date, datetime.date]:
    first, count = _MONTHS[part or ""]
    first += FISCAL_START - 1 if fiscal else 0
    start_year, start = divmod(int(year.replace("X", "0")) * 12 + first - 1, 12)
    end_year, end = divmod(int(year.replace("X", "9")) * 12 + first + count - 2, 12)
    last_day = month_length(end_year, end + 1)
    return datetime.date(start_year, start + 1, 1), datetime.date(end_year, end + 1, last_day)


@functools.lru_cache(maxsize=1024)
def interval(value: str) -> tuple[int, int] | None:
    """The first and the last second, counted from the start of the calendar; None if the value is no date."""
    try:
        if match := _DAY.fullmatch(value.removesuffix("TXX:XX")):
            day = datetime.date.fromisoformat(match[1]).toordinal() * DAY_SECONDS
            if match[2] is None:
                start, end = _HOURS[match[5]]
                return day + start * 3600, day + end * 3600 - 1
            start = day + int(match[2]) * 3600 + int(match[3] or 0) * 60 + int(match[4] or 0)
            return start, start + (0 if match[4] else 59 if match[3] else 3599)
        if match := _WEEK.fullmatch(value):
            first = datetime.date.fromisocalendar(int(match[1]), int(match[2]), 6 if match[3] else 1)
            last = datetime.date.fromisocalendar(int(match[1]), int(match[2]), 7)
        elif match := _YEARS.fullmatch(value.removesuffix("-XX")):
            first, last = _months(*match.groups())
        else:
            return None
    except (ValueError, KeyError):
        return None
    return first.toordinal() * DAY_SECONDS, (last.toordinal() + 1) * DAY_SECONDS - 1
