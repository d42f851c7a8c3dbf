import json
import re
import shutil
import unicodedata
from dataclasses import replace
from datetime import date

import pytest

from lawlogic.errors import Failure
from lawlogic.statutes.readers import read_text
from pipeline.dataset import Dataset


def headings(out):
    return re.findall("^(?:附則)?第[^（\n]*", out, re.MULTILINE)


def test_a_law_comes_back_from_its_tables_unchanged(tmp_path, write_laws, ordinance):
    failed = replace(
        ordinance.paragraphs[0], parts=(), structures=(), tagged=False, failure=Failure("a", "b")
    )
    laws = {f"{number}.txt": replace(ordinance, title=str(number)) for number in range(5)}
    laws["failed.txt"] = replace(ordinance, paragraphs=(failed, *ordinance.paragraphs[1:]))
    output = Dataset(str(write_laws(tmp_path, laws)))
    assert ordinance.links and ordinance.definitions and ordinance.references
    assert {key: output.law(key) for key in laws} == laws


def test_parts_are_nested_and_the_rule_follows(lawlogic, output):
    assert lawlogic("show", output, "図書条例", "第2条") == (
        0,
        """\
みどり町図書館条例

第二条（入館の制限）
  T3:1,2    館長は、
  A:1,2     次の各号のいずれかに該当すると認めるときは、
  C:1,2     入館を拒むことができる。
  一 A:1    他人に危害を及ぼすおそれがあるとき。
  二 A:2    施設（資料室を含む。）の管理上支障があるとき。
       C:3    施設
       A:3    資料室

  permission  structures 1,2, confidence 100%
    who         館長
    when        次の各号のいずれかに該当すると認めるときは
    and either  他人に危害を及ぼすおそれがあるとき。
      or        施設（資料室を含む。）の管理上支障があるとき。
    what        入館を拒むことができる。

""",
        "",
    )


def test_a_duty_shows_its_exception_and_penalty(lawlogic, output):
    _, out, _ = lawlogic("show", output, "図書条例", "第3条第1項")
    assert re.search("penalty +過料 \\(up to 50,000 yen\\)  \\[第四条\\]", out)
    assert re.search("except +(ただし、)?災害による場合は、この限りでない。", out)
    assert re.search("^ +ただし、$", out, re.MULTILINE)


def test_an_unsure_structure_says_so(lawlogic, output):
    _, out, _ = lawlogic("show", output, "図書条例", "第3条の2")
    assert "C?:1" in out
    assert "confidence 30%, unsure" in out


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("第三条第二項", ["第三条第二項"]),
        ("第3条第2項", ["第三条第二項"]),
        ("第３条　第２項", ["第三条第二項"]),
        ("3条2項", ["第三条第二項"]),
        ("第3条第1項ただし書", ["第三条第一項"]),
        ("main.a3.p2", ["第三条第二項"]),
        ("第3条", ["第三条第一項", "第三条第二項"]),
        ("第3条の2", ["第三条の二"]),
        ("第3条の2第1項", ["第三条の二"]),
        ("第2条第2号", ["第二条"]),
        ("第2条第1項第2号", ["第二条"]),
        ("第2章", ["第二条", "第三条第一項", "第三条第二項", "第三条の二"]),
        ("第1条", ["第一条"]),
        ("附則第1条", ["附則第一条"]),
    ],
)
def test_citations_as_people_type_them(lawlogic, output, typed, shown):
    assert headings(lawlogic("show", output, "図書条例", typed)[1]) == shown


@pytest.mark.parametrize(
    "words", [["図書条例第3条第1項"], ["図書条例3条", "1項"], ["図書条例", "第3条", "第1項"]]
)
def test_a_name_and_a_citation_may_be_spaced_in_any_way(lawlogic, output, words):
    assert lawlogic("show", output, *words) == lawlogic("show", output, "図書条例", "第3条第1項")


@pytest.mark.parametrize(
    ("typed", "shown"), [("1", "第一条"), ("1-2", "第一条の二"), ("１の２", "第一条の二")]
)
def test_bare_numbers_are_an_article(lawlogic, tmp_path, write_laws, typed, shown):
    law = read_text("第一条　町に館を置く。\n第一条の二　館に長を置く。")
    assert headings(lawlogic("show", write_laws(tmp_path, {"a": law}), "a", typed)[1]) == [shown]


