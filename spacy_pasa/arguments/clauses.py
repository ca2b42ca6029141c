"""What other parts of a sentence say about a predicate's negation and modality."""

import re

from ..text.words import Word
from .analysis import Syntax

_REACH = 6  # bunsetsu
_LONGEST = 16  # words read of one bunsetsu
_UNREAL = re.compile("のに|だろ|でしょ|はず|かも|[よ良]かった|[方ほ]う?が")
# 〜によると and 〜といえば set a scene, not a condition.
_SCENE_SETTERS = {
    "に": ("よる", "因る", "比べる"),
    "と": ("言う", "比べる"),
    "そう": ("言う",),
    "から": ("見る", "為る"),
}


def _bunsetsu(words: list[Word], syntax: Syntax, index: int) -> list[Word]:
    end = syntax.firsts[index + 1]
    return words[max(syntax.firsts[index], end - _LONGEST) : end]


def leads_to_past(words: list[Word], syntax: Syntax, word: int) -> bool:
    """Whether the clause of `word` hangs on something that did happen, as in 開けたら壊れていた."""
    index = syntax.bunsetsu[word]
    for _ in range(_REACH):
        if (index := syntax.heads[index]) < 0:
            break
        clause = _bunsetsu(words, syntax, index)
        forms = [word for word in clause if word.form != "*"]
        if any(word.norm == "た" and not word.form.startswith("仮定形") for word in forms):
            return not _UNREAL.search("".join(word.surface for word in clause))
        if forms and not forms[-1].form.startswith("連用形"):  # a clause in て takes its tense from the next
            break
    return False


def sets_scene(words: list[Word], first: int) -> bool:
    return first > 0 and words[first].norm in _SCENE_SETTERS.get(words[first - 1].surface, ())


def has_only(words: list[Word], syntax: Syntax, word: int) -> bool:
    """Whether しか goes with the predicate: in 水しか飲まない, water is drunk."""
    index = syntax.bunsetsu[word]
    for child in range(max(0, index - _REACH), index):
        if syntax.heads[child] == index:
            end = syntax.firsts[child + 1]
            if "しか" in (words[end - 1].surface, words[max(0, end - 2)].surface):
                return True
    return False
