import pytest

from lawlogic.statutes.evaluation import samples
from lawlogic.statutes.model.folder import load_model
from lawlogic.statutes.readers import read_text

LAW = read_text("""第一条　何人も、夜に凧を揚げてはならない。
第二条　何人も、道路で凧を揚げてはならない。
第三条　何人も、雨の日に凧を揚げてはならない。
第四条　第一条又は第二条の規定に違反した者は、十万円以下の罰金に処する。""")


@pytest.mark.parametrize(
    ("kind", "measure", "targets"),
    [
        ("references", "in-law references", [[0, "main.a1"], [0, "main.a3"], [0, "main.a1"], [1, "main.a2"]]),
        ("links", "penalty links", [["direct", "main.a1.p1"], ["direct", "main.a3.p1"], ["order", "main.a2.p1"], ["dual", "main.a2.p1"]]),
    ],
)  # fmt: skip
def test_one_right_one_wrong_and_three_missed(kind, measure, targets):
    record = {"law_id": "kite", "paragraph_id": "main.a4.p1", "sha256": LAW.paragraphs[3].sha256, "targets": targets}  # fmt: skip
    changed = record | {"paragraph_id": "main.a3.p1"}
    scores, markdown = samples.evaluate(kind, [record, changed, record | {"law_id": "top"}], {"kite": LAW}, load_model())  # fmt: skip
    assert scores[measure] == {"labelled": 4, "found": 2, "right": 1, "precision": 50, "recall": 25}
    assert scores["unmatched"] == 2
    assert f"| {measure} | 4 | 2 | 1 | 50.00 | 25.00 |" in " ".join(markdown.split())


def test_references_to_other_laws_need_the_title_and_the_citation():
    law = read_text("第一条　凧を定める。\n第二条　第一条、糸法第三条及び綿法第四条の規定による。")
    external = [[0, "糸法", "第三条"], [0, "麻法", "第四条"], [0, "糸法", "第五条"]]
    record = {"law_id": "kite", "paragraph_id": "main.a2.p1", "sha256": law.paragraphs[1].sha256, "targets": [[0, "main.a1"]], "external": external}  # fmt: skip
    scores, _ = samples.evaluate("references", [record], {"kite": law}, load_model())
    figures = scores["references to any law"]
    assert (figures["labelled"], figures["found"], figures["right"]) == (4, 3, 2)
