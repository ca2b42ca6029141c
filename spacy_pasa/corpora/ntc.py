"""Read the NAIST Text Corpus 1.5, from its knp/ or its ipa/ tree, and convert it in its standard split."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import spacy
import typer
from spacy.tokens import DocBin

from ..gold import Answer, ArgumentGold, GoldFrame, Phrase, Range, Slot, set_gold
from ..records import EVENT_NOUN, PREDICATE
from ..text.tokenizer import Tokenizer

# Taira et al. (2008): articles by their day in January 1995, and editorials by their month.
_SPLITS = {
    "train": (range(1, 12), range(1, 9)),
    "dev": ((12, 13), (9,)),
    "test": (range(14, 18), (10, 11, 12)),
}
_KINDS = {"pred": PREDICATE, "noun": EVENT_NOUN}
_CASES = {"NOM": "ga", "ACC": "o", "DAT": "ni"}
_EXOPHORS = {"exo1": "author", "exo2": "reader", "exog": "person"}
_BUNSETSU = re.compile(r"\*\s+(\d+)\s+(-1|\d+)([DPIA])(\s.*)?")
_ATTRIBUTE = re.compile(r'([^\s/="]+)="([^"]*)"')
_ATTRIBUTES = re.compile(rf"_|({_ATTRIBUTE.pattern}[/ ]*)+")
_CONTENT = re.compile(r"(名詞|動詞|形容詞|副詞|指示詞|未定義語|未知語)(?!.*(接尾|非自立))")


@dataclass
class _Morpheme:
    chars: Range
    bunsetsu: int
    sentence: int
    tag: str  # the fourth and fifth columns, which hold the part of speech in either tree
    is_suru: bool
    attributes: dict[str, str]
    frame: dict[str, str] = field(default_factory=dict)  # the attributes of the frame that it stands for


@dataclass
class _Document:
    text: str = ""
    morphemes: list[_Morpheme] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    parallel: list[bool] = field(default_factory=list)
    n_sentences: int = 0
    first: int = 0  # the first bunsetsu of the open sentence

    def add_line(self, line: str) -> None:
        if line.strip() == "EOS":
            if max(self.heads[self.first :], default=-1) >= len(self.heads):
                raise ValueError("a bunsetsu of this sentence depends on one that the sentence does not have")
            self.n_sentences, self.first = self.n_sentences + 1, len(self.heads)
        elif match := _BUNSETSU.fullmatch(line):
            if int(match[1]) != (expected := len(self.heads) - self.first):
                raise ValueError(f"expected bunsetsu {expected} or EOS, but found {line[:60]!r}")
            self.heads.append(-1 if match[2] == "-1" else self.first + int(match[2]))
            self.parallel.append(match[3] in "PI")
        elif line and not re.match(r"#\s*S-ID:", line):
            self._add_morpheme(line)

    def _add_morpheme(self, line: str) -> None:
        columns = line.split("\t" if "\t" in line else " ", 7)
        if len(columns) < 8 or not columns[0] or not _ATTRIBUTES.fullmatch(columns[7]):
            raise ValueError(
                "expected # S-ID, a bunsetsu, EOS, or a morpheme of 8 columns that ends in _ or "
                f'key="value" pairs, but found {line[:60]!r}'
            )
        if self.first == len(self.heads):
            raise ValueError("a morpheme stands before the first bunsetsu of its sentence")
        chars, tag = (len(self.text), len(self.text) + len(columns[0])), " ".join(columns[3:5])
        attributes = dict(_ATTRIBUTE.findall(columns[7]))
        self.text += columns[0]
        self.morphemes.append(
            _Morpheme(chars, len(self.heads) - 1, self.n_sentences, tag, "する" in columns[:3], attributes)
        )


def _parse(path: Path, encoding: str) -> _Document:
    try:
        lines = path.read_text(encoding=encoding).removeprefix("\ufeff").split("\n")
    except UnicodeDecodeError as error:
        number = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{path}, line {number}: not {encoding}. Name its encoding with --encoding."
        ) from None
    document = _Document()
    for number, line in enumerate(lines, 1):
        try:
            document.add_line(line.rstrip(" \t"))
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: {error}.") from None
    if not document.morphemes or document.first < len(document.heads):
        raise ValueError(f"{path}: the file does not end with a sentence and EOS; it may be cut short.")
    return document


def _mark_frames(morphemes: list[_Morpheme]) -> None:
    """The corpus tags する in 報告する. The verbal noun stands for it, as in Omori and Komachi (2019)."""
    for i, own in enumerate(morphemes):
        if own.attributes.get("type") in _KINDS:
            before = morphemes[max(0, i - 1)]
            is_light = (
                own.is_suru
                and before.bunsetsu == own.bunsetsu
                and re.match("(名詞|接尾辞).*サ変", before.tag)
            )
            (before if is_light else own).frame = own.attributes


def _frames(morphemes: list[_Morpheme]) -> list[GoldFrame]:
    targets: dict[str, list[Answer]] = defaultdict(list, {key: [name] for key, name in _EXOPHORS.items()})
    for morpheme in morphemes:
        if "id" in morpheme.attributes:
            targets[morpheme.attributes["id"]].append(morpheme.chars)
    frames = []
    for own in morphemes:
        if own.frame:
            marked = {
                case: targets[own.frame[key]] if key in own.frame else [] for case, key in _CASES.items()
            }
            slots = {case: Slot([x for x in answers if x != own.chars]) for case, answers in marked.items()}
            frames.append(GoldFrame(own.chars, _KINDS[own.frame["type"]], slots))
    return frames


def _split_bunsetsu(morphemes: list[_Morpheme]) -> list[tuple[list[_Morpheme], _Morpheme]]:
    """Base phrases, which the corpus does not mark, each with its content word."""
    contents = [
        i
        for i, own in enumerate(morphemes)
        if own.frame or (_CONTENT.match(own.tag) and not (own.is_suru and i and morphemes[i - 1].frame))
    ] or [0]
    starts = [0, *(i - morphemes[i - 1].tag.startswith("接頭") for i in contents[1:]), len(morphemes)]
    return [
        (morphemes[a:b], morphemes[i]) for a, b, i in zip(starts, starts[1:], contents, strict=False) if a < b
    ]


def _phrases(document: _Document) -> list[Phrase]:
    bunsetsu = groupby(document.morphemes, key=lambda morpheme: morpheme.bunsetsu)
    parts = [part for _, morphemes in bunsetsu for part in _split_bunsetsu(list(morphemes))]
    last = {word.bunsetsu: i for i, (_, word) in enumerate(parts)}
    return [
        Phrase(
            span=(morphemes[0].chars[0], morphemes[-1].chars[1]),
            word=word.chars,
            bunsetsu=word.bunsetsu,
            sentence=word.sentence,
            head=last.get(document.heads[word.bunsetsu], -1) if i == last[word.bunsetsu] else i + 1,
            parallel=i == last[word.bunsetsu] and document.parallel[word.bunsetsu],
            verbal=word.frame["type"] == "pred" if word.frame else word.tag.startswith(("動詞", "形容詞")),
        )
        for i, (morphemes, word) in enumerate(parts)
    ]


def read_ntc(path: Path, *, encoding: str = "euc_jp") -> tuple[str, ArgumentGold]:
    """One document's text and its gold arguments. An id that no morpheme has leaves its case empty."""
    document = _parse(path, encoding)
    _mark_frames(document.morphemes)
    words = [morpheme.chars for morpheme in document.morphemes]
    return document.text, ArgumentGold(
        _frames(document.morphemes), True, _phrases(document), document.heads, words
    )


