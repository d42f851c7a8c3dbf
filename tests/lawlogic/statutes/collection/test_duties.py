"""Invented Acts, read with the shipped model."""

from datetime import date
from functools import cache

import pytest

import lawlogic
from lawlogic.statutes.collection.duties import duties
from lawlogic.statutes.collection.duties.deadlines import deadlines
from lawlogic.statutes.collection.duties.recipients import recipients
from lawlogic.statutes.collection.duties.unlinked import unlinked
from lawlogic.statutes.collection.in_memory import collection_of
from lawlogic.statutes.collection.library import Library

ACT = """凧揚げ法
令和四十年法律第一号
第一章　義務
（定義）
第一条　この法律において「大凧業者」とは、凧業者のうち、大凧を貸すものをいう。
（届出）
第二条　凧業者は、営業を始めたときは、その日から十四日以内に、省令で定めるところにより、町長に届け出なければならない。これを変更したときも、同様とする。
２　前項の届出書には、図面を添えなければならない。
３　第一項の規定により届出をした者（以下「届出者」という。）は、標識を掲げなければならない。
（糸の長さ）
第三条　凧業者は、百メートルを超える糸を用いてはならない。
２　凧業者は、省令で定める基準（以下「保管基準」という。）に従い、凧を保管しなければならない。
（料金）
第四条　凧業者が貸出しを取りやめた場合においては、料金を返さなければならない。
（休日）
第五条　凧業者及び倉庫に住む番人は、毎週一日休まなければならない。
（販売）
第六条　刃の付いた凧は、販売してはならない。
（点検）
第七条　大凧業者は、骨を点検しなければならない。
２　凧業者以外の請負人は、名札を付けなければならない。
（準用）
第八条　第二条第一項及び第三条第一項の規定は、風船業者について準用する。この場合において、第二条第一項中「町長」とあるのは「都道府県知事」と、「三十日」とあるのは「十日」と読み替えるものとする。
（適用除外）
第九条　この章で定める休日に関する規定は、家族については、適用しない。
２　第三条の糸に関する規定にかかわらず、祭りの日には、長い糸を用いることができる。
第二章　雑則
第十条　この法律は、国には、適用しない。
２　独楽法第三条の規定は、凧には、適用しない。
第十一条　町長は、保管基準に適合しない保管が行われたときは、凧業者に対し、改善を命ずることができる。
第十二条　次の各号のいずれかに該当する者は、一年以下の拘禁刑又は百万円以下の罰金に処する。
一　第三条（第八条において準用する場合を含む。）の規定に違反した者
二　前条の規定による命令に違反した者
三　みだりに凧を落とした者
第十三条　法人の代表者がその法人の業務に関し、次の各号に掲げる規定の違反行為をしたときは、行為者を罰するほか、その法人に対して当該各号に定める罰金刑を科する。
一　前条第二号　三億円以下の罰金刑
二　前条第一号　同条の罰金刑
"""
ORDER = """凧揚げ法施行規則
令和四十年総務省令第二号
第一条　凧揚げ法（以下「法」という。）第二条第一項の規定による届出は、書面でしなければならない。
第二条　法第八条において準用する法第二条第一項の規定による届出は、電話でするものとする。
"""


@cache
def library():
    laws = {"act": lawlogic.parse(ACT), "order": lawlogic.parse(ORDER)}
    return Library(collection_of(laws, date.max))


def at(paragraph, law="act"):
    return [d for d in library().once(duties, law) if d.paragraph_id == f"main.{paragraph}"]


def fines(duty):
    return [(p.paragraph_id, p.via, p.max_months, p.max_yen, p.company_max_yen) for p in duty.penalties]  # fmt: skip


@pytest.mark.parametrize(
    ("paragraph", "law", "actors", "source"),
    [
        ("a2.p1", "act", ("凧業者",), "stated"),
        ("a2.p2", "act", ("凧業者",), "inherited"),
        ("a4.p1", "act", ("凧業者",), "inherited"),
        ("a5.p1", "act", ("凧業者", "番人"), "stated"),
        ("a6.p1", "act", ("何人",), "everyone"),
        ("a8.p1", "act", ("風船業者",), "borrowed"),
        ("a1.p1", "order", ("凧業者",), "inherited"),
    ],
)
def test_who(paragraph, law, actors, source):
    duty = at(paragraph, law)[0]
    assert (duty.actors, duty.actor_source) == (actors, source)
    assert ("actor_inferred" in duty.doubts) == (source in ("inherited", "borrowed"))


