import json
import re
from dataclasses import replace
from datetime import date

import openpyxl
import pyarrow.parquet as pq
import pytest
from lxml import html

from lawlogic import parse
from lawlogic.statutes.collection.changes.citing import citing
from lawlogic.statutes.collection.in_memory import collection_of
from lawlogic.statutes.collection.library import Library
from pipeline.cli import main

FIRST = """\
凧法
（令和元年法律第一号）
（届出）
第一条　販売業者は、凧を仕入れたときは、十日以内に、町長に届け出なければならない。
（標識）
第二条　販売業者は、店舗ごとに、見やすい場所に標識を掲げなければならない。
２　町長は、標識の様式について、販売業者の組合の意見を聴くことができる。
（罰則）
第三条　第二条第一項の規定に違反した者は、十万円以下の罰金に処する。
"""
SECOND = FIRST.replace("十日以内", "五日以内")
THIRD = (
    SECOND.replace("２　", "２　何人も、<b>標識</b>を汚してはならない。\n３　").replace(
        "十万", "三十万"
    )
    + "附　則　（令和六年三月一日法律第二号）\nこの法律は、公布の日から施行する。"
)
ORDER = "凧法施行令\n（令和元年政令第二号）\n第一条　凧法（令和元年法律第一号。以下「法」という。）第二条第二項の組合は、町ごとに置く。\n第二条　法第一条の届出は、書面でする。"
FILES = {
    "501AC0000000001_20200401_000000000000000.txt": FIRST,
    "501AC0000000001_20220401_503AC0000000009.txt": SECOND,
    "501AC0000000001_20240401_506AC0000000002.txt": THIRD,
    "order.txt": ORDER,
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("versions")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    return [folder / name for name in FILES]


@pytest.fixture(scope="module")
def folder(files, tmp_path_factory):
    out = tmp_path_factory.mktemp("linked") / "out"
    options = ["--output", str(out), "--workers", "1", "--shards", "1", "--as-of", "2023-01-01"]
    assert main(["parse", str(files[0].parent), *options]) == 0
    return out


def test_the_table_has_each_successive_pair(folder):
    rows = pq.read_table(folder / "changes").to_pylist()

    assert [
        (r["old_document_id"][16:20], str(r["in_force_from"]), r["change"], r["new_citation"], r["aspects"])
        for r in rows
    ] == [
        ("2020", "2022-04-01", "reworded", "第一条", ["deadline"]),
        ("2022", "2024-04-01", "affected", "第二条第一項", ["penalty"]),
        ("2022", "2024-04-01", "added", "第二条第二項", []),
        ("2022", "2024-04-01", "moved", "第二条第三項", []),
        ("2022", "2024-04-01", "reworded", "第三条", ["penalty"]),
        ("2022", "2024-04-01", "added", "附則（令和六年三月一日法律第二号）", []),
    ]  # fmt: skip


def test_duties_lead_each_with_its_own_date_and_other_laws_come_last(lawlogic, folder):
    status, out, _ = lawlogic("diff", folder, "凧法", "--from", "2021-01-01")

    assert status == 0
    assert re.findall(r"^(\S.*) \(\d+\)$", out, re.MULTILINE) == [
        *("Duties added", "Duties changed", "Duties affected by other provisions"),
        *("Other provisions", "Renumbered", "附則", "Other laws' citations of what moved or went"),
    ]
    assert "第二条第二項（標識）  禁止  from 2024-04-01" in out
    assert "第一条（届出）  義務  [deadline]  from 2022-04-01" in out
    assert "deadline 十日以内に → 五日以内に" in out
    assert "penalty  罰金10万円以下 → 罰金30万円以下" in out
    assert out.splitlines()[-2] == "  凧法施行令  order.txt"
    assert out.endswith("第二条第二項 is now 第二条第三項\n")


@pytest.mark.parametrize(
    ("options", "days"),
    [
        ([], ["2022-04-01", "2024-04-01"]),
        (["--to", "2022-04-01"], ["2020-04-01", "2022-04-01"]),
        (["--from", "2019-01-01", "--to", "2024-03-31"], ["2020-04-01", "2022-04-01"]),
    ],
)
def test_dates_choose_the_versions(lawlogic, folder, options, days):
    data = json.loads(lawlogic("diff", folder, "凧法", "--json", *options)[1])

    assert [data[side]["in_force_from"] for side in ("old", "new")] == days


def test_two_files_give_what_the_folder_gives(lawlogic, folder, files):
    from_files = lawlogic("diff", files[1], files[2], "--json")[1]
    from_folder = json.loads(lawlogic("diff", folder, "凧法", "--json")[1])

    changes = json.loads(from_files)["changes"]
    assert changes == from_folder["changes"]
    assert changes[0]["new_duties"][0]["penalties"][0]["max_yen"] == 300_000


def test_a_file_does_not_differ_from_itself(lawlogic, files):
    assert lawlogic("diff", files[0], files[0])[1].endswith("No paragraph differs.\n")


def test_the_page_has_the_new_text_beside_the_old(lawlogic, files, tmp_path):
    assert lawlogic("diff", files[0], files[2], "--output", tmp_path / "a.html")[0] == 0

    _, table = html.parse(tmp_path / "a.html").findall(".//table")
    assert table.xpath(".//th/text()")[:2] == ["改正後", "改正前"]
    changed, added, *_ = table.findall("tbody/tr")
    assert (changed[0].findtext("ins"), changed[1].findtext("del")) == ("五日以内", "十日以内")
    assert added[0].findall("ins")[-1].text == "何人も、<b>標識</b>を汚してはならない。"
    assert added[1].text_content() == "（新設）"


def test_the_workbook_underlines_what_changed(lawlogic, folder, tmp_path):
    lawlogic("diff", folder, "凧法", "--from", "2020-04-01", "--output", tmp_path / "a.xlsx")

    book = openpyxl.load_workbook(tmp_path / "a.xlsx", rich_text=True)
    assert book.sheetnames == ["義務の変更", "新旧対照表", "他法令の引用"]
    new, old, _ = book["新旧対照表"][3]
    assert [[run.text for run in cell.value if run.font.u] for cell in (new, old)] == [
        ["五日以内"],
        ["十日以内"],
    ]
    assert [cell.value for cell in book["他法令の引用"][3]][3:] == [
        "第二条第二項",
        "第二条第三項",
        "未改正",
    ]


def test_wrong_usage_names_its_cause(lawlogic, folder, files, output, tmp_path):
    (tmp_path / "empty.txt").touch()
    for words, status, cause in [
        ((folder, "凧法施行令"), 2, "only one version"),
        ((folder, "凧法", "--from", "2025-01-01"), 2, "2020-04-01, 2022-04-01, 2024-04-01"),
        ((folder, "凧法", "--from", "2025-01-01", "--to", "2021-01-01"), 2, "is after --to"),
        ((folder, "凧法", "--output", tmp_path / "a.pdf"), 2, ".html or .xlsx"),
        ((output, "図書条例"), 2, "Run `lawlogic parse` again"),
        ((files[0], files[1], "--to", "2021-01-01"), 2, "not two files"),
        ((files[0], tmp_path / "gone.xml"), 2, "gone.xml"),
        ((files[0], tmp_path), 2, "is a folder"),
        ((files[0], tmp_path / "empty.txt"), 1, "empty.txt: "),
    ]:
        found, out, error = lawlogic("diff", *words)
        assert (found, out, cause in error) == (status, "", True), error


@pytest.mark.parametrize(
    ("orders", "statuses"),
    [
        ({2020: "第二条第二項"}, ["stale"]),
        ({2020: "第二条第二項", 2024: "第二条第三項"}, ["amended"]),
        ({2020: "第二条第一項", 2023: "第二条第二項"}, ["stale"]),
        ({2025: "第二条第二項"}, ["later"]),
        ({2020: "第二条第一項"}, []),
    ],
)
def test_another_law_is_read_in_the_version_that_goes_with_the_old_one(files, orders, statuses):
    laws = {path.name: parse(path) for path in files[1:3]}
    old, new = laws
    for year, cited in orders.items():
        law = parse(ORDER.replace("第二条第二項", cited))
        laws[str(year)] = replace(law, in_force_from=date(year, 4, 1))

    found = citing(Library(collection_of(laws, date(2030, 1, 1))), old, new, laws)

    assert [each.status for each in found] == statuses
