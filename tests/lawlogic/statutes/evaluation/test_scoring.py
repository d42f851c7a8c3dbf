from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.statutes.evaluation.scoring import Scores, muc, score
from lawlogic.statutes.law import Paragraph, Sentence, Structure
from lawlogic.statutes.model.parts import nest_parts
from lawlogic.tally import Tally

SENTENCES = (Sentence("あ" * 20),)


def paragraph(spans, structures):
    parts = nest_parts(SENTENCES, [(0, start, end, type_, 0.9) for type_, start, end in spans])
    made = tuple(Structure(members, "rule", confidence) for members, confidence in structures)
    return Paragraph("p", "", SENTENCES, parts=parts, structures=made)


def sets(text):
    return [frozenset(word) for word in text.split()]


GOLD = paragraph(
    [("T3", 0, 3), ("A", 3, 8), ("C", 8, 20), ("C", 8, 10), ("A", 11, 14)],
    [((0, 1, 2), 1), ((3, 4), 1)],
)
PREDICTED = paragraph(
    [("T2", 0, 3), ("A", 3, 8), ("C", 8, 20), ("C", 8, 10), ("A", 11, 14), ("Ob", 15, 18)],
    [((0, 1, 2), 0.6), ((3, 4), 0.95), ((5,), 0.29)],
)


@pytest.mark.parametrize(
    ("gold", "predicted", "expected"),
    [
        ("abcd", "abcd", Tally(3, 3, 3, 3)),
        ("abcd", "ab cd", Tally(2, 2, 2, 3)),  # Vilain et al.'s first example
        ("ab cd", "abcd", Tally(2, 3, 2, 2)),
        ("abc", "abx", Tally(1, 2, 1, 2)),  # 3 - |{c}| - 1
        ("abc", "xy", Tally(0, 1, 0, 2)),
        ("abc", "", Tally(0, 0, 0, 2)),
        ("a", "a", Tally(0, 0, 0, 0)),
        ("abc abd", "abcd", Tally(2, 3, 4, 4)),
        ("abcdef", "abce abd cef df", Tally(8, 8, 4, 5)),
        # Taking the largest piece first would need three pieces; abc and def are enough.
        ("abcdef", "abde abc def", Tally(7, 7, 4, 5)),
        ("abc", "ab bc ac", Tally(3, 3, 1, 2)),
    ],
)
def test_muc_of_cases_worked_by_hand(gold, predicted, expected):
    assert muc(sets(gold), sets(predicted)) == expected


@given(st.lists(st.frozensets(st.sampled_from("abcdefg"), min_size=1, max_size=4), max_size=7))
def test_muc_takes_the_smallest_cover(predicted):
    covered = frozenset().union(*predicted)
    fewest = next(
        k
        for k in range(8)
        if any(frozenset().union(*chosen) == covered for chosen in combinations(predicted, k))
    )
    assert muc(sets("abcdefg"), predicted).found == len(covered) - fewest


def test_a_paragraph_worked_by_hand():
    regrouped = Paragraph("p", "", SENTENCES, True, GOLD.parts, (Structure((0, 1, 2, 3, 4), ""),))
    scores = score(GOLD, PREDICTED, regrouped)
    assert scores.parts == Tally(4, 6, 4, 5)
    assert scores.parts.f1 == pytest.approx(8 / 11)
    assert scores.by_type["T3"] == Tally(0, 0, 0, 1)
    assert scores.by_type["T2"] == Tally(0, 1, 0, 0)
    assert scores.by_layer == {1: Tally(2, 3, 2, 3), 2: Tally(2, 3, 2, 2)}
    assert scores.muc_end_to_end == Tally(2, 3, 2, 3)
    assert scores.muc_true_parts == Tally(3, 4, 3, 3)
    assert scores.structures == Tally(1, 3, 1, 2)


def test_thresholds_and_calibration():
    scores = score(GOLD, PREDICTED)
    assert scores.at_threshold(0.29)["coverage"] == 100
    assert scores.at_threshold(0.5) == {
        "threshold": 0.5,
        "precision": 50,
        "coverage": 66.67,
        "recall": 50,
    }
    assert scores.at_threshold(0.95)["precision"] == 100
    assert scores.at_threshold(0.99)["precision"] is None
    summary = scores.summary()
    assert summary["structure_calibration"]["error"] == 31.33  # (0.29 + 0.6 + 0.05) / 3
    assert summary["part_calibration"]["bins"] == [
        {"from": 0.9, "to": 1.0, "predicted": 6, "confidence": 90, "precision": 66.67}
    ]
    assert summary["muc_true_parts"]["f1"] is None


def test_scores_add_up_in_any_order():
    total = Scores() + score(GOLD, PREDICTED) + score(GOLD, GOLD)
    assert (total.paragraphs, total.parts, total.structures) == (
        2,
        Tally(9, 11, 9, 10),
        Tally(3, 5, 3, 4),
    )
    assert total == score(GOLD, GOLD) + score(GOLD, PREDICTED)
