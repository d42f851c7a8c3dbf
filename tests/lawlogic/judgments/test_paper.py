import math

import numpy as np
import pytest

from lawlogic.judgments.paper.classifiers import cut_points, maximum_entropy, naive_bayes
from lawlogic.judgments.paper.cues import cue_features
from lawlogic.judgments.paper.entities import find_entities
from lawlogic.judgments.paper.features import tag, thematic_words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I would not allow the appeal.", {"lemma": "allow", "modality": "would", "negation": "True", "voice": "active", "subject": "i", "tag_after_verb": "AT0"}),
        ("The notice had been given by the council.", {"lemma": "give", "voice": "passive", "tense": "past", "aspect": "perfect", "subject": "notice"}),
        ("If the kite fell, Lord Ash is writing it.", {"lemma": "write", "aspect": "progressive", "tense": "present", "first_word": "if", "subject_type": "person", "subject_subtype": "lord"}),
        ("The facts", {"lemma": "none", "first_tag": "AT0"}),
    ],
)  # fmt: skip
def test_cue_features(text, expected):
    pytest.importorskip("HanTa")
    features = cue_features(tag(text))
    assert {name: features[name] for name in expected} == expected


def test_entities():
    found = find_entities(["under", "section", "3", "Elm", "LJ", "agreed"])
    assert found == [None, *[("law", "section")] * 2, *[("person", "judge")] * 2, None]


def test_thematic_words_by_hand():
    weights = thematic_words([["kite", "the"], ["kite"]], {"the": 3, "kite": 1}, 3)
    assert weights == pytest.approx([math.log(2), 2 * math.log(2)])


def test_discretisation_keeps_real_boundaries_only():
    values = np.arange(90.0)
    assert cut_points(values, (values >= 30) & (values < 60)) == [29.5, 59.5]
    assert cut_points(values, values % 2 == 0) == []


def test_naive_bayes_by_hand():
    # Even priors; the category 0 has (2 + 1) / 4 of yes and (0 + 1) / 4 of no.
    yes = np.array([True, True, False, False])
    assert naive_bayes([np.array([0, 0, 1, 1])], yes, [np.array([0])]) == pytest.approx([0.75])


@pytest.mark.parametrize("classify", [naive_bayes, maximum_entropy])
def test_a_class_with_two_peaks_is_learnt(classify):
    values = np.arange(300.0)
    p_yes = classify([values], values // 100 != 1, [np.array([50.0, 150.0, 250.0])])
    assert (p_yes > 0.5).tolist() == [True, False, True]