def test_an_article_in_a_deleted_range(lawlogic, tmp_path, write_laws):
    law = read_text(
        "第一条　町に、公園を置く。\n第二条から第五条まで　削除\n第六条　公園に、池を置く。"
    )
    _, out, _ = lawlogic("show", write_laws(tmp_path, {"a.txt": law}), "a.txt", "第4条")
    assert "削除" in out
    assert "公園" not in out


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [("第9条", "第四条"), ("第3条第5項", "第三条第二項"), ("第2条第3号", "第二条第二号")],
)
def test_an_unknown_citation_gets_the_nearest(lawlogic, output, typed, nearest):
    status, out, err = lawlogic("show", output, "図書条例", typed)
    assert (status, out, err.splitlines()[1].strip()) == (2, "", nearest)


@pytest.mark.parametrize(
    "name", ["library.txt", "501ac0000000001", "みどり町図書館条例", "図書条例"]
)
def test_a_law_by_any_of_its_names(lawlogic, output, name):
    status, out, _ = lawlogic("show", output, name)
    assert (status, out.splitlines()[0], len(headings(out))) == (0, "みどり町図書館条例", 7)


def test_an_unknown_law_gets_the_nearest(lawlogic, output):
    status, _, err = lawlogic("show", output, "公民館")
    assert (status, err.splitlines()[1]) == (2, "  hall.txt  南町公民館条例")


def test_the_version_in_force_is_shown(lawlogic, tmp_path, write_laws, ordinance):
    years = {"old.xml": 2001, "now.xml": 2011, "coming.xml": 2999}
    laws = {key: replace(ordinance, in_force_from=date(year, 4, 1)) for key, year in years.items()}
    status, _, err = lawlogic("show", write_laws(tmp_path, laws), "図書条例", "第1条")
    assert (status, err.partition(",")[0]) == (0, "Showing now.xml")


def test_two_laws_of_one_title_are_not_guessed_between(lawlogic, tmp_path, write_laws, ordinance):
    laws = {"a.xml": ordinance, "b.xml": replace(ordinance, law_id="501AC0000000002")}
    status, out, err = lawlogic("show", write_laws(tmp_path, laws), "図書条例")
    assert (status, out) == (2, "")
    assert "a.xml" in err
    assert "b.xml" in err


@pytest.mark.parametrize(
    ("damaged", "content", "message"),
    [
        ("summary.json", None, "has not finished"),
        ("summary.json", '{"format_ver', "damaged"),
        ("summary.json", json.dumps({"format_version": 999}), "upgrade lawlogic"),
        ("parts/*", "PAR1", "damaged"),
        ("parts/*", None, "missing"),
    ],
)
def test_a_folder_that_cannot_be_trusted(lawlogic, output, tmp_path, damaged, content, message):
    folder = shutil.copytree(output, tmp_path / "out")
    for path in list(folder.glob(damaged)):
        path.unlink() if content is None else path.write_text(content)
    for command in (
        ["show", folder, "図書条例"],
        ["report", folder, "--output", tmp_path / "site"],
    ):
        status, out, err = lawlogic(*command)
        assert (status, out) == (1, "")
        assert message in err


def test_in_a_terminal_wide_characters_wrap_in_line(lawlogic, output, monkeypatch):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": "44"}.items():
        monkeypatch.setenv(name, value)
    coloured = lawlogic("show", output, "図書条例", "第2条")[1]
    monkeypatch.setenv("NO_COLOR", "1")
    plain = lawlogic("show", output, "図書条例", "第2条")[1]
    assert "\x1b[33m" in coloured
    assert re.sub("\x1b\\[[0-9;]*m", "", coloured) == plain
    lines = plain.splitlines()
    assert lines[4:6] == ["  A:1,2     次の各号のいずれかに該当すると認", " " * 12 + "めるときは、"]
    assert lines[7:9] == ["  一 A:1    他人に危害を及ぼすおそれがあると", " " * 12 + "き。"]
    widths = [sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line) for line in lines]
    assert max(widths) == 44


def test_a_title_cannot_drive_the_terminal(lawlogic, tmp_path, write_laws, ordinance):
    folder = write_laws(tmp_path, {"a\x1b[2J.txt": replace(ordinance, title="条例\x1b]0;x\x07")})
    for arguments in (["図書条例"], ["図書条例", "第99条"], ["条例"]):
        _, out, err = lawlogic("show", folder, *arguments)
        assert "条例\ufffd]0;x\ufffd" in out + err
        assert "\x1b" not in out + err


def test_fold_gives_the_main_sentence_and_its_notes(lawlogic, output):
    status, out, _ = lawlogic("show", output, "図書条例", "第2条", "--fold")
    assert (status, out.count("資料室")) == (0, 1)
    assert "\n  ※1  資料室を含む。\n" in out
    assert out.count("施設（※1）の管理上支障があるとき") == 2  # as a part, and as a condition
