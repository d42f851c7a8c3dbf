"""The cookbook's queries, as printed, on what `lawlogic parse` writes for an invented law."""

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


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    """The rows of each section's last query, by heading. Another law is there to be left out."""
    folder = tmp_path_factory.mktemp("cookbook")
    (folder / "laws").mkdir()
    (folder / "laws" / "kite.txt").write_text(LAW, encoding="utf-8")
    (folder / "laws" / "top.txt").write_text(LAW.replace("凧", "独楽"), encoding="utf-8")
    page = COOKBOOK.read_text(encoding="utf-8")
    page = page.replace("労働安全衛生法", "凧揚げ法").replace("第五十九条", "第二条")
    found = {}
    with chdir(folder), duckdb.connect() as database:
        assert main(["parse", "laws", "--output", "out", "--workers", "1"]) == 0
        for section in page.split("\n## ")[1:]:
            for query in re.findall("```sql\n(.*?)```", section, re.DOTALL):
                result = database.execute(query)
                names = [column[0] for column in result.description]
                rows = [dict(zip(names, row, strict=True)) for row in result.fetchall()]
                found[section.splitlines()[0]] = rows
    return found


def pick(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows or ()]


def test_duties(answers):
    duties = answers["One actor's duties, with conditions, exceptions and penalties"]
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


def test_glossary(answers):
    assert pick(answers["A law's glossary"], "term", "meaning", "citation") == [
        ("事業者", "凧を貸す事業を行う者をいう。", "第一条")
    ]


def test_cabinet_orders(answers):
    assert pick(answers["What a law leaves to cabinet orders"], "citation", "whole_rule") == [
        ("第三条第二号", False),
        ("第五条", True),
    ]


def test_citations_of_an_article(answers):
    assert pick(answers["What cites an article"], "cited_in", "text") == [
        ("第七条", "同条第二項"),
        ("第七条", "第二条第一項"),
        ("第二条第二項", "前項"),
    ]


def test_chunks(answers):
    chunks = [row for row in answers["Chunks for a search index"] if row["title"] == "凧揚げ法"]
    assert len(chunks) == 10
    assert pick(chunks[2:4], "citation", "caption", "text") == [
        ("第二条第二項", "（点検）", "前項の規定は、凧を預かるときについて準用する。"),
        ("第三条", "（貸出しの禁止）", "事業者は、次に掲げる場合を除き、夜間に凧を貸してはならない。\n一　祭りが行われる場合\n二　政令で定める区域で揚げる場合"),
    ]  # fmt: skip
    assert chunks[-1]["text"].endswith("\n二　前条　同条の罰金刑")


def test_resolved_references(answers):
    assert pick(answers["How many references were resolved"], "status", "n") == [("resolved", 18)]
