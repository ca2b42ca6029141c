"""The phrase around the head word of an argument. Every search is bounded, as the syntax may be wrong."""

import re
from bisect import bisect_right

from ..text.reading import Reading
from .analysis import INSIDE, Syntax
from .brackets import after_brackets, balanced, opener_of
from .content import content_word
from .letters import MARKS
from .lexicon import LIGHT_VERBS, PARTICLE_VERBS, TITLES

_LONGEST = 60  # characters, beyond which modifiers are cut
_REACH = 24  # words searched on either side of the head word, within its bunsetsu
_PARTICLES = re.compile(r"[ctg]{1,4}")
_MISSED_BUNSETSU = re.compile(r"[ns][ct]+,?([n0ph]*)$")  # 太郎が in what was taken for one bunsetsu
_COMPOUND_PARTICLE = re.compile(r"に(よって|より|ついて|対して|とって|おいて|関して)|として")
_LIST_NUMBER = re.compile(
    r"[①-⑳]|第\S{1,6}[条項章節](?=\s)|[(（]?\d{1,3}(?:[.．-]\d{1,2})*(?:[.．)）](?!\d)|(?=\s))"
)


# Its first word, the word after its particles, its first character, its text, its core and its particles.
# It is a plain tuple because a named one is slow to make.
Phrase = tuple[int, int, int, str, str, str | None]


