"""TIMEX3 values for Japanese time expressions.

An expression is read as steps, each of which narrows or moves a point on the calendar. What the first
step leaves open (the year of 12月5日) comes from an earlier time in the text, or else from the DCT.
"""

import datetime
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .expressions import read_steps
from .points import DAY_SECONDS, FISCAL_START, Point, from_date, month_length, shift, timex

_NOON = DAY_SECONDS // 2


class TimeMention(NamedTuple):
    """`text` is NFKC, without spaces. `direction` is -1 if its events are past, 1 if future, 0 if unknown."""

    text: str
    sentence: int
    direction: int


def time_values(mentions: Sequence[TimeMention], *, dct: datetime.date | None) -> list[str | None]:
    """The value of each mention, given in text order; None for what is no Japanese time expression."""
    resolver = _Resolver(dct)
    return [resolver.value(mention) for mention in mentions]


class _Resolver:
    """Remembers the times of one text. Each step is the method of its name, from a point to a point."""

    def __init__(self, dct: datetime.date | None) -> None:
        self.now = from_date(dct) if dct else Point("day")
        # The last point, with its sentence, of each unit and of "any".
        self.seen: dict[str, tuple[Point, int]] = {}
        self.sentence = self.direction = 0

    def value(self, mention: TimeMention) -> str | None:
        self.sentence, self.direction = mention.sentence, mention.direction
        point, vague = None, None
        for name, *arguments in read_steps(mention.text):
            if name == "vague":
                vague = vague or arguments[0]
            elif name == "toward":
                self.direction = arguments[0]
            else:
                point = getattr(self, name)(point, *arguments)
        if point is None:
            return vague
        self.seen[point.unit] = self.seen["any"] = point, self.sentence
        return timex(point)

    def _last(self, unit: str, reach: int = 1000) -> Point | None:
        """The last time of a unit, if it is at most `reach` sentences back."""
        point, sentence = self.seen.get(unit, (None, 0))
        return point if self.sentence - sentence <= reach else None

    def _choose(self, unit: str, place: Callable[[Point], Point]) -> Point:
        """Place a time in the DCT's `unit` or a neighbouring one: the nearest that suits the direction."""
        here = place(shift(self.now, 0, unit))
        if self.now.year is None:
            return here

        def distance(point: Point) -> float:
            now = self.now
            months = ((point.year or 0) - (now.year or 0)) * 12 + (point.month or 0) - (now.month or 0)
            days = months * 30.5 + ((point.day or 0) - (now.day or 0) if point.unit != "month" else 0)
            return abs(days) + (1000 if days * self.direction < 0 else 0)

        return min(here, *(place(shift(self.now, count, unit)) for count in (-1, 1)), key=distance)

    def from_now(self, point: Point | None, count: int, unit: str) -> Point:
        return shift(self.now, count, unit)

    def from_then(self, point: Point | None, count: int, unit: str) -> Point:
        then = point or (self._last("day") if unit == "day" else self._last("any"))
        return shift(then or Point(unit), count, unit)

    def offset(self, point: Point | None, count: int, unit: str) -> Point:
        then = point or (self._last("any") if count > 0 and self.direction <= 0 else None)
        return shift(then or self.now, count, unit)

    def later(self, point: Point | None, seconds: int) -> Point:
        then = point or self._last("day") or self.now
        if then.seconds is None:
            return shift(then, int(seconds / DAY_SECONDS), "day")
        return _at(then, then.seconds + seconds)

    def unknown(self, point: Point | None, unit: str) -> Point:
        return Point(unit)

    def within(self, point: Point | None, unit: str) -> Point:
        return point or shift(self.now, 0, unit)

    def year(self, point: Point | None, year: int | None, unit: str) -> Point:
        return point if point and point.year and point.unit == unit else Point(unit, year)

    def short_year(self, point: Point | None, digits: int, unit: str) -> Point:
        near = (self._last("any") or self.now).year
        return self.year(point, near and near + (digits - near + 80) % 100 - 80, unit)

    def _in_year(self, point: Point | None, place: Callable[[Point], Point]) -> Point:
        then = point or self._last("any", 0 if self.now.year else 1)
        return place(then) if then else self._choose("year", place)

    def year_part(self, point: Point | None, part: str) -> Point:
        then = point or self._last("any", 0) or self.now
        return Point("fiscal" if then.unit == "fiscal" else "year", then.year, part=part)

    def month(self, point: Point | None, month: int) -> Point:
        def place(year: Point) -> Point:
            late = year.unit == "fiscal" and month < FISCAL_START
            return Point("month", year.year and year.year + late, month)

        return self._in_year(point, place)

    def day(self, point: Point | None, day: int) -> Point:
        def place(month: Point) -> Point:
            return Point("day", month.year, month.month, day)

        then = point or self._last("day")
        return place(then) if then else self._choose("month", place)

    def last_day(self, point: Point | None) -> Point:
        month = point or self.now
        return self.day(month, month_length(month.year, month.month))

    def weekday(self, point: Point | None, weekday: int) -> Point:
        def place(week: Point) -> Point:
            date = week.date()
            return shift(week, weekday - date.isoweekday(), "day") if date else Point("day", weekday=weekday)

        if point and point.unit == "day" and point.day:
            return point
        return place(point) if point else self._choose("week", place)

    def weekend(self, point: Point | None) -> Point:
        return self.weekday(point, 6)._replace(unit="week", part="-WE")

    def _day(self, point: Point | None) -> Point:
        return shift(point or self._last("day") or self.now, 0, "day")

    def day_part(self, point: Point | None, part: str) -> Point:
        return self._day(point)._replace(part=part)

    def clock(self, point: Point | None, hour: int, minute: int, second: int | None) -> Point:
        part = point.part if point else ""
        if hour < 12 and (part in ("TAF", "TEV") or part == "TNI" and hour > 4 or part == "TMI" and hour < 6):
            hour += 12
        return _at(self._day(point), hour * 3600 + minute * 60 + (second or 0))

    def minute(self, point: Point | None, minute: int) -> Point:
        then = point or self._last("day") or self.now
        return then if then.seconds is None else _at(then, then.seconds // 3600 * 3600 + minute * 60)


def _at(day: Point, seconds: int) -> Point:
    """The time so many seconds after the day began, which may be on another day (25時)."""
    days, seconds = divmod(seconds, DAY_SECONDS)
    part = f"T{seconds // 3600:02}:{seconds // 60 % 60:02}" + (f":{seconds % 60:02}" if seconds % 60 else "")
    return shift(day, days, "day")._replace(part=part, seconds=seconds)
