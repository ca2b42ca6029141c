"""Speed and memory as ratios to `ja_ginza` without `ner`, measured in one run with one thread each."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import spacy
import srsly
import torch
import typer
from spacy.language import Language
from spacy.util import minibatch
from threadpoolctl import threadpool_limits

import spacy_pasa

from ..corpora.standoff import source_texts
from ..nn.products import has_bfloat16
from ..text.reading import read_text

ARGUMENTS, ALL = spacy_pasa.COMPONENTS[:2], spacy_pasa.COMPONENTS
_ROUNDS = 3  # the fastest counts, since noise only ever adds time


def _rate(nlp: Language, texts: Sequence[str], *, one_by_one: bool = False) -> float:
    """Characters a second, with tokenizing and building every record. Each round has texts of its own."""
    nlp("犬が走った。")
    rates = []
    for part in (texts[i::_ROUNDS] for i in range(min(_ROUNDS, len(texts)))):
        start = time.perf_counter()
        for doc in map(nlp, part) if one_by_one else nlp.pipe(part):
            doc._.frames, doc._.tlinks  # noqa: B018
        rates.append(sum(map(len, part)) / (time.perf_counter() - start))
    return max(rates)


def _with(nlp: Language, names: Sequence[str]) -> Language:
    for name in names:
        nlp.add_pipe(name)
    return nlp


def _process(*arguments: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of a Python process."""
    # The process reports its own peak: the kernel's count for a child starts from its parent's size.
    peak = "open('/proc/self/status').read().split('VmHWM:')[1].split()[0]"
    report = f"import atexit; atexit.register(lambda: print({peak}))\n"
    start = time.perf_counter()
    command = [sys.executable, "-c", report + arguments[0], *arguments[1:]]
    result = subprocess.run(
        command, check=True, capture_output=True, text=True, env=os.environ | {"OMP_NUM_THREADS": "1"}
    )
    return time.perf_counter() - start, int(result.stdout.split()[-1]) / 1024


def _peak(texts: Sequence[str], pretrained: str) -> str:
    """The memory of a process that runs `spacy.blank("ja")` with both argument components."""
    script = (
        "import json, sys, spacy; nlp = spacy.blank('ja')\n"
        f"for name in {ARGUMENTS}: nlp.add_pipe(name, config={{'pretrained': sys.argv[2]}})\n"
        "for doc in nlp.pipe(json.load(open(sys.argv[1]))): doc._.frames"
    )
    with TemporaryDirectory() as folder:
        (path := Path(folder, "texts.json")).write_text(json.dumps(texts))
        return f"{_process(script, str(path), pretrained)[1]:,.0f} MB"


def _command(texts: Sequence[str], *, workers: int) -> tuple[float, float]:
    with TemporaryDirectory() as folder:
        source, target = Path(folder, "in.jsonl"), Path(folder, "out.jsonl")
        source.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), encoding="utf-8")
        options = ("analyze", str(source), "--output", str(target), "--workers", str(workers))
        return _process("from spacy_pasa.cli import main; main()", *options)


def _show(name: str, *cells: str) -> None:
    print(f"{name:<52}", *(f"{cell:>12}" for cell in cells), flush=True)


def _throughput(reviews: list[str], news: list[str], long: str) -> None:
    ginza = spacy.load("ja_ginza", exclude=["ner"])
    base = [_rate(ginza, reviews[:450]), _rate(ginza, news[:75])]
    _show("", "reviews", "news", "one long")
    _show("ja_ginza without ner, characters a second", *(f"{rate:,.0f}" for rate in base), "as news")
    for label, names in (("both argument components", ARGUMENTS), ("all three", ALL)):
        nlp = spacy_pasa.load(components=names)
        rates = (_rate(nlp, reviews) / base[0], _rate(nlp, news) / base[1], _rate(nlp, [long]) / base[1])
        _show(f"spacy_pasa.load(), {label}", *(f"{rate:.1f}x" for rate in rates))
        nlp = _with(spacy.blank("ja"), names)
        _show(
            f'spacy.blank("ja"), {label}',
            f"{_rate(nlp, reviews) / base[0]:.1f}x",
            f"{_rate(nlp, news) / base[1]:.1f}x",
        )
    sentences = [text.partition("。")[0] + "。" for text in reviews[:240]]
    single = _rate(spacy_pasa.load(), sentences, one_by_one=True) / _rate(ginza, sentences, one_by_one=True)
    _show("one sentence through nlp(text), all three", f"{single:.1f}x")


