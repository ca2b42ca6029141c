"""The phrase around the head word of an argument. Every search is bounded, as the syntax may be wrong."""

import re
from typing import NamedTuple

from ..text.reading import Reading
from .analysis import INSIDE, Syntax
from .content import content_word
from .letters import BRACKETS, MARKS

LONGEST = 60  # characters, beyond which modifiers are cut
_REACH = 24  # words searched on either side of the head word, within its bunsetsu
_TITLES = frozenset("さん 様 さま 氏 君 くん ちゃん 殿 たち 達 ら 等".split())
_PARTICLES = re.compile(r"[ctg]{1,4}")
_COMPOUND_PARTICLE = re.compile(r"に(よって|より|ついて|対して|とって|おいて|関して)|として")
_COMPOUND = re.compile(r"(?:[n0skph]|(?<=[n0s])\.(?=[n0]))*")  # matched leftwards
_LIST_NUMBER = re.compile(r"[\u2460-\u2473]|[(（]?\d{1,3}(?:[.．-]\d{1,2})*(?:[.．)）](?!\d)|(?=\s))")


class Phrase(NamedTuple):
    first: int  # words, as is `stop`
    stop: int  # after the particles
    start_char: int
    text: str
    core: str
    particle: str | None


class Phrases:
    """The phrases of one document, each worked out once."""

    def __init__(self, reading: Reading, syntax: Syntax, letters: str) -> None:
        self.reading, self.words, self.syntax, self.letters = reading, reading.words, syntax, letters
        self.known: dict[tuple[int, bool], Phrase] = {}

    def around(self, head: int, *, floor: int, ceiling: int, quoted: bool) -> Phrase:
        """The phrase of `head` within words `floor:ceiling`. If `quoted`, a noun with a copula is a clause."""
        phrase = self.known.get((head, quoted))
        if phrase is None:
            phrase = self.known[head, quoted] = self._build(head, 0, len(self.words), quoted)
        if floor <= phrase.first and phrase.stop <= ceiling:
            return phrase
        return self._build(head, floor, ceiling, quoted)

    def _build(self, head: int, floor: int, ceiling: int, quoted: bool) -> Phrase:
        reading, syntax, letters = self.reading, self.syntax, self.letters
        sentence, bunsetsu = reading.sentence_of(head), syntax.bunsetsu[head]
        opening = reading.sentences[sentence]
        floor = max(floor, opening)
        ceiling = min(ceiling, reading.sentences[sentence + 1])
        limit = min(ceiling, syntax.firsts[bunsetsu + 1], head + _REACH)
        first = max(floor, syntax.firsts[bunsetsu], head - _REACH)

        end = self._noun_end(head, limit)
        clause = self._is_clause(head, end, limit, quoted)
        if clause:
            end = self._clause_end(head, limit)
        after = self._after_brackets(end, ceiling)
        # Modifiers belong to the last noun of a compound: 昨日の事故報告 has no phrase 昨日の事故.
        if first == syntax.firsts[bunsetsu] and not (end < syntax.firsts[bunsetsu + 1] and letters[end] in "n0pk"):
            verbal = clause or (head > first and letters[head - 1] in "vax" and letters[head] != "s")
            first = self._with_modifiers(bunsetsu, floor, reading.ends[end - 1] - LONGEST, verbal)
        if first == opening:
            first = self._after_list_number(first, head)
        if after > end or "(" in letters[first:end] or ")" in letters[first:end]:
            first, end = self._balanced(first, head, end, floor, after)
        while first < head and letters[first] in ".,ctgjf":
            first += 1

        stop = self._particle_end(after, ceiling)
        particle = reading.text[reading.starts[after] : reading.ends[stop - 1]] if stop > after else None
        start_char = reading.starts[first]
        text = reading.text[start_char : reading.ends[end - 1]]
        return Phrase(first, stop, start_char, text, self._core(first, head, end, clause), particle)

    def _noun_end(self, head: int, limit: int) -> int:
        end, letters = head + 1, self.letters
        while end < limit and (
            self.words[end].surface in _TITLES or (letters[end] in "sn0" and self.syntax.boundaries[end] == INSIDE)
        ):
            end += 1
        return end

    def _is_clause(self, head: int, end: int, limit: int, quoted: bool) -> bool:
        if self.letters[end - 1] in "vaxj":
            return True
        if end == limit:
            return False
        following = self.words[end]
        return (quoted and self.letters[end] in "xf") or (following.norm in ("為る", "出来る") and end > head)

    def _clause_end(self, head: int, end: int) -> int:
        while end > head + 1 and (
            self.letters[end - 1] in "ctg().," or self.words[end - 1].surface == "と"
        ) and self.words[end - 1].surface != "か":
            end -= 1
        return end

    def _after_brackets(self, at: int, ceiling: int) -> int:
        """Skip what parts a phrase from its particle: closing brackets, or an aside as in 東京(本社)は."""
        letters = self.letters
        if at < ceiling and letters[at] in MARKS:
            if self.words[at].surface == "(":
                return letters.find(")", at, min(ceiling, at + _REACH)) + 1 or at
            closing = at + (letters[at] == ",")  # 「帰る。」と
            while closing < min(ceiling, at + _REACH) and (
                letters[closing] == ")" or self.words[closing].surface == '"'
            ):
                at = closing = closing + 1
        return at

    def _particle_end(self, at: int, ceiling: int) -> int:
        if at >= ceiling:
            return at
        words, end = self.words, at
        if self.letters[at + 1 : at + 2] == "v":
            for end in (at + 3, at + 2):
                if end <= ceiling and _COMPOUND_PARTICLE.fullmatch(self.reading.surface(at, end)):
                    return end + (end < ceiling and self.letters[end] in "tg")
        # Sudachi often takes the particles で and に for the copula, and a quoting と for a conjunction.
        end = at + (words[at].surface in ("で", "に", "と"))
        if words[at].surface == "で" and end < ceiling and words[end].norm in ("有る", "御座る"):
            return at
        match = _PARTICLES.match(self.letters, end, ceiling)
        return match.end() if match else end

    def _modifies_noun(self, bunsetsu: int) -> bool:
        """Whether a bunsetsu can be part of a noun phrase, unlike the subject of 兄は学生だ or a conjunct."""
        last = self.syntax.firsts[bunsetsu + 1] - 1
        paused = self.words[last].surface in "、・"
        while last > self.syntax.firsts[bunsetsu] and self.letters[last] in MARKS:
            last -= 1
        letter, word = self.letters[last], self.words[last]
        if letter in "grz" or word.form.startswith(("連体形", "終止形")):
            return True
        return not paused and (letter in "n0spkd" or word.surface == "など")

    def _with_modifiers(self, bunsetsu: int, floor: int, least_char: int, verbal: bool) -> int:
        """The first word of the subtree under a bunsetsu, taking each dependent whole or not at all."""
        firsts, heads, starts = self.syntax.firsts, self.syntax.heads, self.reading.starts
        kept = at = bunsetsu
        while (child := at - 1) >= 0 and heads[child] == bunsetsu:
            if not verbal and (self.syntax.parallel[child] or not self._modifies_noun(child)):
                break
            while at > 0 and (at - 1 == child or at <= heads[at - 1] <= child):
                at -= 1
                if firsts[at] < floor:
                    return firsts[kept]
                if starts[firsts[at]] < least_char:
                    return firsts[self._cut(at + 1, kept)]
            kept = at
        return firsts[kept]

    def _cut(self, start: int, end: int) -> int:
        """The first bunsetsu of `start:end` at which a shortened modifier can begin, best after a comma."""
        for at in range(start, end):
            if self.words[self.syntax.firsts[at] - 1].surface == "、":
                return at
        return next((at for at in range(start, end) if not self._modifies_noun(at - 1)), end)

    def _after_list_number(self, first: int, head: int) -> int:
        match = _LIST_NUMBER.match(self.reading.text, self.reading.starts[first])
        if match is None:
            return first
        after = self.reading.words_in(match.start(), match.end()).stop
        if after > head or (self.letters[after - 1] == "0" and self._counts(after)):
            return first
        return after

    def _counts(self, word: int) -> bool:
        """Whether a word makes the number before it a quantity: 3 人."""
        return self.letters[word] in "sg" or self.words[word].detail.startswith("助数詞")

    def _balanced(self, first: int, head: int, end: int, floor: int, after: int) -> tuple[int, int]:
        """Widen or narrow `first:end` until its brackets pair up, and drop a pair around the whole."""
        words, letters = self.words, self.letters
        if after > end and words[end].surface != "(":  # a quotation or a title is taken whole
            least_char = self.reading.ends[end - 1] - LONGEST
            for at in range(head - 1, floor - 1, -1):
                if self.reading.starts[at] < least_char or words[at].surface == words[after - 1].surface != '"':
                    break
                if BRACKETS.get(words[at].surface) == words[after - 1].surface:
                    first, end = (at + 1, end) if at <= first else (first, after)
                    break
        opened: list[int] = []
        for at in range(first, end):
            if at == head or letters[at] not in "()":
                continue
            if opened and BRACKETS[words[opened[-1]].surface] == words[at].surface:
                if opened.pop() == first and at == end - 1:
                    return self._balanced(first + 1, head, self._trimmed(head, at), first + 1, head)
            elif letters[at] == "(":
                opened.append(at)
            else:
                opened = [*opened, at]
                break
        if not opened:
            return first, end
        if (stray := opened[-1]) < head:
            return self._balanced(stray + 1, head, end, stray + 1, head)
        return self._balanced(first, head, self._trimmed(head, stray), first, head)

    def _trimmed(self, head: int, end: int) -> int:
        while end > head + 1 and self.letters[end - 1] in ".,":
            end -= 1
        return end

    def _core(self, first: int, head: int, end: int, clause: bool) -> str:
        words, letters = self.words, self.letters
        if clause:
            return content_word(words, letters, self.syntax.boundaries, head).lemma
        first = max(first, self.syntax.firsts[self.syntax.bunsetsu[head]])
        match = _COMPOUND.match(letters[first : head + 1][::-1])
        assert match is not None
        start = head + 1 - max(1, match.end())
        if start > first and letters[start] == "s":  # 高さ, 使い方
            start -= letters[start - 1] in "vad"
        if start < head and letters[start] == "h" and words[start + 1].detail == "サ変可能":
            start += 1
        stop = head + 1
        while stop < end and letters[stop] in "sn0" and words[stop].surface not in _TITLES:
            stop += 1
        if stop == start + 1:
            return words[start].surface
        core = words[start].surface
        for at in range(start + 1, stop):
            spaced = self.reading.starts[at] > self.reading.ends[at - 1] and (core[-1] + words[at].surface).isascii()
            core += " " * spaced + words[at].surface
        return core
