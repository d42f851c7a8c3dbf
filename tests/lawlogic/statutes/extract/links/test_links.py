"""Each sentence is given its one rule here, so these tests do not depend on the model."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lawlogic.errors import InputError
from lawlogic.statutes.analyse import derive
from lawlogic.statutes.law import Part, Structure
from lawlogic.statutes.readers import read_text

DUTIES = """凧揚げ法
第一章　義務
第一条　凧を揚げる者は、町長の許可を受けなければならない。ただし、祭りの日は、この限りでない。
２　許可を受けた者は、名札を付けなければならない。凧を替えたときも、同様とする。
３　町長は、名札を貸すことができる。
第二条　何人も、夜に凧を揚げてはならない。
第三条　第一条第二項の規定は、風船を揚げる者について準用する。
第二章　監督
第四条　町長は、凧を揚げる者が第一条（第二項を除く。）の規定に違反したときは、中止を勧告することができる。
２　町長は、前項の規定による勧告を受けた者が従わないときは、中止を命ずることができる。
第五条　町長は、凧を揚げる者に報告をさせることができる。
２　前項の報告を受ける職員は、証明書を示さなければならない。
"""
FINE = "者は、十万円以下の罰金に処する。"


def with_effects(paragraph, effects):
    parts = tuple(Part("C", n, at, at + len(text), text) for n, at, text in effects)
    return replace(
        paragraph, parts=parts, structures=tuple(Structure((n,), "rule") for n in range(len(parts)))
    )


def find(added):
    """Rules are named by their paragraph and sentence: a1.p2/0."""
    law = read_text(DUTIES + added)
    paragraphs = tuple(
        with_effects(p, [(n, 0, s.text) for n, s in enumerate(p.sentences) if not s.depth])
        for p in law.paragraphs
    )
    law = derive(replace(law, paragraphs=paragraphs))
    assert not any(paragraph.failure for paragraph in law.paragraphs)
    names = {rule.rule_id: f"{rule.paragraph_id[5:]}/{rule.sentence_index}" for rule in law.rules}
    return [
        replace(k, rule_id=names[k.rule_id], target_rule_id=names[k.target_rule_id])
        for k in law.links
    ]


def links_from(article, added):
    found = [link for link in find(added) if link.rule_id.startswith(article)]
    return {(link.relation, link.via, link.target_rule_id) for link in found}


def each(relation, via, targets):
    return {(relation, via, target) for target in targets.split()}


def test_links_inside_the_duties():
    assert [(link.rule_id, link.relation, link.target_rule_id) for link in find("")] == [
        ("a1.p1/1", "exception_to", "a1.p1/0"),
        ("a1.p2/1", "same_as", "a1.p2/0"),
        ("a3.p1/0", "applies", "a1.p2/0"),
        ("a3.p1/0", "applies", "a1.p2/1"),
    ]


@pytest.mark.parametrize(
    ("text", "relation", "via", "targets"),
    [
        ("第一条第一項本文及び第二条の規定は、子どもには、適用しない。", "exception_to", "direct", "a1.p1/0 a2.p1/0"),
        ("子どもについては、第一章（第一条を除く。）の規定を適用しない。", "exception_to", "direct", "a2.p1/0 a3.p1/0"),
        ("第一章の規定（第一条及び第三条を除く。）は、子どもには、適用しない。", "exception_to", "direct", "a2.p1/0"),
        ("この法律（第一章及び第四条を除く。）は、子どもには、適用しない。", "exception_to", "direct", "a5.p1/0 a5.p2/0"),
        ("第三条において準用する第一条第二項の規定は、子どもには、適用しない。", "exception_to", "applied", "a3.p1/0"),
        ("第二条の規定にかかわらず、元日は、凧を揚げることができる。", "overrides", "direct", "a2.p1/0"),
        ("第二条ノ規定ハ気球ニ之ヲ準用ス", "applies", "direct", "a2.p1/0"),
        ("第一条第二項（後段を除く。）の規定は、気球について準用する。", "applies", "direct", "a1.p2/0"),
        ("気球を揚げるときも、第二条と同様とする。", "same_as", "direct", "a2.p1/0"),
        ("第一条の規定の適用については、同条第二項中「名札」とあるのは、「旗」とする。", "reads_as", "direct", "a1.p2/0"),
        ("この場合において、第二条中「凧」とあるのは、「気球」と読み替えるものとする。", "reads_as", "applied", "a2.p1/0"),
        ("第二条の規定は、独楽法が適用されない者について準用する。", "applies", "direct", "a2.p1/0"),
        ("団体は、第二条の規定を適用しない旨を定めることができる。", "", "", ""),
        ("気球は、第二条の規定を適用する場合を除き、なお従前の例による。", "", "", ""),
        ("第二条の規定を適用する場合には、独楽法を準用する。", "", "", ""),
        ("第二条の凧には、独楽法第一条の規定は、適用しない。", "", "", ""),
        ("独楽法第一条中「町」とあるのは、「凧揚げ法第二条の規定にかかわらず、町」とする。", "", "", ""),
        ("第一章（第九十条を除く。）の規定は、子どもには、適用しない。", "", "", ""),
    ],
)  # fmt: skip
def test_relations(text, relation, via, targets):
    assert links_from("a6", f"第六条　{text}") == each(relation, via, targets)


@pytest.mark.parametrize(
    ("offence", "direct", "applied", "order"),
    [
        ("第一条から第二条までの規定に違反した", "a1.p1/0 a1.p2/0 a1.p2/1 a2.p1/0", "", ""),
        ("第一条（第二項を除く。）の規定に違反した", "a1.p1/0", "", ""),
        ("第一条第二項前段（第三条において準用する場合を含む。）の規定に違反した", "a1.p2/0", "a3.p1/0", ""),
        ("第一条第二項（第三条において準用する場合に限る。）の規定に違反した", "", "a3.p1/0", ""),
        ("第三条において準用する第一条第二項又は第二条の規定に違反した", "a2.p1/0", "a3.p1/0", ""),
        ("第一条第一項の許可を受けないで凧を揚げた", "a1.p1/0", "", ""),
        ("第五条の規定による報告をせず、又は虚偽の報告をした", "a5.p1/0", "", ""),
        ("第四条第二項の規定による命令に違反した", "a4.p2/0", "", "a1.p1/0"),
        ("第一条（凧揚げの許可）第二項後段の規定に違反した", "a1.p2/1", "", ""),
        ("第二条の規定又はこれに基づく命令に違反した", "a2.p1/0", "", ""),
        ("第四条第二項の規定により凧揚げの停止を命ぜられた者で、その期間中に凧を揚げた", "a4.p2/0", "", "a1.p1/0"),
        ("第一条第一項の許可を受けた者で、第二条の規定に違反した", "a2.p1/0", "", ""),
        ("第二条の規定に違反して揚げられた凧を買った", "", "", ""),
        ("独楽法第一条の規定に違反した", "", "", ""),
        ("この条の規定に違反した", "", "", ""),
    ],
)  # fmt: skip
def test_offences(offence, direct, applied, order):
    vias = {"direct": direct, "applied": applied, "order": order}
    expected = set().union(*(each("penalises", via, targets) for via, targets in vias.items()))
    assert links_from("a6", f"第六条　{offence}{FINE}") == expected


@pytest.mark.parametrize(
    ("ground", "duties"),
    [
        ("第一条第一項の許可を受けないで凧を揚げた", "a1.p1/0"),
        ("第二条に規定する行為があつた", "a2.p1/0"),
        ("第二条の規定又はこれに基づく命令に違反した", "a2.p1/0"),
        ("第一条第一項の許可を受けた者が掃除をしない", ""),
        ("第五条の規定による報告をしない", ""),
    ],
)
def test_an_order_leads_to_the_duty_however_its_ground_is_worded(ground, duties):
    order = f"第六条　町長は、{ground}ときは、撤去を命ずることができる。"
    found = links_from("a7", f"{order}\n第七条　前条の規定による命令に違反した{FINE}")
    assert found == each("penalises", "direct", "a6.p1/0") | each("penalises", "order", duties)


ITEMS = f"""第六条　次の各号のいずれかに該当する{FINE}
一　第二条の規定に違反した者
二　第四条第二項の規定による命令に違反した者
"""


def test_evidence_names_the_item_and_each_step():
    assert [link.evidence for link in find(ITEMS) if link.relation == "penalises"] == [
        "第六条第一号: 第二条の規定に違反",
        "第六条第二号: 第四条第二項の規定による命令に違反",
        "第六条第二号: 第四条第二項の規定による命令に違反 → 第四条第二項: 前項の規定による勧告 → 第四条第一項: 第一条の規定に違反",
    ]


@pytest.mark.parametrize(
    ("cited", "targets"),
    [
        ("前条", "a6.p1/0 a2.p1/0 a4.p2/0 a1.p1/0"),
        ("前条第一号", "a6.p1/0 a2.p1/0"),
        ("前条第一号に掲げる規定", "a6.p1/0 a2.p1/0"),
        ("前条（第一号を除く。）", "a6.p1/0 a4.p2/0 a1.p1/0"),
    ],
)
def test_a_company_shares_only_the_items_cited(cited, targets):
    dual = f"第七条　従業者が{cited}の違反行為をしたときは、行為者を罰するほか、その法人に対しても、各本条の罰金刑を科する。"
    assert links_from("a7", ITEMS + dual) == each("penalises", "dual", targets)


def test_a_sentence_that_repeats_a_penalty_is_one():
    added = f"第六条　第二条の規定に違反した{FINE}第一条第一項の規定に違反した者も、同様とする。"
    assert ("penalises", "direct", "a1.p1/0") in links_from("a6.p1/1", added)


PIECES = ["第一条", "第二項", "第三条", "前条", "この条", "この法律", "第一章", "各号", "後段", "及び", "から", "まで", "（", "）", "「", "」", "の規定", "は、", "に違反", "による命令に違反", "を除く。", "に限る。", "において準用する", "場合を含む。", "にかかわらず", "中「凧」とあるのは", "行為者を罰するほか"]  # fmt: skip


@given(st.lists(st.sampled_from(PIECES), max_size=20), st.sampled_from([FINE, "適用しない。", "準用する。"]))  # fmt: skip
def test_links_are_distinct_and_have_evidence_for_any_wording(pieces, ending):
    links = find(f"第六条　凧について{''.join(pieces)}{ending}")
    assert len({(k.rule_id, k.relation, k.target_rule_id, k.via) for k in links}) == len(links)
    assert all(link.evidence and link.rule_id != link.target_rule_id for link in links)


def test_a_proviso_inside_a_sentence_in_katakana():
    effects = ["凧ヲ揚クルコトヲ得ス", "此ノ限ニ在ラス"]
    law = read_text(f"第一条　夜間ハ{effects[0]}但シ祭日ハ{effects[1]}")
    text = "但シ祭日ハ".join(effects)
    paragraph = replace(
        law.paragraphs[0], sentences=(replace(law.paragraphs[0].sentences[0], text=text),)
    )
    paragraph = with_effects(paragraph, [(0, text.index(effect), effect) for effect in effects])
    (link,) = derive(replace(law, paragraphs=(paragraph,))).links
    assert (link.rule_id, link.relation, link.target_rule_id) == (
        "main.a1.p1#r2",
        "exception_to",
        "main.a1.p1#r1",
    )


@pytest.mark.parametrize("this", ["この法律", "この政令", "この省令", "この規則", "この条例"])
def test_an_exemption_from_the_whole_law_of_any_kind(this):
    found = links_from("a6", f"第六条　{this}の規定は、国には適用しない。")
    assert found >= each("exception_to", "direct", "a1.p1/0 a2.p1/0 a5.p2/0")


def test_a_law_with_too_many_links_is_refused(monkeypatch):
    monkeypatch.setattr("lawlogic.statutes.extract.MAX_LINKS", 10)
    with pytest.raises(InputError, match="limit of 10 links") as refusal:
        find("".join(f"第{n}条　第一章の規定に違反した{FINE}\n" for n in "六七八"))
    assert refusal.value.reason == "too_many_links"


def test_a_dual_liability_for_the_whole_law_reaches_every_fined_offence():
    dual = "第七条　この法律の違反行為をした者が従業者であるときは、事業主に対しても各本条の罰金刑を科する。"
    assert links_from("a7", f"第六条　第二条の規定に違反した{FINE}\n{dual}") == each(
        "penalises", "dual", "a6.p1/0 a2.p1/0"
    )


def test_a_proviso_limits_all_of_the_main_clause():
    added = "第六条　凧は、予告して揚げなければならない。予告しない者は、名札を付けなければならない。ただし、祭りの日は、この限りでない。"
    assert links_from("a6.p1/2", added) == each("exception_to", "direct", "a6.p1/0 a6.p1/1")


@pytest.mark.parametrize(
    ("added", "relation", "targets"),
    [
        ("学校は、第一条第一項の許可を受けることを要しない。", "exception_to", "a1.p1/0"),
        ("国が第二条に規定する行為をするときは、これらの規定にかかわらず、協議をすれば足りる。", "overrides", "a2.p1/0"),
        ("第二条の規定の適用については、薄暮は、夜に該当しないものとする。", "exception_to", "a2.p1/0"),
        ("町長は、第二条の期間を短縮することができる。", "overrides", "a2.p1/0"),
    ],
)  # fmt: skip
def test_exceptions_in_other_words(added, relation, targets):
    assert links_from("a6", f"第六条　{added}") == each(relation, "direct", targets)


@pytest.mark.parametrize(
    "exemption",
    [
        "次に掲げる規定は、国には適用しない。\n一　第一条第二項\n二　第二条の規定",
        "次の各号に掲げる者には、当該各号に定める規定は、適用しない。\n"
        "一　第五条に規定する職員　第一条第二項及び第二条",
        "次の表の上欄に掲げる者には、同表の下欄に定める規定は適用せず、港の規則による。\n"
        "| 第五条に規定する職員 | 第一条第二項 |\n| 漁師 | 第二条 |",
    ],
)
def test_an_exemption_reaches_the_provisions_listed_below_it(exemption):
    found = links_from("a6", f"第六条　{exemption}\n")
    assert found == each("exception_to", "direct", "a1.p2/0 a1.p2/1 a2.p1/0")