def split_files(tree: Path, split: str) -> list[Path]:
    """The files of one split, among those of a knp/ or an ipa/ folder."""
    days, months = _SPLITS[split]
    prefixes = (*(f"9501{day:02}" for day in days), *(f"95{month:02}ED" for month in months))
    files = sorted(path for path in tree.glob("*.[nN][tT][cC]") if path.name.startswith(prefixes))
    if not files:
        raise ValueError(
            f"{tree} has no file of the {split} split, such as {prefixes[0]}-*.ntc. Name the corpus's "
            "dat/ntc/knp or dat/ntc/ipa folder."
        )
    return files


def convert(tree: Path, output: Path, *, encoding: str = "euc_jp") -> None:
    """Write OUTPUT/train.spacy, dev.spacy and test.spacy from TREE, the corpus's knp/ or ipa/ folder."""
    tokenizer = Tokenizer(spacy.Vocab())
    for split, files in {split: split_files(tree, split) for split in _SPLITS}.items():
        docs = DocBin(attrs=["ORTH"], store_user_data=True)
        for path in files:
            text, gold = read_ntc(path, encoding=encoding)
            set_gold(doc := tokenizer(text), gold)
            docs.add(doc)
        output.mkdir(parents=True, exist_ok=True)
        docs.to_disk(output / f"{split}.spacy")
        print(f"{split}: {len(files)} documents")


if __name__ == "__main__":
    typer.run(convert)
