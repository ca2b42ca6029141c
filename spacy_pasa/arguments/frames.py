"""Turn what a network found into the rows that users read."""

from collections.abc import Mapping

from ..records import EVENT_NOUN
from ..storage import Row
from ..text.reading import Reading
from .analysis import Analysis, Finding, Link, Syntax
from .clauses import has_only, leads_to_past, sets_scene
from .content import Content, content_word
from .grammar import endings_of, read_marks
from .letters import letter
from .phrases import Phrases
from .voice import voice_of


def _grammar(
    reading: Reading, syntax: Syntax, finding: Finding, content: Content, sentence: range
) -> tuple[str, bool, str]:
    """Voice, negation and modality."""
    words = reading.words
    endings = endings_of(words, content.last, sentence.stop, event_noun=finding.kind == EVENT_NOUN)
    negated, modality = read_marks(endings)
    if modality in ("when", "conditional"):
        real = sets_scene(words, content.first) or (
            modality == "when" and leads_to_past(words, syntax, content.last)
        )
        modality = "asserted" if real else "conditional"
    if negated and has_only(words, syntax, content.last):
        negated = False
    return voice_of(words, content, endings, finding.links), negated != content.negative_prefix, modality


def _category(syntax: Syntax, predicate: int, target: int, sentence: range) -> str:
    if target not in sentence:
        return "inter"
    own, other = syntax.bunsetsu[predicate], syntax.bunsetsu[target]
    if own == other:
        return "bunsetsu"
    return "dep" if syntax.heads[other] == own or syntax.heads[own] == other else "zero"


def _arguments(phrases: Phrases, links: list[Link], own: range, origin: int, sentence: range) -> tuple:
    """The stored arguments of the predicate at the words `own`, with offsets counted from `origin`."""
    arguments: list[tuple] = []
    for case, target, score in links:
        score = round(score * 1000) / 1000  # quicker than round(score, 3)
        if isinstance(target, str):
            arguments.append((case, None, None, target, target, None, "exophora", score))
            continue
        if target in own:
            continue
        floor, ceiling = (own.stop, len(phrases.words)) if target > own.start else (0, own.start)
        for other in links:  # an earlier conjunct stays out even where the predicted syntax missed it
            if other.case == case and not isinstance(other.target, str) and floor <= other.target < target:
                floor = other.target + 1
        _, _, start, text, core, particle = phrases.around(
            target, floor=floor, ceiling=ceiling, quoted=case == "COM"
        )
        head = phrases.reading.ends[target] - 1
        category = _category(phrases.syntax, own[-1], target, sentence)
        arguments.append((case, start - origin, head - origin, text, core, particle, category, score))
    return tuple(arguments)


def frame_rows(
    reading: Reading,
    analysis: Analysis,
    *,
    kind: str,
    threshold: float,
    given: Mapping[int, tuple[int, int]] | None = None,
) -> list[Row]:
    """A row for each finding of one kind, with the links that score at least `threshold`.

    `given` maps the word of a finding to the character range that the user supplied for it.
    """
    syntax = analysis.syntax
    rows: list[Row] = []
    letters = "".join(map(letter, reading.words))
    phrases = Phrases(reading, syntax, letters)
    for finding in analysis.findings:
        if finding.kind != kind:
            continue
        links = [link for link in finding.links if link.score >= threshold]
        taken = [link.target for link in links]
        content = content_word(reading.words, letters, syntax.boundaries, finding.word, taken=taken)
        if given and finding.word in given:
            start, end = given[finding.word]
            own = reading.words_in(start, end) or range(finding.word, finding.word + 1)
        else:
            start, end = reading.starts[content.first], reading.ends[content.last]
            own = range(content.first, content.last + 1)
        index = reading.sentence_of(content.last)
        sentence = range(reading.sentences[index], reading.sentences[index + 1])
        voice, negated, modality = _grammar(reading, syntax, finding, content, sentence)
        arguments = _arguments(phrases, links, own, start, sentence)
        if (
            rows and not given and kind != EVENT_NOUN and start <= rows[-1].start
        ):  # 柔らか, then 柔らかすぎ: one predicate
            rows.pop()
        rows.append(Row(start, end, (content.lemma, voice, negated, modality, arguments)))
    return rows
