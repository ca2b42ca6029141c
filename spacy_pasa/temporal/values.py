"""TIMEX3 values for Japanese time expressions.

An expression is read as steps, each of which narrows or moves a point on the calendar. What the first
step leaves open (the year of 12月5日) comes from an earlier time in the text, or else from the DCT.
"""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from .context import Context
from .expressions import read_steps
from .points import timex
from .steps import Resolver


class TimeMention(NamedTuple):
    """`text` is NFKC, without spaces. `direction` is -1 if its events are past, 1 if future, 0 if unknown."""

    text: str
    sentence: int
    direction: int


def time_values(mentions: Sequence[TimeMention], *, dct: datetime.date | None) -> list[str | None]:
    """The value of each mention, given in text order; None for what is no Japanese time expression."""
    context = Context(dct)
    return [_value(mention, context) for mention in mentions]


def _value(mention: TimeMention, context: Context) -> str | None:
    context.sentence, context.direction = mention.sentence, mention.direction
    resolver = Resolver(context)
    point, vague, toward = None, None, 0
    for name, *arguments in read_steps(mention.text):
        if name == "vague":
            vague = vague or arguments[0]
        elif name == "toward":
            context.direction = toward = arguments[0]
        # 昔の夏 is no summer that can be named, but 次の夏 is.
        elif point or not vague or toward or name not in ("year_part", "day_part"):
            point = getattr(resolver, name)(point, *arguments)
    if point is None:
        return vague
    context.remember(point)
    return timex(point)
