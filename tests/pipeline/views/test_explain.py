import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

DUTY = "館長は、資料を貸し出したときは、台帳に記載しなければならない。"


def test_a_provision_is_shown_as_who_when_and_what(lawlogic):
    status, out, _ = lawlogic("explain", DUTY)
    assert status == 0
    assert re.search("A:1 +資料を貸し出したときは、\n", out)
    assert re.search(
        "obligation.*\n +who +館長\n +when +資料を貸し出したときは、?\n +what +台帳に記載しなければならない。",
        out,
    )


def test_the_example_in_the_docs(lawlogic):
    page = (Path(__file__).parents[3] / "docs" / "views.md").read_text(encoding="utf-8")
    text, shown = re.search(r"\$ lawlogic explain '(.*?)'\n(.*?)\n```", page, re.DOTALL).groups()
    out = lawlogic("explain", text)[1].rstrip()
    assert re.sub(r"\d+%", "", out) == re.sub(r"\d+%", "", shown)


@pytest.mark.parametrize(("encoding", "arguments"), [("utf-8", []), ("cp932", ["-"])])
def test_stdin_gives_the_same(lawlogic, monkeypatch, encoding, arguments):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{DUTY}\r\n".encode(encoding))))
    assert lawlogic("explain", *arguments) == lawlogic("explain", DUTY)


def test_json_holds_parts_structures_and_rules(lawlogic):
    data = json.loads(lawlogic("explain", "--json", DUTY)[1])
    (paragraph,), (rule,) = data["paragraphs"], data["rules"]
    assert [(part["start"], part["end"]) for part in paragraph["parts"]] == [
        (0, 4),
        (4, 16),
        (16, 31),
    ]
    assert (data["format_version"], rule["actor"], rule["modality"]) == (1, "館長", "obligation")
    assert rule["structure_ids"] == [paragraph["structures"][0]["structure_id"]]


@pytest.mark.parametrize("code", ["\x1b[2J", "\x1b]0;title\x07", "\x9b31m", "\u202e", "\x08"])
def test_escape_codes_do_not_reach_the_terminal(lawlogic, code):
    text = DUTY.replace("資料", f"資料{code}") + DUTY
    out = lawlogic("explain", text)[1]
    as_json = lawlogic("explain", "--json", text)[1]
    assert "資料\ufffd" in out
    assert code[0] not in out + as_json
    assert code in json.loads(as_json)["paragraphs"][0]["sentences"][0]["text"]


def test_square_brackets_are_not_taken_for_styles(lawlogic):
    assert "[/b]" in lawlogic("explain", DUTY.replace("台帳", "台帳[/b]"))[1]


def test_text_that_is_no_provision_is_refused(lawlogic):
    status, out, err = lawlogic("explain", "The keeper shall record each loan of a book.")
    assert (status, out) == (1, "")
    assert "Japanese" in err


def test_a_file_is_not_explained_by_its_name(lawlogic, tmp_path):
    (tmp_path / "図書館の条例").write_text(DUTY, encoding="utf-8")
    status, _, err = lawlogic("explain", tmp_path / "図書館の条例")
    assert status == 2
    assert "lawlogic explain <" in err


def test_no_view_imports_beam(output, tmp_path):
    commands = [
        ["explain", "--json", DUTY],
        ["show", str(output), "図書条例"],
        ["report", str(output), "--output", str(tmp_path)],
    ]
    script = (
        "import sys; from pipeline.cli import main\n"
        f"assert [main(command) for command in {commands!r}] == [0, 0, 0]\n"
        "assert 'apache_beam' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_provision_need_not_be_quoted(lawlogic):
    status, out, _ = lawlogic("explain", "第三条", DUTY)
    assert (status, out.splitlines()[0]) == (0, "第三条")


def test_no_text_is_wrong_usage(lawlogic):
    assert lawlogic("explain", " ")[0] == 2


def test_a_text_may_begin_with_a_dash(lawlogic):
    assert lawlogic("explain", "--", f"-{DUTY}")[0] == 0
