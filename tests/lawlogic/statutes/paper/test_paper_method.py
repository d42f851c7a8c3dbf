from dataclasses import replace
from itertools import product

import pytest

from lawlogic.statutes.labels import to_brackets
from lawlogic.statutes.labels.files import parse_labels
from lawlogic.statutes.paper.layered_crf import from_tags, to_tags
from lawlogic.statutes.paper.method import TAGGERS, PaperModel
from lawlogic.statutes.paper.pairs import pair_features
from lawlogic.statutes.paper.words import Span, word_features, words_of

FORMS = (
    "[T2:1 {0}は、][C:1 {1}を管理する。]",
    "[T3:1 {0}は、][A:1 {1}を借りたときは、][C:1 届け出なければならない。]",
    "[T2:1 {0}は、][C:1 [C:2 {1}]（[A:2 写し]を含む。）を保管する。]",
    "[T2:1 {0}は、][C:1 {1}を公開する。]\nただし、[A:2 [C:3 {1}]（[A:3 写し]を含む。）が傷んだときは、][C:2 この限りでない。]",
)


def paragraph(text):
    return parse_labels(text, "")[0].paragraph


@pytest.fixture(scope="module")
def labelled():
    subjects, things = ("館長", "町長", "委員会", "職員"), ("資料", "台帳", "図書")
    return [paragraph(form.format(*words)) for form in FORMS for words in product(subjects, things)]


def analysed(model, text):
    return model.analyse([replace(paragraph(text), parts=(), structures=())])[0]


def test_bunsetsu():
    words = words_of("館長は、貸出資料（図書を含む。）を第三条の台帳に記載しなければならない。")
    chunks = "".join("|" * (word.bunsetsu == "B") + word.surface for word in words)
    assert (
        chunks == "|館長は、|貸出資料|（図書を|含む。）を|第三条の|台帳に|記載しなければならない。"
    )


def test_a_feature_set_holds_only_its_columns():
    words = words_of("館を置く。")
    assert word_features(words, "W")[1] == [
        *("W-2=<s>", "W-1=館", "W0=を", "W1=置く", "W2=。"),
        *("W-1,0=館|を", "W0,1=を|置く"),
    ]
    assert {feature[0] for feature in word_features(words, "W+B")[1]} == {"W", "B"}
    assert {"P0=助詞-格助詞", "B0=I", "B1=B"} <= set(word_features(words, "W+P+B")[1])


def test_ioe_tags():
    spans = [Span(0, 1, "T2"), Span(3, 3, "C"), Span(4, 5, "C")]
    tags = ["I-T2", "E-T2", "O", "E-C", "I-C", "E-C"]
    assert to_tags(6, spans) == tags
    assert list(from_tags(tags)) == spans
    assert list(from_tags(["I-A", "I-C", "E-C", "I-A"])) == [Span(1, 2, "C")]


def test_pair_features():
    first, *_ = pair_features(paragraph(FORMS[1].format("館長", "資料")).parts)
    assert {"categories=T3,A", "layers=1,1", "first=True,True", "other=C"} <= set(first)
    assert {"categories=T3,A layers=1,1 first=True,True", "categories=T3,A other=C"} <= set(first)
    assert "other=A" not in first


@pytest.mark.parametrize("tagger", TAGGERS)
def test_each_tagger_learns_nested_parts(labelled, tagger):
    model = PaperModel(labelled, tagger)
    # T3 shows only in the condition that follows it, which is beyond the baseline's window.
    for form in FORMS[:3:2] if tagger == "baseline" else FORMS[:3]:
        text = form.format("教育長", "記録")
        assert to_brackets(analysed(model, text)) == text


@pytest.mark.parametrize(("tagger", "layers"), [("W+B", {1}), ("baseline", {1, 2})])
def test_the_crfs_give_a_later_sentence_one_layer(labelled, tagger, layers):
    found = analysed(PaperModel(labelled, tagger), FORMS[3].format("館長", "資料"))
    assert {part.layer for part in found.parts if part.sentence == 1} == layers
