from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.statutes.analyse import analyse_paragraphs
from lawlogic.statutes.evaluation.structures import DefaultAnalyser, evaluate, summarise
from lawlogic.statutes.labels import read_labels, to_brackets
from lawlogic.statutes.law import Paragraph, Sentence
from lawlogic.statutes.model.folder import load_model
from lawlogic.statutes.model.grouping import structures as grouping
from lawlogic.statutes.model.tagging import paragraphs as tagging
from lawlogic.statutes.syntax.paragraph import parse_paragraph

EXAMPLE = Path(__file__).parents[3] / "examples" / "ordinance.labels.txt"


def paragraph(*texts):
    return Paragraph("p", "", tuple(s if isinstance(s, Sentence) else Sentence(s) for s in texts))


def analysed(*texts):
    return analyse_paragraphs([paragraph(*texts)], load_model())[0]


@pytest.mark.parametrize(
    ("labelled", "kinds"),
    [
        (
            "[T3:1 館長は、][A:1 資料を貸し出したときは、][C:1 遅滞なく、台帳に記載しなければならない。]",
            ["rule"],
        ),
        ("[C:1 町に、図書館協議会を置く。]", ["rule"]),
        (
            "[T2:1 委員の任期は、][C:1 二年とし、][T2:2 補欠の委員の任期は、][C:2 残任期間とする。]",
            ["rule", "rule"],
        ),
        ("[A:1 資料を汚損した][T3:1 者は、][C:1 五万円以下の過料に処する。]", ["rule"]),
        ("[EL:1 この条例において「資料」とは、][ER:1 図書及び記録をいう。]", ["definition"]),
        (
            "[T2:1 町は、][C:1 [C:2 学校]（[A:2 幼稚園]を含む。以下同じ。）に資料を貸し出す。]",
            ["rule", "inclusion"],
        ),
        (
            "[T2:1 町は、][C:1 [C:2 学校]([A:2 大学]を除く。)に資料を貸し出す。]",
            ["rule", "exclusion"],
        ),
        (
            "[T2:1 申請書は、][C:1 [RepO:2 館長]（[A:2 分館にあつては、][RepR:2 分館長]）に提出する。]",
            ["rule", "substitution"],
        ),
        (
            "[A:1 この場合において、][C:1 同条中[RepO:2 「者（」]とあるのは、[RepR:2 「法人（」]と読み替えるものとする。]",
            ["rule", "read_as"],
        ),
        (
            "[T2:1 [ER:2 [EL:3 資料]（[ER:3 図書及び記録]をいう。）を借りた者]（以下[EL:2 「利用者」]という。）は、][C:1 これを返却しなければならない。]",
            ["rule", "definition", "definition"],
        ),
        ("[T3:1 館長ハ][A:1 必要ト認ムルトキハ][C:1 入館ヲ拒ムコトヲ得]", ["rule"]),
    ],
)
def test_the_shipped_model_follows_the_guide(labelled, kinds, tmp_path):
    (tmp_path / "labels.txt").write_text(labelled, encoding="utf-8")
    (gold,) = read_labels(tmp_path / "labels.txt").paragraphs
    found = analysed(*gold.sentences)
    assert to_brackets(found) == labelled
    assert [structure.kind for structure in found.structures] == kinds


@pytest.mark.parametrize(
    "condition",
    [
        "災害が生じたときに限り、",
        "休館日であるときであっても、",
        "特別の事情がない限り、",
        "資料の廃棄に際しては、",
        "資料を修理している間は、",
        "災害の場合を除くほか、",
    ],
)
def test_rare_endings_of_a_condition_are_known(condition):
    found = analysed(f"館長は、{condition}その旨を掲示しなければならない。")
    assert (found.parts[1].type, found.parts[1].text) == ("A", condition)


@pytest.mark.parametrize("text", ["削除", "略", "（略）"])
def test_a_gap_has_no_parts(text):
    assert analysed(text).parts == analysed(Sentence(text, 1, "一")).parts == ()


@pytest.mark.parametrize(
    ("text", "head"),
    [
        ("町は、職員であつた者（休職者を除く。）に通知する。", "者"),
        (
            "町は、第三条（登録）（第九条において準用する場合を含む。）の登録を行う。",
            "第三条（登録）",
        ),
        ("町は、公立の中学校（分校を除く。）に通知する。", "中学校"),
    ],
)
def test_a_head_is_the_whole_compound_noun(text, head):
    assert next(part.text for part in analysed(text).parts if part.layer == 2) == head


