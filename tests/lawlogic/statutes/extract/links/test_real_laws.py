"""Links that can be read off the text of two Acts, found with the shipped model."""

import pytest

from lawlogic.statutes.analyse import analyse
from lawlogic.statutes.model.folder import load_model
from lawlogic.statutes.readers import read_law

PRIVACY, SAFETY = "415AC0000000057", "347AC0000000057"


@pytest.fixture(scope="module")
def laws(collection):
    return {
        law_id: analyse(read_law((collection / f"{law_id}.xml").read_bytes()), load_model())
        for law_id in (PRIVACY, SAFETY)
    }


def linked(law, source, relation, via="direct"):
    """The paragraphs that a paragraph's rules are linked to."""
    return {
        link.target_rule_id.split("#")[0].removeprefix("main.")
        for link in law.links
        if link.rule_id.startswith(f"{source}#") and (link.relation, link.via) == (relation, via)
    }


def test_exemptions_reach_across_paragraphs_and_chapters(laws):
    assert linked(laws[PRIVACY], "main.a18.p3", "exception_to") == {"a18.p1", "a18.p2"}
    chapter = linked(laws[PRIVACY], "main.a57.p1", "exception_to")
    assert {"a17.p1", "a27.p1", "a56.p1"} <= chapter
    assert not {"a15.p1", "a61.p1"} & chapter


def test_an_order_leads_to_the_duties_behind_it(laws):
    assert linked(laws[PRIVACY], "main.a178.p1", "penalises") == {"a148.p2", "a148.p3"}
    duties = linked(laws[PRIVACY], "main.a178.p1", "penalises", "order")
    assert {"a18.p1", "a27.p1", "a27.p3", "a30.p1", "a33.p2", "a45.p1"} <= duties
    assert not {"a17.p1", "a22.p1", "a27.p4", "a30.p2", "a35.p3", "a43.p6"} & duties


def test_a_company_has_its_own_fine(laws):
    law = laws[PRIVACY]
    rules = {rule.rule_id: rule for rule in law.rules}
    fines = {
        link.target_rule_id.split("#")[0]: rules[link.rule_id].sanction.max_yen
        for link in law.links
        if link.via == "dual"
    }
    assert fines["main.a178.p1"] == fines["main.a179.p1"] == fines["main.a27.p1"] == 100_000_000
    assert fines["main.a182.p1"] != 100_000_000
    assert "main.a177.p1" not in fines


def test_borrowed_and_reworded_duties(laws):
    law = laws[SAFETY]
    assert linked(law, "main.a59.p2", "applies") == {"a59.p1"}
    assert linked(law, "main.a66.p2", "same_as") == {"a66.p2"}
    assert linked(law, "suppl.a4.p1", "reads_as") == {"a66_10.p1"}


def test_penalties_honour_ranges_and_lists(laws):
    heavier, lighter = (linked(laws[SAFETY], f"main.a{n}.p1", "penalises") for n in (119, 120))
    assert {"a20.p1", "a21.p2", "a25.p1", "a25_2.p1", "a30_3.p4", "a59.p3", "a98.p1"} <= heavier
    assert not {"a25_2.p2", "a30_3.p2", "a59.p1"} & heavier
    assert {"a25_2.p2", "a32.p6", "a59.p1", "a66.p3", "a100.p1"} <= lighter
    assert not {"a15.p2", "a32.p7", "a59.p3", "a66.p5"} & lighter
    assert "a59.p2" in linked(laws[SAFETY], "main.a120.p1", "penalises", "applied")
    assert {"a116.p1", "a119.p1", "a59.p1"} <= linked(
        laws[SAFETY], "main.a122.p1", "penalises", "dual"
    )
