"""Negation and modality, read off the endings of a predicate from the inside out.

A rule is a regular expression over the symbols of `endings`. The first rule that matches consumes its
symbols, and reading stops where none does. Before the endings stands the predicate's class: VERB, STATE (a
verb that nobody can be asked to do), ADJ, NOUN or EVENT (an event noun).
"""

import re
from functools import lru_cache
from typing import NamedTuple

from ..text.words import Word
from .endings import form_of, spell
from .lexicon import STATES

_PARTS = {
    "NOT": "(ます? ない)",
    "ISNT": "(ある? ます? ない)",
    "FINAL": "((よ|ね|な|わ|ぞ|ぜ)* END)",
    "ASKED": "((ます|ない|だ|の|もの)* (か (?!も)|かしら|Q))",
    "FORBIDDEN": "((なる|行く CAN?) ます? ない|駄目|あかん)",
    "FAVOUR": "((いただく|もらう|願う) CAN|くれる|くださる)",
    "PLEASE": "(COMMA? (何卒|どうぞ|どうか)? 宜しく? (お? (願う|願い) (する|申す 上げる|申し上げる)?|頼む))",
    "GLAD": "(COMMA? (大変|とても)? (幸い|幸甚|助かる|有り難い|嬉しい))",
    "THAT": "(COMMA? (と|TO|って))",
    "DO": "((VERB|NOUN|EVENT) する?)",
    "ATALL": "(滅多 に|殆ど|全く|余り|一切|決して|一 度 も)",
    "SAID": "(は|も|の|か|END|共|同時|言う|思う|考える|語る|話す|述べる|感じる|信じる|分かる|知る|聞く|伺う|"
    "見る|する|書く|答える|伝える|決める|認める|教える|発表|判断|主張|説明|予想|期待|指摘|報告|約束|確信)",
    "ACT": "(NOUN|EVENT)",
}
# A rule's effects are a modality, "not" (flip the polarity) and "stop" (read no further). The modality "when"
# is a condition unless the main clause is past.
_RULES = [
    # Negative in form only.
    ("ない (ば|て は|と|TO) FORBIDDEN", ""),
    ("ない (ば|て は|と|TO) FINAL", "stop"),
    ("ない を 得る NOT | (しか|より? 他 は?) ISNT | か も (知れる NOT)? | に (違い|相違) ISNT", ""),
    ("(VERB|STATE|ADJ|た) で は ISNT だ? か | (ADJ|た) で は ISNT FINAL", "stop"),
    ("(の|わけ)? で は ISNT (の? だ|の)? (か (?!も)|かしら|Q)", "question stop"),
    ("の で は (Q|END|と)", "question stop"),
    ("の で (?!は|も|ある)", "stop"),
    # Requests.
    ("ACT (を|は)? (お? 控える|お? 遠慮|お? 止める|お? 避ける) (て? くださる|願う)", "not request stop"),
    ("(て|DO|を)? (くださる|なさる|くれる) (IMP|ます IMP) | て (頂戴|御覧|お? 呉れ)", "request stop"),
    ("(て|DO)? FAVOUR (こと は (できる|可能))? ASKED", "request stop"),
    ("て? (いただく|もらう) (CAN? て も? いい|こと は (できる|可能)) ASKED", "request stop"),
    ("せる て (いただく|もらう) (たい|CAN (ば|たら) THAT)", "wish stop"),
    ("て? いただく たい | て? (いただく|もらう) CAN? ます? (ば|たら|TO|と) (GLAD|THAT 思う)", "request stop"),
    ("て? (くださる|いただく CAN?) ます? よう | よう に? (PLEASE|お 協力|お 注意)", "request stop"),
    ("(ACT (を|も|の ほど|方|で)?|て) PLEASE (?!ます? た|て|れる) | (DO|VERB) を? 願う ます", "request stop"),
    ("DO (て (見る|行く))? (ます ない (か (?!も)|Q)|ない (Q|か (Q|END)))", "request stop"),
    ("(VERB|NOUN する) こと END | ACT 宜しく FINAL | て くれる (TO|と|たら) GLAD", "request stop"),
    ("(VERB|NOUN する) ない こと END | ない て 置く て FINAL", "not request stop"),
    ("(て は|たら) (如何|どう) | ば いい ASKED", "question stop"),
    ("IMP (FINAL|よ|THAT) | DO (て (見る|置く|来る|行く|いる))? て FINAL", "request stop"),
    ("ない (て|で) FINAL | (VERB|NOUN する) な (よ? END|よ|THAT) | べし ない", "not request stop"),
    ("ます? う か (な|しら)? THAT (思う|考える) | う か な", "plan stop"),
    ("ます? う (か|Q)", "question stop"),
    ("ます う | う (よ|ぜ|ね|で は ISNT か)", "request stop"),
    ("う ((と|TO|が) (も|COMMA)|とも) | う もの なら", "conditional stop"),
    # Wishes and plans.
    ("ます よう に (END|と) | (よう に?|こと を) お? (祈る|祈念|願う て)", "wish stop"),
    ("(ば|たら) (な|なあ|THAT (思う|願う))", "wish stop"),
    ("(ば|たら|TO|と) いい (だ? (な|なあ|ね)|の に|の? だ (が|けど)|た|THAT 思う)", "wish stop"),
    ("たい | て (ほしい|もらう たい) | (ACT|こと|の) (を|が|の)? お? (希望|望む|願う) (?!者)", "wish"),
    ("(ACT (を|の|が)?)? (予定|つもり) (は|が|も) (?=ある|ない)", "plan"),
    ("(ACT (を|の|が)?)? (予定|つもり) (と|に)? | (方針|計画|見込み|所存) (?=だ|で|END)", "plan"),
    ("う | こと (に|と) (する|決める|なる) ます た", "plan stop"),
    ("こと に なる た | こと (に|と) なる て いる", "plan stop"),
    ("だ こと", "stop"),
    ("こと (に|と) する (?!て) | こと を (決める|決定|予定|計画) | ACT を (計画|検討)", "plan stop"),
    ("まい", "not stop"),
    # Hearsay.
    ("HEARD | らしい | と の (こと|報告|情報|話) | と か (END|で|だ) | の だ (って|と か)", "hearsay stop"),
    ("って さ? FINAL | THAT 言う (END|が COMMA|話|噂|こと だ END|て いる ます? た)", "hearsay stop"),
    ("THAT も? (言う|する|伝える|報ずる|報じる|(噂|報道|報告) する) れる", "hearsay stop"),
    ("THAT (聞く|伺う) (ます? た|て いる|ます? END)", "hearsay stop"),
    # Conditions.
    ("て も? (いい|構う NOT|大丈夫|結構|OK|差し支え)", ""),
    ("て は FORBIDDEN", "not"),
    ("たら | て も (?!いる|ある|ない|見る|くれる|もらう)", "when stop"),
    # Sudachi often takes a conditional と for the quoting one.
    ("(?<!た) (TO|(?<!だ)(?<!ある)(?<!たい)(?<!ほしい)(?<!ADJ)(?<!NOUN)(?<!EVENT) と) (?!SAID)", "when stop"),
    ("ば | なら | ACT の 場合", "conditional stop"),
    ("場合 (?!が|も ある) | 次第 (?!だ|で) | と (する|なる) (ば|たら|TO)", "conditional stop"),
    ("と する て も | EVENT (なら|の 際 に? は)", "conditional stop"),
    ("ない 限り", "not conditional stop"),
    # Questions.
    ("か | かしら | け | Q | (の|ね|よ ね) (?=Q)", "question stop"),
    # Negation.
    ("ない | 兼ねる | ACT (不可|不能) | EVENT (が|は|も)? ISNT", "not"),
    ("(わけ|はず|こと|よう) (が|は|も)? ATALL? ISNT | わけ に (は|も)? 行く CAN? NOT", "not"),
    ("そう (に も?|も) ISNT", "not"),
    ("と (は|も) (限る|言う CAN) NOT | (っこ|どころ で は|気 (は|が|も)|覚え (は|が)) ISNT", "not"),
    ("(の|こと) (は|が) 不 可能 | (の|こと) (は|が) (不可能|無理)", "not"),
    # Endings that change neither, and lead on to further ones.
    ("EVENT (を|は|も|が)? (する|できる|いただく) | VERB | STATE | ADJ | NOUN", ""),
    ("て (は|も)? (いる|ある|置く|仕舞う|見る|来る|行く|参る)", ""),
    ("て (は|も)? (くれる|くださる|もらう|いただく|上げる|遣る)", ""),
    ("て (?=ない) | (は|も|すら|さえ) (?=ある|ない|する|いる|できる)", ""),
    ("(に|で) (?=(は|も)? (ある|ない|なる|なれる|いる))", ""),
    ("こと (が|は|も|すら|さえ)? ATALL? (できる|可能|ある (?=ます? (か|Q))) | ACT (は|が|も) 可能", ""),
    ("(と 言う)? (わけ|もの|の|こと) (?=だ|で|なら|か|け) | よう に (する|なる)", ""),
    ("する | できる | なさる | いただく | くださる | れる | せる | ある", ""),
    ("いる | なる | なれる | CAN | ます | た | だ", ""),
    ("始める | 続ける | 終わる | 終える | 過ぎる | 得る | 易い", ""),
    ("難い | 辛い | 可能 | べし | そう | たり", ""),
    ("よう (?=だ|で|なら) | みたい | はず | 申す 上げる | 申し上げる | に (?=する)", ""),
]
_SYMBOL = re.compile(r"[^\s()|?*=!<]+")
_LONGEST = 24  # words


