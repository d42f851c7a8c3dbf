from pathlib import Path

import pytest

from lawlogic import parse
from lawlogic.statutes.syntax.rows import rows_of

EXAMPLE = Path(__file__).parents[5] / "examples" / "ordinance.xml"

LAW = """\
凧揚げ条例
（定義）
第一条　この条例において「大凧」とは、一辺が二メートル以上の凧をいう。
（届出）
第二条　販売業者は、大凧を仕入れたときは、十日以内に、その数量を町長に届け出なければならない。
２　町長は、前項の届出があったときは、その旨を公示するものとする。
（台帳）
第三条　販売業者は、次に掲げる事項を台帳に記載しなければならない。
一　大凧の寸法
二　買主の氏名
（準用）
第四条　前条の規定は、貸出業者について準用する。
（立入検査）
第五条　町長は、第二条第一項又は第三条第二号の事項を確かめるため、職員に店舗を検査させることができる。
（手数料）
第六条　検査を受ける者は、商法第五条の帳簿を添えて、手数料を納めなければならない。
（罰則）
第七条　第二条第一項の規定に違反した者は、十万円以下の罰金に処する。
附　則
この条例は、公布の日から施行する。
"""


@pytest.fixture
def amended(compared):
    def rows(*pairs, full=False):
        text = LAW
        for old, new in pairs:
            assert old in text
            text = text.replace(old, new)
        found = compared(LAW, text)
        return (
            found
            if full
            else [(r.change, r.old_citation, r.new_citation, *r.aspects) for r in found]
        )

    return rows


def test_a_law_does_not_differ_from_itself(compared):
    assert compared(LAW, LAW) == []
    assert compared(LAW, LAW.replace("　", " ").replace("（", "(").replace("）", ")")) == []


def test_xml_does_not_differ_from_its_plain_text(compared):
    law = parse(EXAMPLE)
    paragraphs = {each.paragraph_id: each for each in law.paragraphs}
    lines, number = [law.title], ""
    for provision in law.provisions:
        lines += filter(None, [provision.caption])
        if provision.level == "article":
            number = provision.title
        elif paragraph := paragraphs.get(provision.provision_id):
            number = number or provision.title
            for row in rows_of(paragraph):
                columns = ["".join(paragraph.sentences[at].text for at in c) for c in row.columns]
                lines.append("　".join(filter(None, [row.number or number, *columns])))
                number = ""
        elif "item" not in provision.level:
            lines.append(provision.title)

    assert len(law.paragraphs) > 10
    assert compared(EXAMPLE, "\n".join(lines)) == []


@pytest.mark.parametrize(
    ("old", "new", "aspects"),
    [
        ("販売業者は、大凧", "製造業者は、大凧", ["actor"]),
        ("を仕入れたとき", "を仕入れ、又は譲り受けたとき", ["condition"]),
        ("十日以内", "三十日以内", ["deadline"]),
        ("十日以内に、", "遅滞なく、", ["deadline"]),
        ("その数量を", "その数量及び寸法を", ["effect"]),
        ("届け出なければならない。", "届け出なければならない。ただし、災害のときは、この限りでない。", ["exception"]),
        ("大凧を仕入れた", "大凧（中古のものを除く。）を仕入れた", ["exception"]),
        ("大凧を仕入れた", "大凧（連凧を含む。以下同じ。）を仕入れた", ["definition"]),
        ("販売業者は、大凧", "販売業者（法人に限る。以下同じ。）は、大凧", ["actor", "definition"]),
        ("その数量を町長", "その数量を、町長", ["spelling"]),
        ("（届出）", "（仕入れの届出）", ["caption"]),
    ],
)  # fmt: skip
def test_a_rewording_names_what_it_touched(amended, old, new, aspects):
    assert amended((old, new)) == [("reworded", "第二条第一項", "第二条第一項", *aspects)]


def test_a_power_that_becomes_a_duty(amended):
    (row,) = amended(("検査させることができる", "検査させなければならない"), full=True)

    assert (row.aspects, row.has_duty) == (("modality",), True)


@pytest.mark.parametrize(
    ("lead", "aspect"),
    [("次に掲げる事業者は", "actor"), ("町長は、次に掲げる事業者については", "condition")],
)
def test_items_have_the_aspect_of_the_words_that_lead_them(compared, lead, aspect):
    old = f"第一条　{lead}、台帳を備えなければならない。\n一　製造業者\n二　販売業者"

    assert [row.aspects for row in compared(old, old + "\n三　貸出業者")] == [(aspect,)]


