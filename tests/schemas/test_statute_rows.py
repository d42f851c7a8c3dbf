from dataclasses import fields
from pathlib import Path

import pytest

from lawlogic.errors import Failure
from lawlogic.statutes.findings import Condition, Definition, Link, Reference, Rule, Sanction
from lawlogic.statutes.law import Law, Paragraph, Part, Provision, Sentence, Structure
from schemas.layout import shard_file
from schemas.statute_rows import law_rows
from schemas.statutes import TABLES


@pytest.mark.parametrize(
    ("kind", "table"),
    [
        (Provision, "provisions"),
        (Sentence, "sentences"),
        (Rule, "rules"),
        (Link, "links"),
        (Definition, "definitions"),
        (Reference, "references"),
    ],
)
def test_every_field_is_a_column(kind, table):
    assert {field.name for field in fields(kind)} <= set(TABLES[table].names)


def test_rows_carry_ids_offsets_and_nested_values():
    parts = (
        Part("C", 0, 0, 6, "凧（大）を。", confidence=0.123456),
        Part("A", 0, 2, 3, "大", layer=2, parent=0),
    )
    good = Paragraph(
        "p1",
        "第一項",
        (Sentence("凧（大）を。"),),
        parts=parts,
        structures=(Structure((0, 1), "rule"),),
    )
    bad = Paragraph(
        "p2",
        "第二項",
        (Sentence("一"), Sentence("二")),
        tagged=False,
        failure=Failure("too_long", "long \ud800"),
    )
    rule = Rule(
        "p1",
        "p1#r1",
        0,
        ("p1#s1",),
        "第一項",
        None,
        (),
        (Condition("大", "if", 1),),
        "凧",
        "penalty",
        Sanction(("罰金",), None, 10**10),
        "凧",
        1.0,
    )
    rows = {
        name: batch.to_pylist()
        for name, batch in law_rows(Law((), (good, bad), rules=(rule,)), "d", "in/d", "ab").items()
    }

    assert [
        (r["part_id"], r["parent_part_id"], r["start_char"], r["end_char"], r["confidence"])
        for r in rows["parts"]
    ] == [("p1#p1", None, 0, 6, 0.1235), ("p1#p2", "p1#p1", 2, 3, 1.0)]
    assert [(r["structure_id"], r["part_ids"]) for r in rows["structures"]] == [
        ("p1#s1", ["p1#p1", "p1#p2"])
    ]
    assert [(r["paragraph_id"], r["sentence_index"], r["tagged"]) for r in rows["sentences"]] == [
        ("p1", 0, True),
        ("p2", 0, False),
        ("p2", 1, False),
    ]
    assert rows["rules"][0]["conditions"] == [{"text": "大", "polarity": "if", "group": 1}]
    assert rows["rules"][0]["sanction"] == {
        "kinds": ["罰金"],
        "max_months": None,
        "max_yen": 10**10,
    }
    assert rows["failures"] == [
        {
            "document_id": "d",
            "source": "in/d",
            "paragraph_id": "p2",
            "reason": "too_long",
            "message": "long \\ud800",
        }
    ]


def test_a_documents_file_follows_from_the_sha_256_of_its_id():
    # The hash of "abc" starts ba7816bf8f01cfea, and 0xea is 234.
    assert shard_file("abc", 256) == "shard-00234-of-00256.parquet"


def test_the_manual_is_up_to_date():
    from schemas.manual import manual

    page = Path(__file__).parents[2] / "docs/tables.md"
    assert page.read_text(encoding="utf-8") == manual(), (
        "run: python -m schemas.manual > docs/tables.md"
    )
