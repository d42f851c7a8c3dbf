"""Rows that every supported Python must give. .ci/other_pythons runs these on two more."""

import pytest

import lawlogic

TEXT = """大凧規制法施行規則
第一条　この規則において「大凧」とは、大凧規制法（令和九年法律第十二号。以下「法」という。）第二条に規定する凧をいう。
第二条　何人も、夜間に大凧を揚げてはならない。
２　前項の規定は、法第二条の二第一項の許可を受けた者には、適用しない。
第二条の二　大凧を揚げる者は、法第二条の帳簿を備えなければならない。
第三条　第二条第一項又は第二条の二の規定に違反した者は、十万円以下の罰金に処する。
"""


@pytest.fixture(scope="module")
def law():
    return lawlogic.parse(TEXT)


def test_references(law):
    rows = [(r.paragraph_id, r.target_law, r.target_citation) for r in law.references]
    assert rows == [
        ("main.a1.p1", "大凧規制法", "第二条"),
        ("main.a2.p2", None, "第二条第一項"),
        ("main.a2.p2", "大凧規制法", "第二条の二第一項"),
        ("main.a2_2.p1", "大凧規制法", "第二条"),
        ("main.a3.p1", None, "第二条第一項"),
        ("main.a3.p1", None, "第二条の二"),
    ]
    assert law.references[3].text == "法第二条"


def test_rules_and_links(law):
    rules = {rule.rule_id: (rule.citation, rule.modality) for rule in law.rules}
    assert {(rules[x.rule_id], x.relation, rules[x.target_rule_id]) for x in law.links} == {
        (("第二条第二項", "non_application"), "exception_to", ("第二条第一項", "prohibition")),
        (("第三条", "penalty"), "penalises", ("第二条第一項", "prohibition")),
        (("第三条", "penalty"), "penalises", ("第二条の二", "obligation")),
    }
    assert [rule.sanction.max_yen for rule in law.rules if rule.sanction] == [100_000]


def test_definitions(law):
    assert {(row.term, row.kind) for row in law.definitions} == {
        ("大凧", "sentence"),
        ("法", "short_name"),
    }
