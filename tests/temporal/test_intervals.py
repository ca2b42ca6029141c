import datetime

import pytest

from spacy_pasa.temporal.intervals import interval


def moment(second):
    return (datetime.datetime.min + datetime.timedelta(days=-1, seconds=second)).isoformat()


@pytest.mark.parametrize(
    "value, first, last",
    [
        ("19XX", "1900-01-01", "1999-12-31"),
        ("199X", "1990-01-01", "1999-12-31"),
        ("FY2023", "2023-04-01", "2024-03-31"),
        ("FY2023-Q4", "2024-01-01", "2024-03-31"),
        ("2024-SU", "2024-06-01", "2024-08-31"),
        ("2024-02", "2024-02-01", "2024-02-29"),
        ("2024-02-XX", "2024-02-01", "2024-02-29"),
        ("2024-W19", "2024-05-06", "2024-05-12"),
        ("2024-W19-WE", "2024-05-11", "2024-05-12"),
        ("2024-05-10TMO", "2024-05-10T00:00", "2024-05-10T11:59"),
        ("2024-05-10T15:30", "2024-05-10T15:30:00", "2024-05-10T15:30:59"),
    ],
)
def test_bounds(value, first, last):
    low, high = interval(value)
    assert moment(low).startswith(first) and moment(high).startswith(last)


@pytest.mark.parametrize(
    "value", ["", "PAST_REF", "XXXX-05-10", "2024-02-30", "2024-13", "0000", "2024-W60", "P3D"]
)
def test_no_date(value):
    assert interval(value) is None
