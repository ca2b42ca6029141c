import json
import lzma
from pathlib import Path
from zlib import crc32

import pytest

from spacy_pasa.corpora.standoff import gold_of, read_standoff
from spacy_pasa.gold import TemporalGold, get_gold

CORPUS = Path(__file__).parents[2] / "assets/temporal"


def labels(*links):
    return {"events": [[2, 4], [5, 6]], "main": [1], "times": [[0, 2, "XXXX-XX-XX"]], "links": list(links)}


def write(tmp_path, passes, text="昨日走って寝た。"):
    with lzma.open(tmp_path / "jawikinews.tsv.xz", "wt", encoding="utf-8") as file:
        file.write("9\t前 。 昨日 走っ て 寝 た 。\t見出し\n")
    record = {"id": "a", "source": "jawikinews", "source_id": "9", "start": 2, "end": 10}
    (path := tmp_path / "x.jsonl").write_text(
        json.dumps(record | {"crc32": crc32(text.encode()), "passes": passes})
    )
    return path


def test_text_comes_from_its_source_and_only_agreed_labels_stay(tmp_path):
    passes = [labels([0, "E2D", None, "B"], [0, "E2E", 1, relation]) for relation in "BV"]
    (doc,) = read_standoff(write(tmp_path, passes), tmp_path)
    assert doc.text == "昨日走って寝た。"
    assert [link.relation for link in get_gold(doc, TemporalGold).links] == ["BEFORE", None]


@pytest.mark.parametrize(
    "link, text, cause",
    [
        ([0, "E2T", 3, "B"], "昨日走って寝た。", "missing mention"),
        ([0, "E2E", 1, "X"], "昨日走って寝た。", "relation 'X'"),
        ([0, "E2E", 1, "B"], "別の文。", "not the text that was labelled"),
    ],
)
def test_a_bad_record_is_named(tmp_path, link, text, cause):
    with pytest.raises(ValueError, match=f"x.jsonl, line 1: .*{cause}"):
        read_standoff(write(tmp_path, [labels(link)], text), tmp_path)


def test_the_corpus_is_split_by_document_and_holds_no_source_text():
    seen, n_links = set(), 0
    for split in ("train", "dev", "test"):
        records = [
            json.loads(line) for line in (CORPUS / f"{split}.jsonl").read_text(encoding="utf-8").splitlines()
        ]
        keys = {record.get("text") or (record["source"], record["source_id"]) for record in records}
        assert not keys & seen
        assert all(("text" in record) != ("source" in record) for record in records)
        assert all(len(record["passes"]) == (1 if split == "train" else 2) for record in records)
        seen |= keys
        n_links += sum(len(gold_of(record).links) for record in records)
    assert n_links >= 25_000
