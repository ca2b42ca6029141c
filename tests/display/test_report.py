import base64
import hashlib
import html
import json
import os
import re
import shutil
import subprocess
import zlib

import pytest

from spacy_pasa.display import report

CHROMIUM = shutil.which("chromium")
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
# Uses the page as a reader would, and logs what it sees.
READER = """
addEventListener("load", async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const drawn = async (section) => {
    while (!section.querySelector("svg")) await new Promise(requestAnimationFrame);
    return all("details").filter((other) => other.querySelector("svg")).length;
  };
  const search = (query) => {
    const box = document.getElementById("search");
    box.value = query;
    box.dispatchEvent(new Event("input"));
    return all("details").filter((section) => section.checkVisibility()).length;
  };
  const seen = { drawnAtFirst: await drawn(all("details")[0]) };
  seen.found = ["", "時計 wish", "届く", "時計 消す", "ｐｃ"].map(search);
  seen.count = document.getElementById("count").value;
  document.getElementById("open").click();
  seen.drawnAtLast = await drawn(all("details").at(-1));
  seen.words = all("details:last-of-type .displacy-word").map((word) => word.textContent);
  console.log(`seen ${JSON.stringify(seen)} end`);
  close();
});
"""


def unpacked(section):
    blocks = re.findall('data-figures="(.*?)"', section)
    return [zlib.decompress(base64.b64decode(block)).decode() for block in blocks]


def test_a_section_shows_text_and_timeline_without_scripts(story):
    section = report.section(story, doc_id="a-1")
    assert f">{story.text}</div>" in section and "<mark>wish</mark>" in section
    assert "<b>a-1</b> <time>2024-05-10</time>" in section


def test_figures_are_packed_small(story):
    section = report.section(story, doc_id=1)
    (figures,) = unpacked(section)
    assert figures.count("<svg") == 8 and len(section.encode()) < len(figures.encode()) / 3


def test_a_long_document_is_packed_in_blocks(nlp):
    blocks = unpacked(report.section(nlp("姉が歌った。" * 45), doc_id=1))
    assert [block.count("姉が歌った。") for block in blocks] == [20, 20, 5]


def test_an_empty_document_keeps_its_row(nlp):
    assert "<b>7</b>" in report.section(nlp(""), doc_id=7)


def test_titles_ids_and_texts_stay_text(annotate):
    odd = '"><x>&amp;'
    section = report.section(annotate(f"{odd}を消す").frame("消す", odd, ("ACC", odd)).doc, doc_id=odd)
    for part in (report.header(odd), section, *unpacked(section)):
        assert "<x>" not in part and odd in html.unescape(part)


def test_the_page_may_load_nothing(story):
    page = report.header("t") + report.section(story, doc_id=1) + report.footer()
    assert "default-src 'none'" in page and not re.search(r"src=|href=|url\(|@import", page)


@pytest.mark.skipif(CHROMIUM is None, reason="no chromium on PATH")
def test_in_a_browser(story, annotate, tmp_path):
    last = annotate("<b>PCを消す").frame("消す", "消す", ("ACC", "<b>PC", "を")).doc
    sections = [report.section(doc, doc_id=i) for i, doc in enumerate([story] * 30 + [last])]
    digest = base64.b64encode(hashlib.sha256(READER.encode()).digest()).decode()
    header = report.header("t").replace("script-src", f"script-src 'sha256-{digest}'")
    page = tmp_path / "report.html"
    page.write_text(
        f"{header}{''.join(sections)}<script>{READER}</script>{report.footer()}", encoding="utf-8"
    )
    command = [CHROMIUM, *FLAGS.split(), f"--user-data-dir={tmp_path / 'profile'}", "--enable-logging=stderr"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")
    log = subprocess.run([*command, page.as_uri()], capture_output=True, encoding="utf-8", timeout=120).stderr
    assert json.loads(re.search("seen (.*) end", log)[1]) == {
        "drawnAtFirst": 1,
        "found": [31, 30, 30, 0, 1],
        "count": "1 of 31",
        "drawnAtLast": 2,
        "words": ["<b>PCを", "消す"],
    }