def test_a_long_list_has_a_structure_per_item_and_few_pairs():
    lead = "館長は、次の各号のいずれかに該当するときは、入館を拒むことができる。"
    items = [Sentence("管理上支障があるとき。", 1, str(number)) for number in range(800)]
    found = analysed(lead, *items)
    assert [each.parts for each in found.structures] == [(0, 1, 2, 3 + n) for n in range(800)]
    assert len(load_model().pairs.weigh(parse_paragraph(found))) == 3 + 3 * 800


def test_a_paragraph_does_not_depend_on_its_neighbours():
    paragraphs = read_labels(EXAMPLE).paragraphs
    alone = tuple(analyse_paragraphs([each], replace(load_model()))[0] for each in paragraphs)
    assert analyse_paragraphs(paragraphs, replace(load_model())) == alone


@pytest.mark.parametrize(
    ("limit", "value", "reason"),
    [
        ("MAX_SENTENCE_CHARACTERS", 20, "sentence_too_long"),
        ("MAX_PARAGRAPH_CHARACTERS", 20, "paragraph_too_long"),
        ("MAX_PARTS", 2, "too_many_parts"),
        ("MAX_PAIRS", 2, "too_many_parts"),
    ],
)
def test_a_paragraph_past_a_limit_fails_alone(limit, value, reason, monkeypatch):
    monkeypatch.setattr(grouping if limit == "MAX_PAIRS" else tagging, limit, value)
    model = replace(load_model())  # which recalls no paragraph
    large = paragraph("館長は、資料を貸し出したときは、台帳に記載する。")
    failed, small = analyse_paragraphs([large, paragraph("町に、館を置く。")], model)
    assert (failed.failure.reason, failed.tagged, failed.parts) == (reason, False, ())
    assert f"limit of {value} " in failed.failure.message
    assert small.failure is None
    assert len(small.structures) == 1


def test_deep_brackets_are_refused_but_many_side_by_side_are_not():
    deep = analysed("町は、" + "本（" * 31 + "絵" + "を除く。）" * 31 + "を置く。")
    assert deep.failure.reason == "too_deep"
    wide = analysed("町は、" + "本（絵を除く。）、" * 40 + "及び棚を置く。")
    assert [each.kind for each in wide.structures] == ["rule"] + ["exclusion"] * 40


def test_a_table_is_left_alone():
    table = replace(paragraph("館長は、資料を管理する。"), tagged=False)
    assert analyse_paragraphs([table], load_model()) == (table,)


WORDS = [*"（）「」、。はがをの \0\ud800", "館長", "資料", "ときは", "をいう。", "を除く。", "以下", "という。", "次の各号", "当該各号に定める", "とあるのは", "（令和元年条例第一号）", "ただし、", "ハ", "A"]  # fmt: skip
SENTENCES = st.builds(
    Sentence,
    st.lists(st.sampled_from(WORDS), max_size=25).map("".join),
    st.integers(0, 3),
    st.sampled_from(["一", "二"]),
    st.integers(0, 2),
)


@given(st.lists(SENTENCES, max_size=5))
def test_any_text_gives_nested_parts_that_are_all_in_structures(sentences):
    found = analysed(*sentences)
    for part in found.parts:
        assert part.text == sentences[part.sentence].text[part.start : part.end] != ""
        assert 0 <= part.confidence <= 1
    for a, b in combinations(found.parts, 2):
        assert a.sentence != b.sentence or a.end <= b.start or (b.end <= a.end and a.text != b.text)
    assert {at for each in found.structures for at in each.parts} == set(range(len(found.parts)))


@given(st.lists(SENTENCES, max_size=3), st.lists(SENTENCES, max_size=3))
def test_any_two_paragraphs_give_together_what_they_give_apart(first, second):
    together = analyse_paragraphs([paragraph(*first), paragraph(*second)], load_model())
    assert together == (analysed(*first), analysed(*second))


def test_the_shipped_model_keeps_its_accuracy_on_real_laws(shared):
    labels = read_labels(shared / "statutes" / "dev.jsonl")
    scores = summarise(evaluate(labels, DefaultAnalyser(load_model())))
    assert scores["parts"]["f1"] > 96
    assert scores["muc_end_to_end"]["f1"] > 93
    assert scores["structures"]["f1"] > 91
