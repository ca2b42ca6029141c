"""Voice. れる and られる also mark respect and ability, and then count as active."""

import re

from ..text.words import Word
from .analysis import Link
from .content import SHORT_CAUSATIVES, Content
from .lexicon import ADVERSE, AGENTS, MOSTLY_POTENTIAL, NEVER_PASSIVE, RESPECTED, SUFFERED

_VOICE = re.compile(r"\w+ (?:する |始める |続ける )*(せる )?(れる )?")
_HUMBLE = ("て いただく ", "て もらう ")  # 送らせていただく: the subject is the one who sends


def _is_one_of(nouns: frozenset[str], words: list[Word], target: int | str | None) -> bool:
    """Whether an argument's head word, or the title after it, is one of `nouns`."""
    return isinstance(target, int) and any(
        word.norm in nouns and word.surface != "ほう" for word in words[target : target + 2]
    )


def _is_honorific(words: list[Word], fillers: dict[str, int | str], rest: str) -> bool:
    subject = fillers.get("NOM")
    if subject == "reader" or _is_one_of(RESPECTED, words, subject):
        return "ACC" in fillers or fillers.get("DAT") != "person"
    return subject is None and rest.startswith(("ます か ", "ます た か ", "ます Q ", "ます た Q "))


def _is_potential(words: list[Word], verb: Word, fillers: dict[str, int | str], rest: str) -> bool:
    lasting = rest.startswith(("て いる ", "て 仕舞う ", "て 来る "))
    if verb.norm in MOSTLY_POTENTIAL:
        return not lasting
    if lasting or not verb.conjugation.startswith(("上一段", "下一段")):
        return False  # other verbs have a potential form of their own
    if rest.startswith(("ない ", "ます ない ", "そう ", "よう ")):
        return True
    if rest.startswith(("た ", "ます た ", "て ", "COMMA ")):
        return False
    # Someone's ability has a doer or an object. In a passive the doer would be in に.
    subject = fillers.get("NOM")
    doer = subject in ("author", "reader", "person") or _is_one_of(AGENTS, words, subject)
    return "NOM2" in fillers or "ACC" in fillers or (doer and "DAT" not in fillers)


def _is_passive(words: list[Word], content: Content, rest: str, links: list[Link]) -> bool:
    """Whether the れる after `content` is passive. `rest` holds the endings after it."""
    verb = words[content.last]
    fillers = {link.case: link.target for link in reversed(links)}
    dative = fillers.get("DAT")
    by_someone = _is_one_of(AGENTS, words, dative) or (
        isinstance(dative, int) and words[dative].detail == "人名"
    )
    if verb.norm in NEVER_PASSIVE and content.first == content.last:
        return False
    if content.first and words[content.first - 1].norm == "御" and verb.form == "*":  # ご利用される
        return False
    if verb.norm in ADVERSE:
        return by_someone
    if (
        "ACC" in fillers
        and rest.startswith(("ない ", "ます ない "))
        and _is_potential(words, verb, fillers, rest)
    ):
        return False
    if by_someone or "AGT" in fillers or verb.norm in SUFFERED:
        return True
    return not (_is_honorific(words, fillers, rest) or _is_potential(words, verb, fillers, rest))


def voice_of(words: list[Word], content: Content, endings: str, links: list[Link]) -> str:
    verb = words[content.last]
    # Sudachi reads the short causative in 並ばされた either as 並ばす or as 並ぶ and する.
    short = verb.lemma in SHORT_CAUSATIVES or (
        endings.startswith("VERB する れる ") and verb.form.startswith("未然形")
    )
    if not short and "れる " not in endings and "せる " not in endings:
        return "active"
    match = _VOICE.match(endings)
    assert match is not None
    rest = endings[match.end() :]
    if short or match[1]:
        return "causative_passive" if match[2] else "active" if rest.startswith(_HUMBLE) else "causative"
    return "passive" if match[2] and _is_passive(words, content, rest, links) else "active"