def _overhead(reviews: list[str], news: list[str]) -> None:
    """Our components are timed apart, on Docs fresh from GiNZA: a difference of two totals would be mostly noise."""
    nlp, cells = _with(spacy.load("ja_ginza"), ALL), []
    nlp("犬が走った。")
    for texts in (reviews[:300], news[:50]):
        start = time.perf_counter()
        docs = list(nlp.pipe(texts, disable=ALL))
        host = time.perf_counter() - start
        with nlp.select_pipes(enable=ALL):
            start = time.perf_counter()
            for doc in nlp.pipe(docs):
                doc._.frames, doc._.tlinks  # noqa: B018
            ours = time.perf_counter() - start
        cells.append(f"+{ours / host:.0%}")
    _show("all three added to the full ja_ginza, time", *cells)


def _scaling(reviews: list[str], news: list[str], long: str) -> None:
    nlp, size = spacy_pasa.load(), len(long) // 10
    tenths = [long[at : at + size] for at in range(0, _ROUNDS * size, size)]
    _show(
        "one document ten times as long, time",
        f"{10 * _rate(nlp, tenths) / _rate(nlp, [long]):.1f}x",
    )
    _show('spacy.blank("ja"), both argument components, peak', _peak(news, "fast"))
    many = [f"{i}。{text}" for i, text in enumerate(islice(cycle(reviews + news[:100]), 12_000))]
    small, large, parallel = (
        _command(many[:1200], workers=1),
        _command(many, workers=1),
        _command(many, workers=2),
    )
    _show(
        "the command, ten times the documents: time, memory",
        f"{large[0] / small[0]:.1f}x",
        f"{large[1] / small[1]:.2f}x",
    )
    _show("the command, two cores against one", f"{large[0] / parallel[0]:.2f}x")


def _deberta_rate(texts: Sequence[str], dtype: torch.dtype) -> float:
    """Characters a second of a random DeBERTa-v2 base over the characters and again over the words, as in KWJA."""
    from transformers import DebertaV2Config, DebertaV2Model

    sizes = {
        "hidden_size": 768,
        "num_hidden_layers": 12,
        "num_attention_heads": 12,
        "intermediate_size": 3072,
    }
    positions = {"relative_attention": True, "pos_att_type": ["p2c", "c2p"], "position_buckets": 256}
    config = DebertaV2Config.from_dict(sizes | positions | {"vocab_size": 8, "share_att_key": True})
    model = DebertaV2Model(config).to(dtype).eval()
    lengths = [n for text in texts for n in (len(text), len(read_text(text).words))]
    lengths = sorted(min(512, n - at) for n in lengths for at in range(0, n, 512))
    start = time.perf_counter()
    with torch.inference_mode():
        for batch in minibatch(lengths, 4):  # of the batch's mean length, so that it pays for no padding
            model(torch.ones(len(batch), sum(batch) // len(batch), dtype=torch.long))
    return sum(map(len, texts)) / (time.perf_counter() - start)


def _accurate(reviews: list[str], news: list[str]) -> None:
    nlp = spacy_pasa.load("accurate", components=ARGUMENTS)
    rates = (_rate(nlp, reviews[:180]), _rate(nlp, news[:36]))
    _show("accurate, both argument components, chars a second", *(f"{rate:,.0f}" for rate in rates))
    for dtype in (torch.float32, torch.bfloat16)[: 1 + has_bfloat16("cpu")]:
        base = (_deberta_rate(reviews[:24], dtype), _deberta_rate(news[:6], dtype))
        _show(
            f"  against DeBERTa twice, in {dtype}",
            *(f"{a / b:.1f}x" for a, b in zip(rates, base, strict=True)),
        )
    _show("  peak", _peak(news[:100], "accurate"))


def main(assets: Path = Path("assets"), only: str = "throughput,overhead,scaling,accurate") -> None:
    """Print the ratios. It needs the news corpus in ASSETS, and Linux for the memory figures."""
    torch.set_num_threads(1)
    threadpool_limits(1)
    records: list[Any] = [
        r for path in sorted(assets.glob("temporal/*.jsonl")) for r in srsly.read_jsonl(path)
    ]
    written = [record["text"] for record in records if "text" in record]
    reviews = list(islice(cycle(written), 1800))
    articles = list(source_texts(assets, "jawikinews").values())[1:]
    news, long = articles[:450], "\n".join(articles[450:])[:500_000]
    if "throughput" in only:
        _throughput(reviews, news, long)
    if "overhead" in only:
        _overhead(reviews, news)
    if "scaling" in only:
        _scaling(reviews, news, long)
    if "accurate" in only:
        _accurate(reviews, news)


if __name__ == "__main__":
    typer.run(main)
