import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_pasa.inputs.dates import read_date

MAY_DAY = datetime.date(2024, 5, 1)


@pytest.mark.parametrize(
    "written",
    [
        *["2024-05-01", "2024/5/1", "2024.5.1", "20240501", "２０２４／５／１", " 2024/05/01 9:30 "],
        *["2024年5月1日(水)", "令和6年5月1日", "令和 6年 5月 1日", "㋿6年5月1日", "R6.5.1", "r06/05/01"],
        *[
            "2024-05-01T23:30:00+09:00",
            45413,
            45413.75,
            20240501.0,
            MAY_DAY,
            datetime.datetime(2024, 5, 1, 9),
        ],
    ],
)
def test_ways_to_write_a_date(written):
    assert read_date(written) == MAY_DAY


def test_an_era_starts_with_its_first_year():
    assert read_date("令和元年5月1日") == read_date("平成31年5月1日") == datetime.date(2019, 5, 1)


@pytest.mark.parametrize("written", [None, "", " ", "N/A", float("nan"), "不明"])
def test_no_date(written):
    assert read_date(written) is None


@pytest.mark.parametrize(
    "written", ["01/05/2024", "24/5/1", "2024年5月", "5月1日", "2024-02-30", "2024-05-011", 2024]
)
def test_what_is_partial_or_ambiguous_is_refused(written):
    with pytest.raises(ValueError, match="year first"):
        read_date(written)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.dates(datetime.date(1900, 1, 1)))
def test_any_date_reads_back(date):
    assert read_date(f"{date.year}年{date.month}月{date.day}日") == read_date(f"{date:%Y%m%d}") == date
