"""準用 and 読替え: the table of substitutions, and how borrowed provisions then read."""

import pytest

from lawlogic.statutes.collection.applying import MAX_DEPTH, adapted, applied, passages_of, reworded
from lawlogic.statutes.collection.substitutions import substitutions
from lawlogic.statutes.syntax.numerals import to_kanji

KITE = """凧法
第一条　凧屋は、町長に届け出なければならない。ただし、祭りの日は、この限りでない。
２　凧屋は、次に掲げる物を備えなければならない。
一　凧の台帳
二　糸
第二条　町長は、第一条及び第一条の二の凧屋を検査する。
"""


def reading(library, found):
    return [
        "".join(
            f"[{piece.old}>{piece.text}]" if piece.old else piece.text
            for passage in passages_of(library, each)
            for piece in reworded(library, each, passage.text, passage.provision_id)
        )
        for each in found.borrowed
    ]


def top(link, text, **others):
    return link(kite=KITE, top=f"独楽法\n第一条　{text}", **others)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "凧法第一条第一項本文の規定は、独楽屋について準用する。この場合において、同項中「凧屋」とあるのは「町長」と、「町長」とあるのは「知事」と読み替えるものとする。",
            ["[凧屋>町長]は、[町長>知事]に届け出なければならない。"],
        ),
        (
            "凧法第一条第二項の規定は、鞠法第一条第一項の鞠屋について準用する。この場合において、同項中「凧屋」とあるのは、「鞠屋」と読み替えるものとする。",
            ["[凧屋>鞠屋]は、次に掲げる物を備えなければならない。凧の台帳糸"],
        ),
        ("凧法第一条第一項ただし書の規定は、独楽屋について準用する。", ["ただし、祭りの日は、この限りでない。"]),
        (
            "凧法第一条第二項（第二号を除く。）の規定は、独楽屋について準用する。この場合において、同項第一号中「凧」とあるのは、「独楽」と読み替えるものとする。",
            ["凧屋は、次に掲げる物を備えなければならない。[凧>独楽]の台帳"],
        ),
        (
            "凧法第二条の規定は、独楽屋について準用する。\n２　前項の場合において、これらの規定中「第一条」とあるのは、「独楽法第九条」と読み替えるものとする。",
            ["町長は、[第一条>独楽法第九条]及び第一条の二の凧屋を検査する。"],
        ),
    ],
)  # fmt: skip
def test_how_a_borrowed_provision_reads(link, text, expected):
    library = top(link, text)
    assert reading(library, applied(library, "top", "main.a1.p1")) == expected


def test_a_substitution_says_whether_its_wording_is_in_its_target(link):
    library = top(
        link,
        "凧法第一条及び第二条並びに鞠法第一条の規定は、独楽屋について準用する。この場合において、凧法第一条第一項及び第二条中「町長」とあり、及び「村長」とあるのは「知事」と、鞠法第一条中「鞠」とあるのは「独楽」と読み替えるものとする。",
    )
    assert [
        (s.old, s.new, s.target_provision_id, s.found) for s in substitutions(library, "top")
    ] == [
        ("町長", "知事", "main.a1.p1", True),
        ("町長", "知事", "main.a2", True),
        ("村長", "知事", "main.a1.p1", False),
        ("村長", "知事", "main.a2", False),
        ("鞠", "独楽", None, False),
    ]
    found = applied(library, "top", "main.a1.p1")
    assert [(gap.reason, gap.words) for gap in found.gaps] == [("not_in_collection", "鞠法第一条")]
    assert {each.old for each in found.not_found} == {"村長", "鞠"}


def test_an_orders_table_rewords_what_its_act_borrows(link):
    def row(*cells):
        columns = (f"<TableColumn><Sentence>{cell}</Sentence></TableColumn>" for cell in cells)
        return f"<TableRow>{''.join(columns)}</TableRow>"

    lead = "独楽法第一条の規定による技術的読替えは、次の表のとおりとする。"
    rows = row("読み替える規定", "読み替えられる字句", "読み替える字句") + row(
        "凧法第二条", "凧屋", "独楽屋"
    )
    order = f"""<Law><LawNum>令和九年政令第一号</LawNum><LawBody><LawTitle>独楽法施行令</LawTitle><MainProvision><Paragraph Num="1"><ParagraphNum/>
<ParagraphSentence><Sentence>{lead}</Sentence></ParagraphSentence><TableStruct><Table>{rows}</Table></TableStruct></Paragraph></MainProvision></LawBody></Law>"""
    text = "凧法第二条の規定は、独楽屋について準用する。この場合において、必要な技術的読替えは、政令で定める。"
    library = top(link, text, order=order)
    assert [(s.old, s.new, s.found) for s in substitutions(library, "order")] == [
        ("凧屋", "独楽屋", True)
    ]
    assert reading(library, applied(library, "top", "main.a1.p1")) == [
        "町長は、第一条及び第一条の二の[凧屋>独楽屋]を検査する。"
    ]


def test_a_rewording_without_a_borrowing(link):
    library = top(
        link, "島における凧法の規定の適用については、同法中「検査」とあるのは、「指導」とする。"
    )
    assert reading(library, adapted(library, "top", "main.a1.p1")) == [
        "町長は、第一条及び第一条の二の凧屋を[検査>指導]する。"
    ]


def test_a_chain_is_reworded_from_the_inside_out_to_a_stated_depth(link):
    names = "甲乙丙丁戊"
    articles = [
        f"第{to_kanji(n + 1)}条　前条の規定は、{names[n]}について準用する。この場合において、"
        f"第一条中「{names[n - 1] if n == 1 else '町長'}」とあるのは、「{names[n]}」と読み替えるものとする。"
        for n in range(1, 5)
    ]
    library = link(law="\n".join(["鞠法\n第一条　甲は、町長に届け出なければならない。", *articles]))
    near = applied(library, "law", "main.a3.p1")
    assert reading(library, near)[-1] == "[甲>乙]は、[町長>丙]に届け出なければならない。"
    assert near.borrowed[-1].through == (("law", "main.a3.p1"), ("law", "main.a2.p1"))
    far = applied(library, "law", "main.a5.p1")
    assert len(far.borrowed) == MAX_DEPTH
    assert [(gap.reason, gap.words) for gap in far.gaps] == [("too_deep", "第二条")]


def test_a_cycle_across_laws_is_reported(link):
    other = "鞠法\n第一条　独楽法第一条の規定は、鞠について準用する。"
    found = applied(
        top(link, "鞠法第一条の規定は、独楽について準用する。", ball=other), "top", "main.a1.p1"
    )
    assert [each.document_id for each in found.borrowed] == ["ball"]
    assert [gap.reason for gap in found.gaps] == ["cycle"]
