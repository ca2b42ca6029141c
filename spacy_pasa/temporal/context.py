"""What an incomplete time expression leans on: the earlier times of its text, and the DCT."""

import datetime
from collections import defaultdict, deque
from collections.abc import Callable

from .points import Point, days_between, from_date, shift

# Fills in the rest of a date, given a point in the right year, month or week.
Place = Callable[[Point], Point]

_REMEMBERED = 4
_LENGTHS = {"year": 365, "month": 30, "week": 7}
# A date this few days on the wrong side of the DCT is likelier than the same date a whole unit away:
# 6月3日の席を予約した is past, yet its date is not.
_TOLERANCE = {"year": 30, "month": 0, "week": 0}


class Context:
    """`sentence` and `direction` are those of the mention being resolved."""

    def __init__(self, dct: datetime.date | None) -> None:
        self.now = from_date(dct) if dct else Point("day")
        self.sentence = self.direction = 0
        self.eras: dict[str, int] = {}
        self._seen: dict[str, deque[tuple[Point, int]]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))

    def remember(self, point: Point) -> None:
        for key in (point.unit, "any"):
            self._seen[key].appendleft((point, self.sentence))

    def last(self, unit: str = "any", *, reach: int | None = None) -> Point | None:
        """The last time of a unit, if it is at most `reach` sentences back."""
        for point, sentence in self._seen[unit]:
            return point if reach is None or self.sentence - sentence <= reach else None
        return None

    def suits(self, point: Point) -> bool:
        """Whether the point may be on the side of the DCT where the mention's events are."""
        return days_between(self.now, point) * self.direction >= 0

    def last_day(self, *, days_on: int = 0) -> Point | None:
        """The last day spoken of that suits the direction when moved on by so many days."""
        days = (point for point, _ in self._seen["day"])
        return next((day for day in days if self.suits(shift(day, days_on, "day"))), None)

    def place(self, unit: str, place: Place, then: Point | None) -> Point:
        """Complete a date in the `unit` of an earlier time, if that suits, or else near the DCT."""
        if then is not None:
            point = place(then)
            if days_between(then, point) < -0.8 * _LENGTHS[unit] and then is self.last(reach=0):
                # The end of a range such as 12月29日から1月3日.
                point = place(shift(then, 1, unit))
            if self.suits(point):
                return point
        if self.now.year is None:
            return place(self.now)
        points = {count: place(shift(self.now, count, unit)) for count in (0, -1, 1)}

        def cost(count: int) -> tuple[bool, bool, float]:
            point = points[count]
            # Without a direction, the DCT's own year or month is meant unless another is much nearer.
            moved = abs(count) * _LENGTHS[unit] / 2 if self.direction == 0 else 0
            days = days_between(self.now, point)
            impossible = point.unit == "day" and point.date() is None
            # Today is called 今日, not by its weekday.
            today = days == 0 and unit == "week" and point.unit == "day" and self.direction != 0
            return impossible, today or days * self.direction < -_TOLERANCE[unit], abs(days) + moved

        return points[min(points, key=cost)]
