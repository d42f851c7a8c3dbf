"""An invented Act with its two orders."""

import pytest

from lawlogic.statutes.collection.delegations import delegations

ACT = """凧法
（令和九年法律第五号）
第一条　凧を貸す者は、政令で定める期間内に、環境省令で定める事項を町長に届け出なければならない。
２　前項の政令で定める期間は、三十日を下つてはならない。
第二条　凧屋は、政令で定める区域においては、政令で定める大きさを超える凧を貸してはならない。
第三条　凧屋は、環境省令で定めるところにより、標識を掲示しなければならない。
第四条　凧屋は、廃業したときは、環境省令で定めるところにより、その旨を届け出なければならない。
第五条　凧屋は、政令で定める額の手数料を納めなければならない。
第六条　凧を検査する者は、町長の登録を受けなければならない。
第七条　前条に定めるもののほか、登録に関し必要な事項は、政令で定める。
第八条　島については、第二条の規定について、環境省令で別段の定めをすることができる。
第九条　町は、条例で定める日に、祭りを行う。
第十条　この法律に定めるもののほか、この法律の実施のため必要な事項は、環境省令で定める。
"""
ORDER = """凧法施行令
（令和九年政令第一号）
（期間）
第一条　凧法（以下「法」という。）第一条第一項の政令で定める期間は、六十日とする。
（大きさ）
第二条　法第二条の政令で定める大きさは、二メートルとする。
（手数料）
第三条　法第五条の規定により納めなければならない手数料の額は、千円とする。
（申請）
第四条　法第六条の登録を受けようとする者は、環境省令で定める書類を提出しなければならない。
（取消し）
第五条　町長は、不正があつたときは、登録を取り消すことができる。
（公示）
第六条　町長は、毎年、凧の数を公示する。
"""
ORDINANCE = """凧法施行規則
（令和九年環境省令第一号）
（届出事項）
第一条　凧法（以下「法」という。）第一条第一項の環境省令で定める事項は、氏名とする。
（帳簿）
第二条　法第一条第一項の届出をした者は、帳簿を備えなければならない。
（標識）
第三条　法第三条の規定による掲示は、入口にしなければならない。
（廃業の届出）
第四条　凧屋は、廃業したときは、十日以内に届書を提出しなければならない。
（領収書）
第五条　町長は、法第五条の政令で定める額を受け取つたときは、領収書を交付する。
（添付書類）
第六条　凧法施行令第四条の環境省令で定める書類は、住民票とする。
（島の特例）
第七条　島の凧屋は、法第二条の規定にかかわらず、大凧を貸すことができる。
（提出部数）
第八条　この省令の実施のため必要な書類は、二通とする。
"""


def filled(library, document_id):
    return [
        (
            row.paragraph_id.removeprefix("main."),
            row.text,
            row.target_document_id
            and f"{row.target_document_id} {row.target_citation} {row.basis}",
        )
        for row in delegations(library, document_id)
    ]


@pytest.fixture(scope="module")
def library(link):
    return link(act=ACT, order=ORDER, ordinance=ORDINANCE)


def test_each_phrase_has_what_fills_it_and_not_what_only_mentions_it(library):
    assert filled(library, "act") == [
        ("a1.p1", "政令で定める期間内", "order 第一条 echo"),
        ("a1.p1", "環境省令で定める事項", "ordinance 第一条 echo"),
        ("a2.p1", "政令で定める区域", None),
        ("a2.p1", "政令で定める大きさ", "order 第二条 echo"),
        ("a3.p1", "環境省令で定めるところにより", "ordinance 第三条 citation"),
        ("a4.p1", "環境省令で定めるところにより", "ordinance 第四条 subject"),
        ("a5.p1", "政令で定める額", "order 第三条 citation"),
        ("a7.p1", "政令で定める", "order 第四条 subject"),
        ("a7.p1", "政令で定める", "order 第五条 subject"),
        ("a8.p1", "環境省令で", "ordinance 第七条 citation"),
        ("a9.p1", "条例で定める日", None),
        ("a10.p1", "環境省令で定める", None),
    ]


def test_an_order_delegates_too(library):
    assert filled(library, "order") == [("a4.p1", "環境省令で定める書類", "ordinance 第六条 echo")]
    assert filled(library, "ordinance") == []


def test_a_row_has_the_phrases_span_and_instrument(library):
    row = delegations(library, "act")[1]
    (passage,) = library.passages("act", row.provision_id)
    assert passage.text[row.start_char : row.end_char] == row.text
    assert row.instrument == "環境省令"


def test_an_order_left_behind_by_a_renumbering_fills_nothing(link):
    order = "凧法施行令\n第一条　凧法第五条の政令で定める区域は、河原とする。"
    act = ACT.replace("額の手数料", "手数料")
    assert not any(target for *_, target in filled(link(act=act, order=order), "act"))


def test_each_ministry_fills_its_own_phrase(link):
    act = "凧法\n第一条　凧は、環境省令で定める基準及び国土交通省令で定める基準に適合しなければならない。"
    order = (
        "凧の高さを定める省令\n第一条　凧法第一条の国土交通省令で定める基準は、百メートルとする。"
    )
    targets = [target for *_, target in filled(link(act=act, order=order), "act")]
    assert targets == [None, "order 第一条 echo"]


def test_a_phrase_runs_on_to_the_thing_that_it_leaves_open(link):
    act = "凧法\n第一条　凧屋は、環境省令で定める技術上の基準（以下「保管基準」という。）に従わなければならない。"
    order = "凧法施行規則\n第一条　凧法第一条の規定による保管基準は、屋内に置くこととする。"
    assert filled(link(act=act, order=order), "act") == [
        ("a1.p1", "環境省令で定める技術上の基準", "order 第一条 citation")
    ]
