from lawlogic.statutes.evaluation import across
from lawlogic.statutes.readers import read_text

LAWS = {
    "kite": read_text("凧法\n第一条　町に、会を置く。\n第二条　会に、長を置く。"),
    "top": read_text("独楽法\n第一条　凧法第一条第一項の会及び同法第九条の長は、独楽を回す。"),
}


def test_recall_of_hyperlinks_with_and_without_dead_ones():
    targets = {"kite": ["main.a1", "main.a2", "main.a9"]}
    records = [
        {"law_id": name, "article": "main.a1", "targets": targets} for name in ("top", "gone")
    ]
    scores, _ = across.evaluate("hyperlinks", records, LAWS)
    assert scores == {
        "unmatched": 1,
        "all_hyperlinks": {"links": 3, "found": 1, "recall": 33.33},
        "to_an_article_that_exists": {"links": 2, "found": 1, "recall": 50},
    }


def test_precision_on_a_sample():
    place = {"law_id": "top", "paragraph_id": "main.a1.p1", "sentence": 0, "at": 3}
    right = place | {
        "sha256": LAWS["top"].paragraphs[0].sha256,
        "targets": {"kite": ["main.a1.p1"]},
    }
    records = [right, right | {"targets": {"kite": []}}, right | {"at": 15}, right | {"sha256": ""}]
    scores, _ = across.evaluate("cross_references", records, LAWS)
    assert scores == {
        "unmatched": 1,
        "references": {"right": 1, "wrong": 1, "unanswered": 1, "precision": 50},
    }
