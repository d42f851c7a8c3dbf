from dataclasses import replace

import pytest

import lawlogic
from lawlogic.statutes import extract
from lawlogic.statutes.analyse import STEPS, analyse
from lawlogic.statutes.extract import links
from lawlogic.statutes.model.folder import load_model
from lawlogic.statutes.model.tagging import paragraphs as tagging
from lawlogic.statutes.readers import read_text
from lawlogic.statutes.syntax.citations import CitationFinder

LAW = """\
第一条　利用者は、資料を返却しなければならない。
第二条　前条の規定は、職員には適用しない。
第三条　第一条又は前条の規定に違反した者は、五万円以下の過料に処する。
"""


@pytest.mark.parametrize(
    ("owner", "name"), [(extract, "find_rules"), (links, "relations"), (CitationFinder, "find")]
)
def test_an_error_in_one_paragraph_fails_that_paragraph_alone(monkeypatch, owner, name):
    real = getattr(owner, name)

    def faulty(*args):
        if any("職員" in str(getattr(each, "source", each)) for each in args):
            raise ValueError("a bug")
        return real(*args)

    monkeypatch.setattr(owner, name, faulty)
    law = lawlogic.parse(LAW)
    failed = law.paragraphs[1]
    assert (failed.failure.reason, failed.tagged, failed.parts) == ("internal_error", False, ())
    assert "a bug" in failed.failure.message
    assert [rule.citation for rule in law.rules] == ["第一条", "第三条"]
    assert [(k.rule_id, k.target_rule_id) for k in law.links] == [
        ("main.a3.p1#r1", "main.a1.p1#r1")
    ]


def test_an_error_in_tagging_costs_no_other_law_of_the_batch(monkeypatch):
    real = tagging.find_parts

    def faulty(paragraphs, tokens, *chunkers):
        if "職員" in tokens.text:
            raise ValueError("a bug")
        return real(paragraphs, tokens, *chunkers)

    other = read_text("第一条　町に、館を置く。")
    expected = analyse(other, replace(load_model()))
    monkeypatch.setattr(tagging, "find_parts", faulty)
    works, model = [read_text(LAW), other], replace(load_model())  # which recalls no paragraph
    for step in STEPS:
        works = step(works, model)
    assert [bool(paragraph.failure) for paragraph in works[0].paragraphs] == [False, True, False]
    assert works[1] == expected
