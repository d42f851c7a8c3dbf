"""Which law a name means, in which version, and what is cited in it."""

from datetime import date

import pytest

from lawlogic.statutes.collection.meanings import meanings
from lawlogic.statutes.collection.resolving import cross_references
from lawlogic.statutes.findings import Definition

KITE = """凧法
（令和九年法律第五号）
第一条　町に、凧の会を置く。
第二条　会は、次に掲げる事業を行う。
一　凧の貸出し
二　糸の販売
第三条　会に、長を置く。
附　則
第一条　この法律は、公布の日から施行する。
"""
RENTAL = "凧の貸出しの適正化に関する法律\n（令和九年法律第六号）\n第一条　凧は、貸すことができる。"


def cited(library, document_id="citing"):
    rows = cross_references(library, document_id)
    return [(row.status, row.target_document_id, row.target_provision_id) for row in rows]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("凧法第一条", [("resolved", "kite", "main.a1")]),
        ("凧法附則第一条", [("resolved", "kite", "suppl.a1")]),
        ("凧法第一条から第三条まで", [("resolved", "kite", f"main.a{n}") for n in (1, 2, 3)]),
        ("凧法第二条各号", [("resolved", "kite", f"main.a2.p1.i{n}") for n in (1, 2)]),
        ("凧法（令和九年法律第五号）", [("law_only", "kite", None)]),
        ("凧法第四条", [("no_such_provision", "kite", None)]),
        ("独楽法第一条", [("not_in_collection", None, None)]),
        ("大凧法第一条", [("not_in_collection", None, None)]),
        ("改正前の凧法第一条", [("old_version", None, None)]),
        # The number comes first: a law may have been renamed, or replaced by a namesake.
        ("紙鳶法（令和九年法律第五号）第一条", [("resolved", "kite", "main.a1")]),
        ("凧法（昭和九年法律第一号）第一条", [("not_in_collection", None, None)]),
        ("凧法の一部を改正する法律（令和十年法律第一号）附則第一条", [("not_in_collection", None, None)]),
        ("凧貸出法第一条", [("resolved", "rental", "main.a1")]),
        # Only the catalogue can tell where these begin.
        ("つとめて凧の貸出しの適正化に関する法律第一条", [("resolved", "rental", "main.a1")]),
        ("毎週二回凧法第一条", [("resolved", "kite", "main.a1")]),
    ],
)  # fmt: skip
def test_what_a_citation_comes_to(link, words, expected):
    rental = RENTAL, {"abbreviations": ("凧貸出法",)}
    citing = f"糸法\n第一条　{words}の規定は、適用しない。"
    assert cited(link(kite=KITE, rental=rental, citing=citing)) == expected


def test_a_short_name_that_another_word_runs_into(link):
    citing = "糸法\n第一条　凧法（以下「法」という。）による。\n第二条　法第一条の者は、研修の修了後法第三条の長となり、独楽法第一条の会に入る。"
    assert cited(link(kite=KITE, citing=citing)) == [
        ("resolved", "kite", "main.a1"),
        ("resolved", "kite", "main.a3"),
        ("not_in_collection", None, None),
    ]


@pytest.mark.parametrize(
    "words", ["法", "凧法及び独楽法の一部を改正する法律（令和十年法律第一号）"]
)
def test_an_amendment_does_not_take_effect_with_the_law_that_is_amended(link, words):
    citing = f"凧法施行令\n第一条　凧法（令和九年法律第五号。以下「法」という。）による。\n附　則　（令和一〇年三月一日政令第二号）\nこの政令は、{words}の施行の日から施行する。"
    rows = cross_references(link(kite=KITE, citing=citing), "citing")
    assert [row.paragraph_id for row in rows if row.target_document_id] == ["main.a1.p1"]


def test_a_name_that_two_laws_share_is_ambiguous_without_a_number(link):
    citing = (
        "糸法\n第一条　凧法第一条の会を置く。\n第二条　凧法（令和九年法律第七号）第一条の会を置く。"
    )
    library = link(kite=KITE, other=KITE.replace("第五号", "第七号"), citing=citing)
    assert cited(library) == [("ambiguous", None, None), ("resolved", "other", "main.a1")]


@pytest.mark.parametrize(
    ("today", "expected"),
    [(2029, ["kite28", "kite32"]), (2031, ["kite30", "kite32"]), (2033, ["kite28", "kite32"])],
)
def test_a_version_cites_the_one_in_force_today_or_on_its_own_first_day(link, today, expected):
    def version(text, law_id, year):
        return text, {"law_id": law_id, "in_force_from": date(year, 1, 1)}

    citing = "糸法\n第一条　凧法第一条の会を置く。"
    laws = {f"kite{year}": version(KITE, "A", 2000 + year) for year in (28, 30, 32)}
    laws |= {"old": version(citing, "B", 2028), "new": version(citing, "B", 2032)}
    library = link(date(today, 6, 1), **laws)
    assert [cited(library, name)[0][1] for name in ("old", "new")] == expected


def pointing(title, meaning):
    return f"{title}\n第一条　町は、大凧（{meaning}をいう。）を貸す。"


def followed(library, document_id):
    (definition,) = library.rows(document_id, "definitions", Definition)
    return [(m.status, m.document_id, m.text) for m in meanings(library, document_id, definition)]


def test_a_definition_is_followed_while_it_only_points_elsewhere(link, monkeypatch):
    def define(paragraph, *_):
        text = paragraph.sentences[0].text
        meaning = text[text.index("大凧（") + 3 : text.rindex("）")]
        return [
            Definition(paragraph.source.paragraph_id, "", "parenthesis", "大凧", meaning, None, ())
        ]

    monkeypatch.setattr("lawlogic.statutes.extract.find_definitions", define)
    library = link(
        a=pointing("甲法", "乙法（令和九年法律第一号）第一条に規定する大凧"),
        b=pointing("乙法", "丙法第一条に規定する大凧"),
        c=pointing("丙法", "幅が二メートルを超える凧"),
        narrower=pointing("丁法", "丙法第一条に規定する大凧のうち、赤いもの"),
        gone=pointing("戊法", "丙法第二条に規定する大凧"),
        cycle=pointing("己法", "庚法第一条に規定する大凧"),
        back=pointing("庚法", "己法第一条に規定する大凧"),
    )
    assert followed(library, "a") == [
        ("resolved", "b", "丙法第一条に規定する大凧をいう。"),
        ("resolved", "c", "幅が二メートルを超える凧をいう。"),
    ]
    assert followed(library, "narrower") == []
    assert followed(library, "gone") == [("no_such_provision", None, None)]
    assert [step[1] for step in followed(library, "cycle")] == ["back", "cycle", "back"]