def test_defined_names_are_followed_and_their_opposites_are_not():
    kinds = [at(paragraph)[0].actor_kinds for paragraph in ("a2.p3", "a7.p1", "a7.p2")]
    assert kinds == [("凧業者",), ("凧業者",), ()]


def test_the_same_again_is_a_duty_with_its_own_case():
    stated, again = at("a2.p1")
    assert (again.effect, again.borrowed_from_rule_id) == (stated.effect, stated.rule_id)
    assert [each.text for each in again.conditions] == ["これを変更したときも"]
    assert (stated.duty_id, again.duty_id) == ("main.a2.p1#d1", "main.a2.p1#d2")


def test_a_borrowed_duty_reads_in_the_new_words_with_its_own_penalty_and_details():
    notice, string = at("a8.p1")
    assert (notice.recipients, notice.topics) == (("都道府県知事",), ("風船業者は",))
    assert [(d.amount, d.unit, d.side) for d in notice.deadlines] == [(14, "day", "after")]
    assert "substitution_not_found" in notice.doubts  # There is no 三十日.
    assert (fines(notice), fines(string)) == ([], [("main.a12.p1", "direct", 12, 10**6, 10**6)])
    assert [[each.citation for each in d.details] for d in (at("a2.p1")[0], notice)] == [["第一条"], ["第二条"]]  # fmt: skip


def test_the_companys_fine_belongs_to_its_route():
    (duty,) = at("a3.p2")
    assert fines(duty) == [
        ("main.a12.p1", "direct", 12, 10**6, 10**6),
        ("main.a12.p1", "order", 12, 10**6, 3 * 10**8),
    ]
    assert "penalty_inferred" in duty.doubts


@pytest.mark.parametrize(
    ("paragraph", "own"),
    [("a5.p1", ["main.a9.p1"]), ("a3.p1", ["main.a9.p2"]), ("a4.p1", [])],
)
def test_exceptions_that_describe_their_target_and_the_law_wide_one(paragraph, own):
    (duty,) = at(paragraph)
    found = sorted((each.law_wide, each.paragraph_id) for each in duty.exceptions)
    assert found == [*((False, each) for each in own), (True, "main.a10.p1")]


def test_what_reached_no_rule_is_listed():
    rows = unlinked(library(), "act")
    assert [(row.kind, row.citation, row.reason) for row in rows] == [
        ("exemption", "第十条第二項", "no_rule"),
        ("offence", "第十二条第三号", "no_rule"),
    ]


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("廃止の日から三十日以内に届け出なければならない。", [("廃止の日から三十日以内に", 30, "day", "after")]),
        ("工事の二週間前までに、届け出なければならない。", [("工事の二週間前までに", 2, "week", "before")]),
        ("年度の終了後三月以内に、提出しなければならない。", [("年度の終了後三月以内に", 3, "month", "after")]),
        ("二十四時間以内に通報しなければならない。", [("二十四時間以内に", 24, "hour", "after")]),
        ("遅滞なく、公示しなければならない。", [("遅滞なく", None, None, None)]),
        ("毎年六月三十日までに報告しなければならない。", [("毎年六月三十日までに", None, None, None)]),
        ("五年間保存しなければならない。", []),
        ("一年以内ごとに一回、検査をしなければならない。", []),
        ("第二号から第四号までに掲げる事項を記載しなければならない。", []),
        ("三年以内に行つた工事を記載しなければならない。", []),
    ],
)  # fmt: skip
def test_deadlines(effect, expected):
    assert [(d.text, d.amount, d.unit, d.side) for d in deadlines(effect)] == expected


@pytest.mark.parametrize(
    ("effect", "conditions", "expected"),
    [
        ("町長を経由して、都道府県知事に届け出なければならない。", [], ["都道府県知事"]),
        ("町長及び警察署長に対し、その旨を通知しなければならない。", [], ["町長", "警察署長"]),
        ("町長の許可を受けなければならない。", [], ["町長"]),
        ("営業をしてはならない。", ["町長の許可を受けなければ"], ["町長"]),
        ("これを提示しなければならない。", ["関係人の請求があつたときは"], ["関係人"]),
        ("町長に協議しなければならない。", [], []),
        ("町長に提出した書類を保存しなければならない。", [], []),
        ("町長の許可を受けた凧を用いなければならない。", [], []),
    ],
)
def test_recipients(effect, conditions, expected):
    assert recipients(effect, conditions, {}) == expected
