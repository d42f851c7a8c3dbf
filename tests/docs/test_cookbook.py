"""The cookbook's queries and the release's, on what `lawlogic parse` writes for invented laws."""

import json
import re
from contextlib import chdir
from pathlib import Path

import duckdb
import pytest

from pipeline.cli import main

COOKBOOK = Path(__file__).parents[2] / "docs" / "cookbook.md"
LAW = """凧揚げ法
（定義）
第一条　この法律において「事業者」とは、凧を貸す事業を行う者をいう。
（点検）
第二条　事業者は、凧を貸すときは、糸を点検しなければならない。ただし、凧が新品であるときは、この限りでない。
２　前項の規定は、凧を預かるときについて準用する。
（貸出しの禁止）
第三条　事業者は、次に掲げる場合を除き、夜間に凧を貸してはならない。
一　祭りが行われる場合
二　政令で定める区域で揚げる場合
（命令）
第四条　町長は、事業者が前条の規定に違反したときは、事業の停止を命ずることができる。
２　町長は、前項の規定による命令をしたときは、その旨を公表しなければならない。
（委任）
第五条　この法律の実施に関し必要な事項は、政令で定める。
（罰則）
第六条　第四条第一項の規定による命令に違反した者は、六月以下の拘禁刑又は五十万円以下の罰金に処する。
第七条　第二条第一項（同条第二項において準用する場合を含む。）の規定に違反した者は、十万円以下の罰金に処する。
第八条　法人の従業者が、その法人の業務に関して、次の各号に掲げる規定の違反行為をしたときは、行為者を罰するほか、その法人に対して当該各号に定める罰金刑を科する。
一　第六条　一億円以下の罰金刑
二　前条　同条の罰金刑
"""
ORDER = """凧揚げ法施行令
第一条　凧揚げ法（以下「法」という。）第三条第二号の政令で定める区域は、河原とする。
第二条　法第二条第一項の規定は、法第九条の者について準用する。この場合において、法第二条第一項中「縄」とあるのは、「紐」と読み替えるものとする。
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Another law is there to be left out."""
    folder = tmp_path_factory.mktemp("cookbook")
    (folder / "laws").mkdir()
    for name, text in {"kite": LAW, "top": LAW.replace("凧", "独楽"), "order": ORDER}.items():
        (folder / "laws" / f"{name}.txt").write_text(text, encoding="utf-8")
    with chdir(folder):
        assert main(["parse", "laws", "--output", "out", "--workers", "1"]) == 0
    return folder


def sections(path):
    page = path.read_text(encoding="utf-8")
    page = page.replace("労働安全衛生法", "凧揚げ法").replace("第五十九条", "第二条")
    return [section.split("\n", 1) for section in page.split("## ")[1:]]


@pytest.fixture(scope="module")
def answers(folder):
    """Each query's rows, by its heading."""
    found, file = {}, folder / "answer.jsonl"
    for heading, text in sections(COOKBOOK):
        (query,) = re.findall("```sql\n(.*?)```", text, re.DOTALL)
        assert main(["query", str(folder / "out"), query, "--output", str(file)]) == 0
        found[heading] = [json.loads(line) for line in file.read_bytes().splitlines()]
    return found


@pytest.fixture(scope="module")
def released(folder):
    """The same for the release's, which set up their own views."""
    found = {}
    with chdir(folder), duckdb.connect() as database:
        for heading, queries in sections(Path(__file__).with_name("release_cookbook.sql")):
            result = database.execute(queries)
            names = [column[0] for column in result.description]
            found[heading] = [dict(zip(names, row, strict=True)) for row in result.fetchall()]
    return found


def pick(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows or ()]


def test_duties(answers):
    duties = answers["One actor's duties, with conditions, exceptions and penalties"]
    assert pick(duties, "citation", "modality", "borrowed_from_citation", "details") == [
        ("第二条第一項", "obligation", None, []),
        ("第二条第二項", "obligation", "第二条第一項", []),
        ("第三条", "prohibition", None, ["第一条"]),
    ]
    assert pick(duties[2]["penalties"], "citation", "max_yen") == [("第六条", 500_000)]


def test_the_releases_duties(released):
    duties = released["One actor's duties, with conditions, exceptions and penalties"]
    assert pick(duties, "citation", "actor", "modality") == [
        ("第二条第一項", "事業者", "obligation"),
        ("第二条第二項", "事業者", "obligation"),
        ("第三条", "事業者", "prohibition"),
    ]
    check, borrowed, ban = duties
    assert [condition[:13] for condition in check["conditions"]] == ["if 1: 凧を貸すときは"]
    assert check["exceptions"] == ["第二条第一項: ただし、凧が新品であるときは、この限りでない。"]
    assert (
        borrowed["borrowed_from"]
        == "第二条第一項, for: 前項の規定は、凧を預かるときについて準用する。"
    )
    assert ban["conditions"] == [
        "unless 1: 祭りが行われる場合",
        "unless 1: 政令で定める区域で揚げる場合",
    ]
    columns = "citation", "via", "max_months", "max_yen", "company_max_yen"
    assert [pick(duty["penalties"], *columns) for duty in duties] == [
        [("第七条", "direct", None, 100_000, 100_000)],
        [("第七条", "applied", None, 100_000, 100_000)],
        [("第六条", "order", 6, 500_000, 100_000_000)],
    ]


def test_glossary(answers, released):
    assert answers["A law's glossary"] == released["A law's glossary"]
    assert pick(answers["A law's glossary"], "term", "meaning", "citation") == [
        ("事業者", "凧を貸す事業を行う者をいう。", "第一条")
    ]


def test_delegations(answers, released):
    delegations = answers["What a law leaves to orders, and what fills it"]
    assert pick(delegations, "citation", "filled_in", "target_citation") == [
        ("第三条第二号", "凧揚げ法施行令", "第一条"),
        ("第五条", None, None),
    ]
    assert pick(released["What a law leaves to cabinet orders"], "citation", "whole_rule") == [
        ("第三条第二号", False),
        ("第五条", True),
    ]


def test_citations_of_an_article(answers, released):
    own = [("第七条", "同条第二項"), ("第七条", "第二条第一項"), ("第二条第二項", "前項")]
    assert pick(released["What cites an article"], "cited_in", "text") == own
    others = [("第二条", "法第二条第一項")]
    assert pick(answers["What cites an article"], "cited_in", "text") == own + others


def test_what_no_longer_fits(answers):
    assert pick(answers["Citations that a renumbering left behind"], "text") == [("法第九条",)]
    assert pick(answers["読替え whose wording is not in its target"], "old") == [("縄",)]


def test_chunks(answers, released):
    assert answers["Chunks for a search index"] == released["Chunks for a search index"]
    chunks = [row for row in answers["Chunks for a search index"] if row["title"] == "凧揚げ法"]
    assert len(chunks) == 10
    assert pick(chunks[2:4], "citation", "caption", "text") == [
        ("第二条第二項", "（点検）", "前項の規定は、凧を預かるときについて準用する。"),
        ("第三条", "（貸出しの禁止）", "事業者は、次に掲げる場合を除き、夜間に凧を貸してはならない。\n一　祭りが行われる場合\n二　政令で定める区域で揚げる場合"),
    ]  # fmt: skip
    assert chunks[-1]["text"].endswith("\n二　前条　同条の罰金刑")


def test_resolved_references(answers, released):
    for each in (answers, released):
        counts = pick(each["How many references were resolved"], "status", "n")
        assert counts == [("external", 4), ("resolved", 18)]
