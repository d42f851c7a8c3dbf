"""Rules and definitions of a real Act, from its XML through the shipped model."""

import gc
from dataclasses import replace

import pytest

from lawlogic.statutes.analyse import analyse_paragraphs, derive
from lawlogic.statutes.model.folder import load_model
from lawlogic.statutes.readers import read_law, read_text

PERSONAL_INFORMATION_ACT = "415AC0000000057.xml"


@pytest.fixture(scope="module")
def act(collection):
    law = read_law((collection / PERSONAL_INFORMATION_ACT).read_bytes(), PERSONAL_INFORMATION_ACT)
    return derive(replace(law, paragraphs=analyse_paragraphs(law.paragraphs, load_model())))


def rules_at(act, citation):
    return [rule for rule in act.rules if rule.citation == citation]


def test_the_items_of_article_27_are_exceptions(act):
    (rule,) = rules_at(act, "第二十七条第一項")
    assert (rule.actor, rule.modality) == ("個人情報取扱事業者", "prohibition")
    assert [(c.polarity, c.group) for c in rule.conditions] == [("unless", 1)] * 7


def test_only_the_first_item_of_article_184_has_a_fine_of_its_own(act):
    fines = [rule.sanction.max_yen for rule in rules_at(act, "第百八十四条第一項")]
    assert fines == [100_000_000, None]


def test_a_term_defined_twice_has_two_scopes(act):
    first, second = [row for row in act.definitions if row.term == "個人情報取扱事業者等"]
    assert (first.citation, second.citation) == ("第四十七条第一項", "第百四十六条第一項")
    assert first.scope_provision_ids and second.scope_provision_ids
    assert not set(first.scope_provision_ids) & set(second.scope_provision_ids)


def test_ids_are_unique_and_name_what_exists(act):
    structures = {p.structure_id(i) for p in act.paragraphs for i in range(len(p.structures))}
    assert len({rule.rule_id for rule in act.rules}) == len(act.rules)
    assert {i for rule in act.rules for i in rule.structure_ids} <= structures


def test_a_law_is_freed_without_the_garbage_collector():
    law = read_text(
        "第一条　何人も、夜に凧（紙のものをいう。以下同じ。）を揚げてはならない。\n"
        "第二条　次の各号のいずれかに該当する者は、十万円以下の罰金に処する。\n"
        "一　前条の規定に違反した者"
    )
    law = replace(law, paragraphs=analyse_paragraphs(law.paragraphs, load_model()))
    assert derive(law).links
    gc.collect()
    gc.disable()
    try:
        derive(law)
        assert gc.collect() == 0
    finally:
        gc.enable()
