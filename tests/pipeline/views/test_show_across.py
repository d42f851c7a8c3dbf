"""What `show` prints of other laws, and what a run's evaluation says of its linking."""

import json
from pathlib import Path

import pytest

LAWS = {
    "kite": """凧法
第一条　凧屋は、政令で定める事項を町長に届け出なければならない。
第二条　この法律において「大凧」とは、幅が二メートルを超える凧をいう。
第三条　町は、条例で定める日に、祭りを行う。""",
    "order": "凧法施行令\n第一条　凧法第一条の政令で定める事項は、氏名とする。",
    "top": """独楽法
第一条　凧法第一条及び鞠法第一条の規定は、独楽屋について準用する。この場合において、凧法第一条中「凧屋」とあるのは「独楽屋」と、「村長」とあるのは「知事」と読み替えるものとする。
第二条　この法律において「大凧」とは、凧法第二条に規定する大凧をいう。""",
}


@pytest.fixture(scope="module")
def linked(parse_texts):
    return parse_texts(LAWS)


@pytest.fixture
def shown(lawlogic, linked):
    def show(*arguments):
        status, out, _ = lawlogic("show", linked, *arguments)
        assert status == 0
        return [" ".join(line.split()) for line in out.strip().splitlines()]

    return show


def test_what_fills_a_paragraph_and_what_cites_it(shown):
    assert shown("凧法", "第一条")[-5:] == [
        "left to 政令で定める事項",
        "filled by 凧法施行令 第一条",
        "cited as 第一条",
        "by 凧法施行令 第一条",
        "独楽法 第一条",
    ]
    assert shown("凧法", "第三条")[-1] == "left to 条例で定める日 [nothing found]"


def test_a_definition_that_points_elsewhere(shown):
    assert shown("独楽法", "第二条")[-2:] == [
        "term 大凧",
        "means 幅が二メートルを超える凧をいう。 [凧法第二条]",
    ]


def test_applied_prints_what_is_borrowed_and_what_could_not_be(shown):
    plain = shown("独楽法", "第一条")
    assert shown("独楽法", "第一条", "--applied")[len(plain) :] == [
        "",
        "applies 凧法第一条",
        "〔凧屋→独楽屋〕は、政令で定める事項を町長に届け出なければならない。",
        "",
        "not shown 鞠法第一条 [that law is not in this output]",
        "not made 「村長」→「知事」 [the old wording is not in its target]",
    ]


def test_applied_needs_more_than_a_releases_folder_has(lawlogic):
    folder = Path(__file__).parents[2] / "fixtures" / "v1" / "parsed"
    status, _, err = lawlogic("show", folder, "ordinance.xml", "--applied")
    assert (status, "Run `lawlogic parse` again" in err) == (2, True)


def test_the_evaluation_has_the_shares_that_need_no_labels(linked):
    evaluation = json.loads((linked / "evaluation.json").read_bytes())
    assert evaluation["linking"]["delegations_filled"] == {"count": 1, "of": 2}
    assert evaluation["linking"]["of_those_old_wording_found"] == {"count": 1, "of": 2}
    assert evaluation["counts"]["cross_references"]["not_in_collection"] == 1
    assert "Delegations filled" in (linked / "evaluation.md").read_text(encoding="utf-8")