def _expand(rule: str) -> str:
    return _SYMBOL.sub(lambda symbol: _PARTS.get(symbol[0], symbol[0]), rule)


def _compile(rule: str) -> str:
    pattern = re.sub(r"\((?!\?)", "(?:", _SYMBOL.sub(r"(\g<0>_)", _expand(rule)))
    return pattern.replace(" ", "").replace("_", " ")


_PATTERN = re.compile("|".join(f"({_compile(rule)})" for rule, _ in _RULES))
_KNOWN = frozenset(symbol for rule, _ in _RULES for symbol in _SYMBOL.findall(_expand(rule)))


class Marks(NamedTuple):
    negated: bool
    modality: str  # "when" is left for the caller to settle


@lru_cache(maxsize=50_000)
def _known_spelling(word: Word) -> str:
    spelling = spell(word)
    return spelling if spelling.partition(" ")[0] in _KNOWN else "OTHER "


@lru_cache(maxsize=50_000)
def _opening(word: Word) -> str:
    if word.surface in ("すみ", "すい", "申し訳"):  # an apology is no negation
        return "OTHER "
    if word.pos != "動詞":
        return "ADJ " + form_of(word) if word.form != "*" else "NOUN "
    potential = word.conjugation.startswith("下一段") and word.lemma[-1] != word.norm[-1]
    return ("STATE " if potential or word.norm in STATES else "VERB ") + form_of(word)


def endings_of(words: list[Word], last: int, end: int, *, event_noun: bool) -> str:
    """The class of the content word `last` and the symbols after it, in a sentence that stops at `end`."""
    symbols = "EVENT " if event_noun and words[last].form == "*" else _opening(words[last])
    start = last + 1
    if start < end and words[start].subpos == "括弧閉":  # 「重要」ではない
        start += 1
    for at in range(start, end if end < start + _LONGEST else start + _LONGEST):
        spelling = _known_spelling(words[at])
        symbols += spelling
        if spelling in ("OTHER ", "END ", "Q "):
            return symbols
    return symbols + "END "


@lru_cache(maxsize=20_000)
def read_marks(endings: str) -> Marks:
    """Of several modalities the outermost holds, but a wish or a plan stays one when it is reported."""
    negated, modality, at = False, "asserted", 0
    while match := _PATTERN.match(endings, at):
        assert match.lastindex is not None
        for effect in _RULES[match.lastindex - 1][1].split():
            if effect == "stop":
                return Marks(negated, modality)
            if effect == "not":
                negated = not negated
            elif effect != "hearsay" or modality == "asserted":
                modality = effect
        at = match.end()
    return Marks(negated, modality)
