from lawlogic.statutes.evaluation import registers
from lawlogic.statutes.model.folder import load_model
from lawlogic.statutes.readers import read_text

LAW = read_text("""第一条　凧業者は、十日以内に、都道府県知事に届け出なければならない。
第二条　何人も、夜に凧を揚げてはならない。
第三条　町長は、凧を貸すことができる。
第四条　第二条の規定に違反した者は、十万円以下の罰金に処する。""")


def label(number, **fields):
    paragraph = LAW.paragraphs[number - 1]
    return {"law_id": "kite", "paragraph_id": paragraph.paragraph_id, "sha256": paragraph.sha256, **fields}  # fmt: skip


def test_one_paragraph_right_one_with_a_wrong_fine_and_one_missed():
    fine = {"paragraph_id": "main.a4.p1", "via": "direct", "max_yen": 50_000}
    records = [
        label(
            1, modality=["obligation"], actors=["凧業者"], deadlines=["10d"], recipients=["知事"]
        ),
        label(2, modality=["prohibition"], actors=["何人"], penalties=[fine]),
        label(3, modality=["obligation"], actors=["町長"]),
        label(4, modality=["obligation"]) | {"sha256": "other words"},
    ]
    scores, _ = registers.evaluate("registers", records, {"kite": LAW}, load_model())
    assert scores["actors"] == {"labelled": 3, "found": 2, "right": 2, "score": 80}
    assert [scores[name]["score"] for name in ("recipients", "deadlines", "direct_penalties")] == [100, 100, 0]  # fmt: skip
    assert (scores["every_field_right"]["score"], scores["unmatched"]) == (33.33, 1)


def test_a_notification_needs_an_actor_and_a_recipient():
    scores, _ = registers.evaluate("notifications", [label(n) for n in (1, 2, 3)], {"kite": LAW}, load_model())  # fmt: skip
    assert [scores[name]["right"] for name in ("with_an_actor", "with_an_actor_and_a_recipient")] == [2, 1]  # fmt: skip
