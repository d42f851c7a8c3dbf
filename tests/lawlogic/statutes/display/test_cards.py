from dataclasses import replace

import pytest

from lawlogic import parse
from lawlogic.statutes.display.cards import card_of, cards_by_paragraph, law_wide_lines
from lawlogic.statutes.findings import Condition, Link, Rule, Sanction


def rule(paragraph_id="p1", conditions=(), sanction=None):
    topics = ("館長は、", "資料については、")
    return Rule(
        paragraph_id, "r", 0, (), "", "館長", topics, conditions, "効果", "", sanction, "", 1
    )


def lines(card):
    return [(line.label, line.words) for line in card.lines]


def test_conditions_read_as_their_groups_and_polarities_say():
    groups = [("甲", "if", 1), ("乙", "unless", 2), ("丙", "if", 1), ("丁", "if", 3), ("戊", "even_if", 4), ("己", "unless", 2)]  # fmt: skip
    assert lines(card_of(rule(conditions=[Condition(*each) for each in groups]))) == [
        ("who", "館長"),
        ("about", "資料については、"),
        ("when either", "甲"),
        ("or", "丙"),
        ("and", "丁"),
        ("even if", "戊"),
        ("what", "効果"),
        ("except", "乙"),
        ("or", "己"),
    ]


@pytest.mark.parametrize(
    ("sanction", "via", "text"),
    [
        (
            Sanction(("拘禁刑", "罰金"), 12, 500_000),
            "direct",
            "拘禁刑・罰金 (up to 1 year / 500,000 yen)",
        ),
        (
            Sanction(("拘禁刑",), 18, None),
            "order",
            "拘禁刑 (up to 18 months), for disobeying an order",
        ),
        (Sanction(("罰金",), None, None), "dual", "罰金, for the employer"),
        (Sanction(("無期", "拘禁刑"), 240, None), "direct", "無期・拘禁刑 (up to 20 years)"),
    ],
)
def test_a_penalty_says_how_it_reaches_the_duty(sanction, via, text):
    incoming = [(Link("r", "penalises", "r", via, ""), rule("p9", sanction=sanction))]
    assert lines(card_of(rule(), incoming))[-1] == ("penalty", text)


KITES = """\
凧揚げ規制法
第一条　事業者は、凧を揚げるときは、町長に届け出なければならない。
第二条　町長は、前条の規定に違反した者に対し、凧の撤去を命ずることができる。
第三条　この法律は、国が揚げる凧については、適用しない。
第四条　第二条の規定による命令に違反した者は、一年以下の拘禁刑又は百万円以下の罰金に処する。
第五条　次の各号のいずれかに該当する者は、三十万円以下の罰金に処する。
一　みだりに糸を切つた者
二　第一条の規定に違反した者
第六条　法人の代表者又は法人若しくは人の従業者が、その法人又は人の業務に関し、前二条の違反行為をしたときは、行為者を罰するほか、その法人又は人に対しても、各本条の罰金刑を科する。
"""


@pytest.fixture(scope="module")
def kites():
    return parse(KITES)


def cited_lines(found, *labels):
    return [(x.words, *(c.citation for c in x.cited)) for x in found if x.label in labels]


def test_the_employers_fine_says_its_route_its_offence_and_its_amount(kites):
    (duty,) = cards_by_paragraph(kites)["main.a1.p1"]
    assert cited_lines(duty.lines, "penalty", "for") == [
        ("拘禁刑・罰金 (up to 1 year / 1,000,000 yen), for disobeying an order", "第四条"),
        ("罰金 (up to 300,000 yen)", "第五条第二号"),
        ("罰金 (up to 1,000,000 yen), for the employer", "第六条"),
        ("disobeying an order", "第四条"),
        ("罰金 (up to 300,000 yen), for the employer", "第六条"),
        ("the breach itself", "第五条第二号"),
    ]


def test_an_exemption_from_the_whole_law_is_on_no_card(kites):
    cards = cards_by_paragraph(kites)
    assert cited_lines(cards["main.a1.p1"][0].lines, "except") == []
    assert cited_lines(cards["main.a3.p1"][0].lines, "limits") == [("the whole law",)]
    assert cited_lines(law_wide_lines(kites), "except") == [
        ("この法律は、国が揚げる凧については、適用しない。", "第三条")
    ]


def test_an_inferred_link_says_so_at_both_ends():
    link = Link("r", "exception_to", "r", "direct", "", inferred=True)
    other = replace(rule("p9"), text="急ぐときは、要しない。")
    assert lines(card_of(rule(), [(link, other)], [(link, other)]))[-2:] == [
        ("except", "急ぐときは、要しない。 (inferred from the wording)"),
        ("limits", "inferred from the wording"),
    ]
