import csv
import json
import shutil
from pathlib import Path

import openpyxl
import pytest

from pipeline.cli import main

ROOT = Path(__file__).parents[3]
ADDED = """\
（その他）
第八条　何人も、橋の下に係留してはならない。
２　=1+1の標識を掲げる貸ボート業者は、これを清潔に保たなければならない。
第九条　この法律は、国には、適用しない。
第十条　みだりに櫂を投げた者は、科料に処する。
附　則
第一条　貸ボート業者は、一年以内に標識を改めなければならない。
"""


@pytest.fixture(scope="module")
def boats(tmp_path_factory):
    folder = tmp_path_factory.mktemp("boats")
    laws = shutil.copytree(ROOT / "examples" / "boats", folder / "laws")
    with (laws / "act.txt").open("a", encoding="utf-8") as act:
        act.write(ADDED)
    assert main(["parse", str(laws), "--output", str(folder / "out"), "--workers", "1"]) == 0
    return folder / "out"


def register(lawlogic, boats, file):
    status, _, _ = lawlogic(
        "register", boats, "貸ボート業法", "--actor", "貸ボート業者", "--output", file
    )
    assert status == 0
    return file


def test_the_workbook(lawlogic, boats, tmp_path):
    book = openpyxl.load_workbook(register(lawlogic, boats, tmp_path / "r.xlsx"))
    _, headings, *rows = book["義務一覧"].values
    rows = [dict(zip(headings, row, strict=True)) for row in rows]
    assert [(row["法令"], row["条項"]) for row in rows] == [
        ("貸ボート業法", "第三条"),
        ("貸ボート業法", "第八条第二項"),
        ("貸ボート業法施行規則", "第二条"),
        ("貸ボート業法", "第八条第一項"),
        ("貸ボート業法", "第二条"),
    ]
    report = rows[0]
    assert [report[name] for name in ("期限", "提出先", "例外", "該当")] == [
        "その日から十日以内に",
        "都道府県知事",
        "ただし、災害による場合は、この限りでない。",
        None,
    ]
    assert report["罰則（直罰）"] == "第六条：罰金30万円以下"
    assert report["罰則（命令違反）"] == "第五条：拘禁刑1年以下・罰金100万円以下"
    assert report["罰則（法人）"] == "直罰（第六条）：30万円以下\n命令違反（第五条）：1億円以下"
    assert "転覆及び衝突" in report["下位法令"]
    assert "第六条：罰金30万円以下" in rows[2]["罰則（直罰）"]
    assert [row["要確認"] for row in rows[3:]] == ["何人にも適用", "要件に当たる者すべてに適用"]
    assert [row[1] for row in list(book["適用除外"].values)[2:]] == ["第九条"]
    assert [row[1] for row in list(book["未対応の規定"].values)[2:]] == ["第十条"]
    assert not any(cell.data_type == "f" for row in book["義務一覧"] for cell in row)


def test_csv_has_a_mark_for_excel_no_formula_and_nothing_left_out(lawlogic, boats, tmp_path):
    text = register(lawlogic, boats, tmp_path / "r.csv").read_text(encoding="utf-8")
    rows = list(csv.DictReader(text.removeprefix("\ufeff").splitlines(keepends=True)))
    assert text.startswith("\ufeff法令,条項")
    assert rows[1]["原文"].startswith("'=1+1")
    assert [row["区分"] for row in rows] == [
        "義務",
        "義務",
        "義務",
        "禁止",
        "義務",
        "適用除外",
        "罰則",
    ]


def test_each_json_line_stands_alone(lawlogic, boats, tmp_path):
    lines = register(lawlogic, boats, tmp_path / "r.jsonl").read_text(encoding="utf-8")
    report, *_, gap = map(json.loads, lines.splitlines())
    assert (report["law"], report["citation"], report["match"]) == (
        "貸ボート業法",
        "第三条",
        "named",
    )
    assert report["deadlines"][0]["amount"] == 10
    assert "転覆及び衝突" in report["details"][0]["text"]
    assert [each["law_wide"] for each in report["exceptions"]] == [False, True]
    assert (gap["record"], gap["text"]) == ("unlinked", "みだりに櫂を投げた者は、科料に処する。")


def test_printing_says_what_was_left_out(lawlogic, boats):
    status, out, _ = lawlogic("register", boats, "貸ボート業法")
    assert status == 0
    assert out.count("この法律は、国には、適用しない。") == 1
    assert out.endswith("1 provision linked to no duty; 1 in 附則 left out.\n")


def test_an_unknown_actor_gets_the_laws_actors(lawlogic, boats):
    status, out, err = lawlogic("register", boats, "貸ボート業法", "--actor", "船長")
    assert (status, out) == (2, "")
    assert "    3  貸ボート業者" in err


def test_a_folder_without_duties_says_to_parse_again(lawlogic, output):
    status, _, err = lawlogic("register", output, "図書条例")
    assert (status, "lawlogic parse" in err) == (2, True)


def test_a_run_counts_what_reached_no_duty(boats):
    evaluation = json.loads((boats / "evaluation.json").read_text(encoding="utf-8"))
    assert evaluation["counts"]["unlinked"] == {"offence": 1}
    assert evaluation["linking"]["duties_with_an_actor"] == {"count": 5, "of": 5}
