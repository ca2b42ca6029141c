import datetime
import json
import os
import shutil
import sys
from functools import partial

import pyarrow as pa
import pytest
from typer.testing import CliRunner

from spacy_pasa.arrow import SCHEMA, analyze_batches
from spacy_pasa.cli import app
from spacy_pasa.runs.analyzer import pipeline

ROWS = [
    {"id": 0, "text": "昨日、弟が犬に噛まれた。病院に行った。", "dct": "2024/5/10"},
    {"id": 1, "text": "市が橋を直した。", "dct": None},
    {"id": 2, "text": None, "dct": None},
    {"id": 3, "text": "雨が降った。", "dct": "いつか"},
]


def analyze(rows, **options):
    batches = analyze_batches(pa.Table.from_pylist(rows).to_batches(1), **options)
    return pa.Table.from_batches(batches, SCHEMA).to_pylist()


def test_rows_hold_what_the_command_writes():
    stdin = "".join(json.dumps(row) + "\n" for row in ROWS[:3])
    lines = CliRunner().invoke(app, ["analyze", "--input-format=jsonl", "--format=jsonl"], input=stdin).stdout
    *good, bad = analyze(ROWS)
    assert good == [json.loads(line) | {"error": None} for line in lines.splitlines()]
    assert (bad["id"], bad["frames"]) == ("3", None) and "is no date" in bad["error"]


def test_columns_can_be_named():
    rows = [{"声": "犬が走った。", "日": datetime.date(2024, 5, 1)}]
    [row] = analyze(rows, text_column="声", date_column="日")
    assert (row["id"], row["dct"], row["frames"][0]["lemma"]) == (None, "2024-05-01", "走る")
    with pytest.raises(ValueError, match="no column 'text' among '声', '日'"):
        analyze(rows)


def test_the_weights_load_once():
    analyze(ROWS)
    loads = pipeline.cache_info().misses
    analyze(ROWS)
    assert pipeline.cache_info().misses == loads


@pytest.mark.skipif(not (shutil.which("java") or os.getenv("JAVA_HOME")), reason="Spark needs Java")
def test_spark_gives_the_serial_result(tmp_path, monkeypatch):
    sql = pytest.importorskip("pyspark.sql", reason="needs the spark extra")
    from pyspark.sql.pandas.types import from_arrow_schema

    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.warehouse.dir": str(tmp_path),
    }

    def count_loads(batches):
        from spacy_pasa.runs.analyzer import pipeline

        list(batches)
        yield pa.record_batch({"loads": [pipeline.cache_info().misses]})

    halves = ROWS[:2], ROWS[2:]
    with sql.SparkSession.builder.master("local[1]").config(map=settings).getOrCreate() as spark:
        schema = "id long, text string, dct string"
        first, second = (spark.createDataFrame(rows, schema).coalesce(1) for rows in halves)
        function = partial(analyze_batches, text_column="text")
        rows = first.union(second).mapInArrow(function, from_arrow_schema(SCHEMA)).collect()
        loads = first.mapInArrow(count_loads, "loads long").collect()
    assert [row.asDict(recursive=True) for row in rows] == analyze(halves[0]) + analyze(halves[1])
    assert [row.loads for row in loads] == [1]
