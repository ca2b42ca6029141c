from spacy_pasa.temporal.pairing import DCT, Mentions, adjacent, dense

# Events 0 and 1 and time 4 in the first sentence, events 2 and 3 in the second and third.
MENTIONS = Mentions(
    event_sentences=[0, 0, 1, 2], time_sentences=[0], times_before=[1] * 4, main_events=[1, 3]
)


def pairs(scheme, category):
    return [pair[:2] for pair in scheme(MENTIONS) if pair.category == category]


def test_adjacent_pairs():
    assert pairs(adjacent, "E2D") == [(event, DCT) for event in range(4)]
    assert pairs(adjacent, "E2T") == [(0, 4), (1, 4)]
    assert pairs(adjacent, "E2E") == [(0, 1), (1, 2), (2, 3)]
    assert pairs(adjacent, "MAT") == [(1, 3)]


def test_dense_pairs():
    assert pairs(dense, "E2T") == [(0, 4), (1, 4), (2, 4)]
    assert pairs(dense, "E2E") == [(0, 1), (0, 2), (1, 2), (2, 3)]


def test_one_endless_sentence_has_linearly_many_pairs():
    endless = Mentions([0] * 500, [0] * 500, range(500), [])
    assert all(sum(1 for _ in scheme(endless)) < 100 * 500 for scheme in (adjacent, dense))
