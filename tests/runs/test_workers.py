import multiprocessing
import os
from concurrent.futures import BrokenExecutor
from contextlib import closing
from itertools import count, islice

import pytest

from spacy_pasa.runs.workers import ordered_map


def test_results_come_in_order():
    assert list(ordered_map(abs, range(0, -50, -1), workers=2)) == list(range(50))


def test_an_endless_stream_is_read_only_a_little_ahead():
    tasks = count()
    with closing(ordered_map(abs, tasks, workers=2)) as results:
        assert list(islice(results, 5)) == [0, 1, 2, 3, 4]
    assert next(tasks) < 20 and not multiprocessing.active_children()


def test_a_dead_worker_is_an_error_and_no_hang():
    with pytest.raises(BrokenExecutor):
        list(ordered_map(os._exit, [1], workers=2))
