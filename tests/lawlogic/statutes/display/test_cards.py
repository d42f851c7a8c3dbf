import pytest

from lawlogic.statutes.display.cards import card_of
from lawlogic.statutes.findings import Condition, Link, Rule, Sanction


def rule(paragraph_id="p1", conditions=(), sanction=None):
    topics = ("館長は、", "資料については、")
    return Rule(
        paragraph_id, "r", 0, (), "", "館長", topics, conditions, "効果", "", sanction, "", 1
    )


def lines(card):
    return [(line.label, line.text) for line in card.lines]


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
