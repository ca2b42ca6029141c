"""Keep the brackets of a phrase paired. Positions are words."""

from ..text.reading import Reading
from ..text.words import Word
from .letters import BRACKETS

_REACH = 24  # words


def after_brackets(words: list[Word], letters: str, end: int, ceiling: int) -> int:
    """Skip what parts a phrase from its particle: closing brackets, or an aside as in 東京(本社)は."""
    ceiling = min(ceiling, end + _REACH)
    if words[end].surface == "(":
        return letters.find(")", end, ceiling) + 1 or end
    at = end + (letters[end] == ",")  # 「帰る。」と
    while at < ceiling and (letters[at] == ")" or words[at].surface == '"'):
        end = at = at + 1
    return end


def opener_of(reading: Reading, closer: int, head: int, *, floor: int, least_char: int) -> int | None:
    """The bracket before `head` that `closer` closes, if it lies within the bounds."""
    words, mark = reading.words, reading.words[closer].surface
    for at in range(head - 1, floor - 1, -1):
        if reading.starts[at] < least_char:
            break
        if BRACKETS.get(words[at].surface) == mark:
            return at
        if words[at].surface == mark:
            break
    return None


def balanced(words: list[Word], letters: str, first: int, head: int, end: int) -> tuple[int, int]:
    """Narrow `first:end` around `head` until its brackets pair up, and drop a pair around the whole."""
    while end > head + 1 and letters[end - 1] in ".,":
        end -= 1
    unpaired: list[int] = []
    for at in range(first, end):
        if at == head or letters[at] not in "()":
            continue
        if unpaired and BRACKETS[words[unpaired[-1]].surface] == words[at].surface:
            if unpaired.pop() == first and at == end - 1:
                return balanced(words, letters, first + 1, head, at)
        else:
            unpaired.append(at)
            if letters[at] == ")":
                break
    if not unpaired:
        return first, end
    if (stray := unpaired[-1]) < head:
        return balanced(words, letters, stray + 1, head, end)
    return balanced(words, letters, first, head, stray)
