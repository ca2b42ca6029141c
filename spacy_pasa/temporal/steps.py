"""What each step of a time expression does to the point that the steps before it have reached."""

from .context import Context
from .lexicon import ERAS
from .points import DAY_SECONDS, FISCAL_START, Point, days_between, month_length, shift

_HOUR = 3600


class Resolver:
    """A step is the method of its name. `point` is None for the first step of an expression."""

    def __init__(self, context: Context) -> None:
        self.context = context

    def from_now(self, point: Point | None, count: int, unit: str) -> Point:
        """昨日, 来年. In 5月10日(今日) it adds nothing."""
        there = shift(self.context.now, count, unit)
        if point and point.unit == "year" and unit in ("day", "month"):
            # 去年の今日
            return there._replace(year=point.year)
        return point if point and point.unit == unit and point.year else there

    def from_then(self, point: Point | None, count: int, unit: str) -> Point:
        """同日, 翌年."""
        context = self.context
        if unit == "day":
            then = point or context.last_day(days_on=count) or context.last("day")
        elif unit == "fiscal" and count < 0:
            then = point or context.last(unit, reach=1) or context.now
        else:
            # Reports say 前年 and 前月 of the time of writing, too.
            then = point or context.last() or (context.now if count < 0 else None)
        return shift(then or Point(unit), count, unit)

    def then(self, point: Point | None) -> Point:
        """The その of その3日前."""
        return point or self.context.last() or Point("day")

    def offset(self, point: Point | None, count: int, unit: str) -> Point:
        """3日前 counts from the DCT, and 3日後 from the last time, unless it lies ahead and that does not."""
        context = self.context
        if point is None and count > 0:
            last = context.last(reach=0 if context.direction > 0 else None)
            if context.direction > 0:
                point = last if last and days_between(context.now, last) > 0 else None
            else:
                point = context.last("day") if unit == "day" else last
                point = point or (Point(unit) if last or context.direction else None)
        return shift(point or context.now, count, unit)

    def later(self, point: Point | None, seconds: int) -> Point:
        """2時間後, 10分前."""
        then = point or self.context.last_day() or self.context.now
        if then.seconds is None:
            return shift(then, int(seconds / DAY_SECONDS), "day")._replace(part="TXX:XX")
        return then._replace(seconds=then.seconds + seconds)

    def unknown(self, point: Point | None, unit: str) -> Point:
        """ある日, 数年後."""
        return Point(unit)

    def within(self, point: Point | None, unit: str) -> Point:
        """月末, 年内."""
        return point or shift(self.context.now, 0, unit)

    def year(self, point: Point | None, year: int, unit: str) -> Point:
        if point and point.era:
            name, number = point.era
            self.context.eras[name] = year - number + 1
        # A year in brackets, 5月10日(2024年), completes the date before it.
        return point._replace(year=year, era=None) if point and point.month else Point(unit, year)

    def era(self, point: Point | None, name: str, number: int, unit: str) -> Point:
        """An older era is known once the text has given a Western year beside it: 寛文5年(1665年)."""
        if point and point.year and point.unit in ("year", "fiscal"):
            self.context.eras[name] = point.year - number + 1
            return point
        first = ERAS.get(name) or self.context.eras.get(name)
        return Point(unit, first and first + number - 1, era=(name, number))

    def short_year(self, point: Point | None, digits: int, unit: str) -> Point:
        """98年 or 18年度: a Western year or one of the era, whichever is nearer to the text's time."""
        if point and point.year:
            return point
        last = self.context.last()
        near = (last and last.year) or self.context.now.year
        if near is None:
            return Point(unit, 1900 + digits if unit == "decade" and digits >= 30 else None)
        years = [near + (digits - near + 80) % 100 - 80]
        firsts = [first for first in (*ERAS.values(), *self.context.eras.values()) if first <= near]
        if firsts and unit != "decade":
            years.append(max(firsts) + digits - 1)
        return Point(unit, min(years, key=lambda year: abs(year - near)))

    def _year_spoken_of(self) -> Point | None:
        """The earlier time whose year a bare month shares, if any."""
        context = self.context
        last, day = context.last(reach=2), context.last("day")
        if last and last.unit in ("fiscal", "decade", "century"):
            last = None
        if last and last is context.last(reach=0):
            return last
        if context.now.year:
            # A story about another time stays there from sentence to sentence.
            return last if last and last.month and abs(days_between(context.now, last)) > 365 else None
        # A text that gives days without a year, as news does, comes back to that year.
        return day if day and day.year is None else last or day

    def year_part(self, point: Point | None, part: str, month: int | None) -> Point:
        """春, 上半期, 年末. The month is where in its year the part lies, if that is certain."""

        def place(year: Point) -> Point:
            fiscal = year.unit == "fiscal" and month is None
            return Point("fiscal" if fiscal else "year", year.year, month, part=part)

        if point:
            return place(point)
        return self.context.place("year", place, self._year_spoken_of())

    def month(self, point: Point | None, month: int) -> Point:
        def place(year: Point) -> Point:
            late = year.unit == "fiscal" and month < FISCAL_START
            return Point("month", year.year and year.year + late, month)

        if point and point.unit in ("decade", "century"):
            return Point("month", None, month)
        return place(point) if point else self.context.place("year", place, self._year_spoken_of())

    def date(self, point: Point | None, month: int, day: int) -> Point:
        """One step, since the day has a say in the choice of the year."""

        def place(year: Point) -> Point:
            return self.day(self.month(year, month), day)

        return place(point) if point else self.context.place("year", place, self._year_spoken_of())

    def day(self, point: Point | None, day: int) -> Point:
        def place(month: Point) -> Point:
            return Point("day", month.year, month.month, day)

        if point:
            return place(point)
        context = self.context
        last = context.last()
        if not (last and last.unit == "day" or last is context.last("month", reach=0)):
            last = context.last("day")
            if last and context.now.year and abs(days_between(context.now, last)) < 60:
                last = None
        return context.place("month", place, last)

    def last_day(self, point: Point | None) -> Point:
        """末日."""
        month = point or self.context.now
        if month.month is None:
            return Point("day", month.year)
        return self.day(month, month_length(month.year, month.month))

    def nth_week(self, point: Point | None, number: int, weekday: int | None) -> Point:
        """第2週 is counted as ISO counts a year's weeks; 第2月曜日 is the second Monday."""
        month = point or self.context.now
        if weekday is None:
            return Point("week", month.year, month.month, min(7 * number - 3, 28))
        first = Point("day", month.year, month.month, 1).date()
        if first is None:
            return Point("day", month.year, month.month)
        return self.day(month, 7 * number - 6 + (weekday - first.isoweekday()) % 7)

    def weekday(self, point: Point | None, weekday: int) -> Point:
        if point and point.unit == "day" and point.day:
            return point
        if point:
            return _in_week(point, weekday)
        last = self.context.last(reach=0)
        then = last if last and last.unit in ("day", "week") else None
        return self.context.place("week", lambda week: _in_week(week, weekday), then)

    def weekend(self, point: Point | None) -> Point:
        def place(week: Point) -> Point:
            # On a Sunday the weekend is still under way.
            date = self.context.now.date()
            sunday = date is not None and date.isoweekday() == 7
            return _in_week(week, 6 + sunday)._replace(unit="week", part="-WE")

        return place(point) if point else self.context.place("week", place, None)

    def day_part(self, point: Point | None, part: str) -> Point:
        """朝, 午後."""
        day = shift(point or self.context.last_day() or self.context.now, 0, "day")._replace(part=part)
        if point and point.seconds is not None:
            return self.clock(day, point.seconds, False)
        return day

    def clock(self, point: Point | None, seconds: int, casual: bool) -> Point:
        """`casual` tells 3時 and 3時半 from 3時12分 and 03:00, which are on the 24-hour clock."""
        context = self.context
        then = point or context.last_day() or context.now
        part, hour = then.part, seconds // _HOUR
        if point is None and then is not context.last(reach=1):
            part = ""
        # 明日3時 is in the afternoon, unless the text has just been at an earlier hour.
        daytime = part == "TMI" or not part and casual and (then.seconds is None or then.seconds > seconds)
        if part == "TNI" and hour in (0, 1, 2, 3, 4, 12):
            # The small hours of a day's night are on the next day.
            night = shift(then, 1, "day")
            seconds = seconds % (12 * _HOUR) + DAY_SECONDS * context.suits(night)
        elif hour < 12 and (part in ("TAF", "TEV", "TNI") or daytime and 1 <= hour <= 6):
            seconds += 12 * _HOUR
        return shift(then, 0, "day")._replace(part=part, seconds=seconds)

    def minute(self, point: Point | None, minute: int) -> Point:
        """同15分."""
        then = point or self.context.last("day") or Point("day")
        if then.seconds is None:
            return then
        return then._replace(seconds=then.seconds // _HOUR * _HOUR + minute * 60)


def _in_week(week: Point, weekday: int) -> Point:
    date = week.date() if week.unit in ("day", "week") else None
    return shift(week, weekday - date.isoweekday(), "day") if date else Point("day", weekday=weekday)
