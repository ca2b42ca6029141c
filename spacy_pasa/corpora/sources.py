"""The public corpora: where each is pinned, and how its checkout is laid out under `assets/`."""

import gzip
import json
import lzma
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

Checkout = Callable[[str, str], Path]  # a GitHub repository and a commit, to a folder of its files


class Source(NamedTuple):
    archive: str  # its name in a folder of archives; without ".tar.xz", its name under assets/
    sha256: str  # of that archive
    lay_out: Callable[[Checkout, Path], object]


def _whole(repository: str, commit: str) -> Callable[[Checkout, Path], object]:
    return lambda checkout, target: shutil.copytree(
        checkout(repository, commit), target, ignore=shutil.ignore_patterns(".git")
    )


def _write_texts(target: Path, texts: Iterable[tuple[str, str]]) -> None:
    with lzma.open(target, "wt", encoding="utf-8") as file:
        file.writelines(
            json.dumps({"id": key, "text": text}, ensure_ascii=False) + "\n" for key, text in texts
        )


def _news(checkout: Checkout, target: Path) -> None:
    root = checkout("tm4roon/jawikinews-headline-dataset", "cfdf15830a6bd3f734cd4bdac3b7692e23825988")
    target.write_bytes(lzma.compress(gzip.decompress((root / "raw/cleaned-data.tsv.gz").read_bytes())))


def _article(path: Path) -> str:
    """The Japanese body, a paragraph a line. A section's title opens its first paragraph."""
    root = ElementTree.parse(path).getroot()
    title, pieces = root.find("tit/j"), []
    ends = {sentences[-1] for paragraph in root.iter("par") if (sentences := list(paragraph.iter("j")))}
    for sentence in root.iter("j"):
        if sentence is not title:
            pieces += [sentence.text or "", "\n" * (sentence in ends)]
    return "".join(pieces).strip()


def _encyclopedia(checkout: Checkout, target: Path) -> None:
    root = checkout("venali/BilingualCorpus", "e5fcb65f2101efa7ab05ade551d97f6c5af6db7b")
    texts = []
    for path in sorted(root.glob("wiki_corpus_2.01/*/*[02468].xml")):
        try:
            texts.append((path.stem, _article(path)))
        except ElementTree.ParseError as error:
            print(f"Skipped {path.name}: {error}")
    _write_texts(target, texts)


def _chat(checkout: Checkout, target: Path) -> None:
    root = checkout("nu-dialogue/real-persona-chat", "28d0b6b3865b29cabc26c230a2db37cdf315e937")
    dialogues = (
        json.loads(path.read_bytes()) for path in sorted(root.glob("real_persona_chat/dialogues/*.json"))
    )
    _write_texts(
        target, ((str(d["dialogue_id"]), "\n".join(u["text"] for u in d["utterances"])) for d in dialogues)
    )


def _tempeval(checkout: Checkout) -> Path:
    return (
        checkout("qiangning/StructTempRel-EMNLP17", "d6518a5a79d940d749c95ee5b72830714b132238")
        / "data/TempEval3"
    )


# The standard split of TimeBank-Dense. Its other 22 documents are for training.
_DENSE_SPLITS = {
    "dev": ["APW19980227.", "CNN19980223.1130.", "NYT19980212.", "PRI19980216.2000.", "ed980111.1130."],
    "test": [
        "APW19980227.",
        "APW19980227.",
        "APW19980308.",
        "APW19980418.",
        "CNN19980126.1600.",
        "CNN19980213.2130.",
        "NYT19980402.",
        "PRI19980115.2000.",
        "PRI19980306.2000.",
    ],
}


def _timebank_dense(checkout: Checkout, target: Path) -> None:
    root = checkout("nchambers/caevo", "86af3c584d7cc70ee09ef851971f055c568246a9")
    links = (root / "src/main/resources/annotations/merged/alldocs.t3.merged").read_text(encoding="utf-8")
    names = {line.split()[0] for line in links.splitlines() if line.strip()}
    splits = _DENSE_SPLITS | {"train": sorted(names.difference(*_DENSE_SPLITS.values()))}
    (target / "tml").mkdir(parents=True)
    (target / "splits").mkdir()
    (target / "TimebankDense.T3.txt").write_text(links, encoding="utf-8")
    for split, members in splits.items():
        (target / "splits" / f"{split}.txt").write_text(
            "".join(f"{name}.tml\n" for name in members), encoding="utf-8"
        )
        for name in members:
            shutil.copy(_tempeval(checkout) / f"Training/TBAQ-cleaned/TimeBank/{name}.tml", target / "tml")


def _matres(checkout: Checkout, target: Path) -> None:
    root = checkout("qiangning/MATRES", "ccac302b546401a1e55f2bd6097913083b5cd8d6")
    folders = {
        "TimeBank": "Training/TBAQ-cleaned/TimeBank",
        "AQUAINT": "Training/TBAQ-cleaned/AQUAINT",
        "platinum": "Evaluation/te3-platinum",
    }
    for name, folder in folders.items():
        shutil.copytree(_tempeval(checkout) / folder, target / name)
        shutil.copy(root / f"{name.lower()}.txt", target)


SOURCES = {
    "KWDLC": Source(
        "KWDLC.tar.xz",
        "164682bc9d4d34d2d638b40639ee5c349617a617425a0f5f7060f6c4ab525853",
        _whole("ku-nlp/KWDLC", "c6ae49d29eca4e1134c6676d682adf5ed6a25f5a"),
    ),
    "WAC": Source(
        "WikipediaAnnotatedCorpus.tar.xz",
        "e86931cbdd272b27bb270d354986396b8309da68cb4c7d5daa6d56e5275f235b",
        _whole("ku-nlp/WikipediaAnnotatedCorpus", "7d87af5ebb4ddb5aca5b6b99f00d66cfa239c570"),
    ),
    "J-CRe3": Source(
        "J-CRe3.tar.xz",
        "c2b09819e04b39dcd2feb8a841dcd27faf146df6359aadc2f824549b67d347a8",
        _whole("riken-grp/J-CRe3", "c3b0394eae86469adebe78b53749c05542803fa2"),
    ),
    "news": Source(
        "jawikinews.tsv.xz", "562298de1228fd6e8e88c8d7a2de7760d830e41844a426e86491382353e9e79e", _news
    ),
    "encyclopedia": Source(
        "kyoto-wikipedia.jsonl.xz",
        "3a458bd7e0d77fd23869e75674d909b7115dfe19431685141c3ec1bd6423e1a4",
        _encyclopedia,
    ),
    "chat": Source(
        "real-persona-chat.jsonl.xz",
        "fc252c2db90cc8770326feeca5f4df6f78468cb858bb65575c5eea5b21689c90",
        _chat,
    ),
    "timebank-dense": Source(
        "timebank-dense.tar.xz",
        "969962e951d7ecc617097bad100e6e804e27a461c7c16f92bee0ccd361929ba6",
        _timebank_dense,
    ),
    "matres": Source(
        "matres.tar.xz", "7b4f47949cdb6d3c824fd41160f67bbae6ae3157b66de712cd47e28df842c2c2", _matres
    ),
}
