from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.errors import UsageError
from lawlogic.statutes.evaluation import structures as evaluation
from lawlogic.statutes.evaluation.differences import differing_lines
from lawlogic.statutes.labels import Labels
from lawlogic.statutes.labels.files import parse_labels
from lawlogic.statutes.labels.selection import least_sure
from lawlogic.statutes.law import Law


def paragraph(text):
    return parse_labels(text, "")[0].paragraph


def labels(law_ids):
    texts = [f"[T2:1 第{n}館は、][C:1 無料とする。]" for n in range(len(law_ids))]
    return Labels(tuple(map(paragraph, texts)), tuple(law_ids))


class Memory:
    """An analyser that knows the paragraphs that it was fitted to, and no others."""

    def __init__(self, paragraphs):
        self.known = {p.sha256: p for p in paragraphs}

    def analyse(self, paragraphs):
        return [self.known.get(p.sha256, p) for p in paragraphs]

    group = analyse


@given(st.lists(st.sampled_from(["a", "b", "c", "d", None]), min_size=3, max_size=12))
def test_folds_partition_the_labels_and_keep_a_law_together(law_ids):
    everything = labels(law_ids)
    folds = evaluation.split(everything, 3)
    held = [p.sha256 for _, held_out in folds for p in held_out.paragraphs]
    assert sorted(held) == sorted(p.sha256 for p in everything.paragraphs)
    for training, held_out in folds:
        assert held_out.paragraphs
        assert set(training.paragraphs) == set(everything.paragraphs) - set(held_out.paragraphs)
        if len(set(law_ids) - {None}) >= 3:
            assert set(training.law_ids) & set(held_out.law_ids) <= {None}


@pytest.mark.parametrize("folds", [1, 4])
def test_an_impossible_number_of_folds(folds):
    with pytest.raises(UsageError, match="from 2 to"):
        evaluation.split(labels("abc"), folds)


def test_no_label_reaches_the_model_that_is_scored_on_it():
    everything = labels("aabbcc")
    summary = evaluation.summarise(evaluation.cross_validate(everything, 3, Memory, print))
    assert (summary["parts"]["gold"], summary["parts"]["predicted"]) == (12, 0)
    assert summary["muc_true_parts"]["recall"] == 0
    seen = evaluation.summarise(evaluation.evaluate(everything, Memory(everything.paragraphs)))
    assert seen["parts"]["f1"] == seen["muc_true_parts"]["f1"] == 100


def test_long_paragraphs_are_also_scored_apart():
    at_limit, long = (paragraph(f"[C:1 {'あ' * length}]") for length in (1000, 1001))
    results = evaluation.evaluate(Labels((at_limit, long), ("a", "b")), Memory([at_limit]))
    summary = evaluation.summarise(results)
    assert (summary["parts"]["recall"], summary["long_paragraphs"]["parts"]["recall"]) == (50, 0)
    assert "## Paragraphs over 1,000 characters (1)" in evaluation.markdown(summary)


def test_an_extra_structure_does_not_make_later_lines_differ():
    gold = paragraph(
        "[T2:1 町は、][C:1 学校（分校を含む。）を置く。]\n[T2:2 入館は、][C:2 無料とする。]"
    )
    found = paragraph(
        "[T2:1 町は、][C:1 [C:2 学校]（[A:2 分校]を含む。）を置く。]\n[T2:3 入館は、][C:3 無料とする。]"
    )
    assert differing_lines(gold, found) == [
        (
            "[T2:1 町は、][C:1 学校（分校を含む。）を置く。]",
            "[T2:1 町は、][C:1 [C:3 学校]（[A:3 分校]を含む。）を置く。]",
        )
    ]


def test_the_least_sure_paragraphs_are_chosen():
    sure = {
        "第一条は削る。": 0.5,
        "第二条は削る。": 0.1,
        "館を置く。": 0.3,
        "無料とする。": 0.9,
        "閉じる。": 0.2,
        "略す": 0.1,
    }
    law = Law((), tuple(paragraph(f"[C:1 {text}]") for text in sure), law_id="town")

    def analyse(paragraphs):
        return [
            replace(p, structures=(replace(p.structures[0], confidence=sure[p.parts[0].text]),))
            for p in paragraphs
        ]

    chosen = least_sure([law], analyse, 2, range(3, 20), skip={law.paragraphs[4].sha256})
    assert [(confidence, label.sentences[0].text) for confidence, label in chosen] == [
        (0.3, "館を置く。"),
        (0.5, "第一条は削る。"),
    ]
