"""A Doc's records, arranged for showing: by sentence, and as the rows of a timeline."""

from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from spacy.tokens import Doc

from ..extensions import get_frames, get_timeline, get_tlinks
from ..records import EVENT_NOUN, Frame, Mention, TLink
from ..text.reading import read, read_tokens
from ..text.words import Word
from .wording import particle, phrase

_LONGEST_ENDING = 8  # words
_LONGEST_PHRASE = 20  # characters of an argument on a timeline


class Passage(NamedTuple):
    """A sentence, or the part of one that lies in a span, with what starts in it."""

    start: int
    end: int
    frames: list[Frame]
    links: list[TLink]


class Step(NamedTuple):
    """A row of a timeline."""

    value: str  # TIMEX3, or "" if none of it is known
    time: str  # as written, or ""
    arguments: list[tuple[str, str]]  # the phrase with a particle, and its category
    event: str
    frame: Frame | None
    after: list[int]  # the rows directly known to precede it, counted from 0
    placed: bool  # whether it has a date, or an order against another row


def _is_ending(word: Word) -> bool:
    return (
        word.pos == "助動詞"
        or (word.subpos == "非自立可能" and word.pos in ("動詞", "形容詞"))
        or (word.subpos == "接続助詞" and word.surface in ("て", "で", "ば"))
    )


class Outline:
    """Made once for a Doc. Ranges are in characters, and cost only what lies in them."""

    def __init__(self, doc: Doc) -> None:
        self._frames, self._links, self._timeline = get_frames(doc), get_tlinks(doc), get_timeline(doc)
        # Only the temporal component reads other languages.
        self._reading = reading = read(doc) if self._frames or doc.lang_ == "ja" else read_tokens(doc)
        self.text = reading.text
        self._sentences = [reading.starts[word] for word in reading.sentences[1:-1]]
        self._frame_starts = [frame.start_char for frame in self._frames]
        self._link_starts = [link.source_mention.start_char for link in self._links]
        self._events = sorted((entry.mention.start_char, i) for i, entry in enumerate(self._timeline))

    def inflected(self, event: Frame | Mention) -> str:
        """A predicate with its endings: 噛まれた, since 噛ま alone hides who bit whom."""
        if isinstance(event, Frame) and event.kind == EVENT_NOUN:
            return event.text
        reading, end = self._reading, event.end_char
        following = bisect_left(self._frame_starts, end)
        limit = self._frame_starts[following] if following < len(self._frames) else len(self.text)
        first = bisect_left(reading.starts, end)
        sentence_end = reading.sentences[bisect_left(reading.sentences, first)]
        for word in range(first, min(first + _LONGEST_ENDING, sentence_end)):
            if reading.starts[word] >= limit or not _is_ending(reading.words[word]):
                break
            end = reading.ends[word]
        return self.text[event.start_char : end]

    def passages(self, start: int, end: int) -> list[Passage]:
        inside = self._sentences[bisect_left(self._sentences, start + 1) : bisect_left(self._sentences, end)]
        frames, links = self._frame_starts, self._link_starts
        return [
            Passage(
                low,
                high,
                list(self._frames[bisect_left(frames, low) : bisect_left(frames, high)]),
                list(self._links[bisect_left(links, low) : bisect_left(links, high)]),
            )
            for low, high in pairwise([start, *inside, end])
            if self.text[low:high].strip()
        ]

    def _time_words(self, start: int, end: int) -> dict[tuple[int, str | None], str]:
        """How each time was written, by the start of a linked event and the value."""
        links = self._links[bisect_left(self._link_starts, start) : bisect_left(self._link_starts, end)]
        return {
            (link.source_mention.start_char, link.target_mention.value): link.target_mention.text
            for link in sorted(links, key=lambda link: link.score)
            if link.target_mention and link.target_mention.value
        }

    def steps(self, start: int, end: int) -> list[Step]:
        """The timeline of a range. Events that nothing places come last, lest their row suggest an order."""
        inside = self._events[bisect_left(self._events, (start,)) : bisect_left(self._events, (end,))]
        entries = [self._timeline[i] for i in sorted(i for _, i in inside)]
        placed = {entry.mention for entry in entries if entry.time_value}
        shown, after = {entry.mention for entry in entries}, defaultdict(list)
        for entry in entries:
            for earlier in shown.intersection(entry.after_mentions):
                after[entry.mention].append(earlier)
                placed |= {earlier, entry.mention}
        entries.sort(key=lambda entry: entry.mention not in placed)
        rows = {entry.mention: row for row, entry in enumerate(entries)}
        times = self._time_words(start, end)
        steps = []
        for entry in entries:
            mention, frame, value = entry.mention, entry.frame, entry.time_value or ""
            time = times.get((mention.start_char, value), "")
            arguments = [
                (phrase(argument, _LONGEST_PHRASE) + particle(argument.case), argument.category)
                for argument in (frame.arguments if frame else ())
                if not (argument.case == "TIME" and time)
            ]
            steps.append(
                Step(
                    value if value.strip("X-") else "",
                    time,
                    arguments,
                    self.inflected(frame or mention),
                    frame,
                    sorted(rows[earlier] for earlier in after[mention]),
                    mention in placed,
                )
            )
        return steps