def test_a_definition(amended):
    assert amended(("二メートル", "三メートル")) == [("reworded", "第一条", "第一条", "definition")]


def test_a_new_penalty_affects_the_duty(amended):
    duty, penalty = amended(("十万円", "五十万円"), full=True)

    assert (duty.change, duty.new_citation, duty.aspects) == (
        "affected",
        "第二条第一項",
        ("penalty",),
    )
    assert (duty.causes, duty.old_text) == (("第七条",), duty.new_text)
    assert (penalty.change, penalty.aspects, penalty.has_duty) == ("reworded", ("penalty",), False)


def test_a_new_exemption_affects_the_duty(amended):
    exemption = "３　第一項の規定は、見本として仕入れた場合には、適用しない。\n（台帳）"

    assert amended(("（台帳）", exemption)) == [
        ("affected", "第二条第一項", "第二条第一項", "exception"),
        ("added", None, "第二条第三項"),
    ]


def test_a_borrowed_duty_changes_with_its_source_and_items_are_followed(amended):
    assert amended(("二　買主", "二　糸の材質\n三　買主"), ("第三条第二号", "第三条第三号")) == [
        ("reworded", "第三条", "第三条", "effect"),
        ("affected", "第四条", "第四条", "borrowed"),
        ("reworded", "第五条", "第五条", "citation_only"),
    ]


def test_a_citation_of_something_else_is_no_renumbering(amended):
    ((*_, aspect),) = amended(("第三条第二号", "第三条第一号"))

    assert aspect in ("condition", "effect")


def test_a_range_that_takes_in_a_new_paragraph_is_no_renumbering(compared):
    old = "第一条　町に、凧揚げ場を置く。\n２　利用者は、使用料を納める。\n３　前二項の規定は、分館に準用する。"
    new = old.replace("３　前二項", "３　町長は、利用を制限できる。\n４　前三項")

    assert [(row.change, *row.aspects) for row in compared(old, new)][1][:2] == (
        "reworded",
        "effect",
    )


def test_an_article_that_gains_a_paragraph_is_still_the_one_cited(compared):
    old = "第一条　町に、凧揚げ場を置く。\n第二条　第一条の凧揚げ場は、町長が管理する。"
    new = old.replace("\n第二条　第一条", "\n２　利用者は、使用料を納める。\n第二条　第一条第一項")

    assert [(row.change, *row.aspects) for row in compared(old, new)] == [
        ("added",),
        ("reworded", "citation_only"),
    ]


@pytest.mark.parametrize("name", ["第{}号会員", "町道第{}号の管理者"])
def test_a_number_in_a_name_is_no_citation(compared, name):
    old, new = (f"第一条　{name.format(n)}は、会費を納めなければならない。" for n in "一二")

    assert [row.aspects for row in compared(old, new)] == [("actor",)]


def test_a_width_is_no_difference_but_another_character_is(compared):
    wide, narrow, roman = (f"第一条　附属書{n}の凧は、揚げてはならない。" for n in "ＩIⅠ")

    assert compared(wide, narrow) == []
    assert [row.aspects for row in compared(wide, roman)] == [("spelling",)]


def test_a_pointer_that_is_spelt_out_follows_the_renumbering(amended):
    inserted = "第三条の二　組合は、競技会を開くことができる。\n（準用）"

    assert amended(("（準用）", inserted), ("前条の規定", "第三条の規定")) == [
        ("added", None, "第三条の二"),
        ("reworded", "第四条", "第四条", "citation_only"),
    ]


def test_a_new_number_in_another_law_is_in_doubt(amended):
    (row,) = amended(("商法第五条", "商法第九条"), full=True)

    assert (row.aspects, row.doubts) == (("citation_only",), ("unchecked_citation",))


def test_what_becomes_deleted_is_removed_and_what_fills_its_place_is_added(compared):
    gone = LAW.replace("（手数料）\n", "").replace(LAW.splitlines()[15], "第六条　削除")

    assert [(r.change, r.old_citation, r.new_citation) for r in compared(LAW, gone)] == [
        ("removed", "第六条", None)
    ]
    assert [(r.change, r.old_citation, r.new_citation) for r in compared(gone, LAW)] == [
        ("added", None, "第六条")
    ]


def test_a_supplement_is_not_taken_for_another_with_the_same_words(compared):
    old, new = (
        f"{LAW}附　則　（令和{n}年三月一日条例第一号）\nこの条例は、公布の日から施行する。"
        for n in "三四"
    )

    assert sorted((r.change, r.division) for r in compared(old, new)) == [
        ("added", "supplementary"),
        ("removed", "supplementary"),
    ]
