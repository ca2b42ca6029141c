"""Order events into a timeline."""

import datetime
from collections.abc import Sequence

from ..records import Frame, Mention, TimelineEntry, TLink


def build_timeline(
    events: Sequence[Mention], links: Sequence[TLink], frames: Sequence[Frame], *, dct: datetime.date | None
) -> tuple[TimelineEntry, ...]:
    raise NotImplementedError