class Phrases:
    """The phrases of one document, each worked out once."""

    def __init__(self, reading: Reading, syntax: Syntax, letters: str) -> None:
        self.reading, self.words, self.syntax, self.letters = reading, reading.words, syntax, letters
        self.known: dict[tuple[int, bool], Phrase] = {}

    def around(self, head: int, *, floor: int, ceiling: int, quoted: bool) -> Phrase:
        """The phrase of `head` within words `floor:ceiling`. If `quoted`, noun and copula are a clause."""
        phrase = self.known.get((head, quoted))
        if phrase is None:
            phrase = self.known[head, quoted] = self._build(head, 0, len(self.words), quoted)
        if floor <= phrase[0] and phrase[1] <= ceiling:
            return phrase
        return self._build(head, floor, ceiling, quoted)

    def _build(self, head: int, floor: int, ceiling: int, quoted: bool) -> Phrase:
        reading, syntax, letters = self.reading, self.syntax, self.letters
        sentence, bunsetsu = bisect_right(reading.sentences, head), syntax.bunsetsu[head]
        opening, closing = reading.sentences[sentence - 1], reading.sentences[sentence]
        floor = opening if opening > floor else floor
        ceiling = closing if closing < ceiling else ceiling
        own, following = syntax.firsts[bunsetsu], syntax.firsts[bunsetsu + 1]

        end = after = head + 1
        clause = False
        if letters[head : end + 1] not in ("nc", "nt", "ng"):  # most heads are a noun before a particle
            limit = min(ceiling, following, head + _REACH)
            end = self._noun_end(head, limit)
            if clause := self._is_clause(end, limit, quoted):
                end = self._clause_end(head, limit)
            marked = end < ceiling and letters[end] in MARKS
            after = after_brackets(self.words, letters, end, ceiling) if marked else end
        least_char = reading.ends[end - 1] - _LONGEST

        if own < floor or own < head - _REACH:
            first, bound = head, max(floor, head - _REACH)
            while first > bound and letters[first - 1] in "n0skph.":
                first -= 1
        elif (
            own < head
            and (missed := _MISSED_BUNSETSU.search(letters, own, head))
            and "(" not in letters[own:head]
        ):
            first = missed.start(1)
        elif end < following and letters[end] in "n0pk":
            first = own  # modifiers belong to the last noun of a compound: 昨日の事故報告 has no 昨日の事故
        else:
            verbal = clause or (head > own and letters[head - 1] in "vax" and letters[head] != "s")
            first = self._with_modifiers(bunsetsu, floor, least_char, verbal)
        if first == opening < head:
            first = self._after_list_number(first, head)
        if after > end and self.words[end].surface != "(":  # a quotation or a title is taken whole
            opener = opener_of(reading, after - 1, head, floor=floor, least_char=least_char)
            if opener is not None:
                first, end = opener if clause else min(first, opener), after
        if "(" in (inside := letters[first:end]) or ")" in inside:
            first, end = balanced(self.words, letters, first, head, end)
        while first < head and (letters[first] in ".,ctgjfx" or self.words[first].pos == "接続詞"):
            first += 1

        stop = self._particle_end(after, ceiling) if after < ceiling else after
        particle = reading.text[reading.starts[after] : reading.ends[stop - 1]] if stop > after else None
        if clause:
            core = content_word(self.words, letters, syntax.boundaries, head).lemma
        else:
            core = self.words[head].surface if first == end - 1 else self._core(first, own, head, end)
        start_char = reading.starts[first]
        return first, stop, start_char, reading.text[start_char : reading.ends[end - 1]], core, particle

    def _noun_end(self, head: int, limit: int) -> int:
        end, letters = head + 1, self.letters
        while end < limit and (
            self.words[end].surface in TITLES
            or (letters[end] in "sn0" and self.syntax.boundaries[end] == INSIDE)
        ):
            end += 1
        return end

    def _is_clause(self, end: int, limit: int, quoted: bool) -> bool:
        if self.letters[end - 1] in "vaxj":
            return True
        if end == limit:
            return False
        following = self.words[end]
        return (quoted and self.letters[end] in "xf") or following.norm in LIGHT_VERBS

    def _clause_end(self, head: int, end: int) -> int:
        while (
            end > head + 1
            and (self.letters[end - 1] in "ctg().," or self.words[end - 1].surface == "と")
            and self.words[end - 1].surface != "か"
        ):
            end -= 1
        return end

    def _particle_end(self, at: int, ceiling: int) -> int:
        words = self.words
        if words[at].surface in ("に", "と") and at + 1 < ceiling and words[at + 1].surface in PARTICLE_VERBS:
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
        paused = self.letters[last] in ".," and not self._is_inner_dot(last, 0)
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
        return (
            self.letters[word] in "sg"
            or self.words[word].detail == "助数詞可能"
            or self.words[word].surface in "人名個本"
        )

    def _core(self, first: int, own: int, head: int, end: int) -> str:
        """The compound noun at `head`, in the phrase `first:end` and the bunsetsu that starts at `own`."""
        words, letters = self.words, self.letters
        while letters[own] == "0" and own - 2 >= first and letters[own - 2 : own] in ("0n", "0s"):  # 6月27日
            own -= 2
        first = own if own > first else first
        start, stop = head, head + 1
        while start > first and (letters[start - 1] in "n0skph" or self._is_inner_dot(start - 1, first)):
            start -= 1
        if start > first and letters[start] == "s" and letters[start - 1] in "vad":  # 高さ, 使い方
            start -= 1
        if start < head and letters[start] == "h" and words[start + 1].detail == "サ変可能":
            start += 1
        while stop < end and letters[stop] in "sn0" and words[stop].surface not in TITLES:
            stop += 1
        core = words[start].surface
        for at in range(start + 1, stop):
            if (
                core[-1] < "\x7f"
                and words[at].surface.isascii()
                and self.reading.starts[at] > self.reading.ends[at - 1]
            ):
                core += " "  # New York
            core += words[at].surface
        return core

    def _is_inner_dot(self, at: int, first: int) -> bool:
        """Whether a mark joins one name (ジョン・スミス, Wi-Fi) and not two conjuncts (東京・大阪)."""
        if self.letters[at] != "." or at == first or self.letters[at - 1] not in "n0s":
            return False
        return self.words[at].surface != "・" or "ァ" <= self.words[at - 1].surface[-1] <= "ー"
