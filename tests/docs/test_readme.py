import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lawlogic

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_first_screens_provision_gives_its_row():
    provision = "\n".join(re.findall(r"^    (.+)$", README.split("## Start")[0], re.MULTILINE))
    (rule,) = lawlogic.parse(provision).rules
    first, second = rule.conditions
    conditions = f"{first.polarity} {first.text}<br>or {second.text}"
    assert (first.polarity, first.group) == (second.polarity, second.group)
    assert f"| {rule.actor} | {rule.modality} | {rule.effect} | {conditions} |" in README


def test_its_commands_run(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    commands = ["lawlogic parse examples/ordinance.xml --output output"]
    commands += re.findall(r"^lawlogic (?:explain|show|report|summarise) .*$", README, re.MULTILINE)
    printed = ""
    for command in commands:
        arguments = shlex.split(command, comments=True)[1:]
        program = Path(sys.executable).with_name("lawlogic")
        printed += subprocess.check_output([program, *arguments], cwd=tmp_path, encoding="utf-8")
    assert "obligation" in printed
    assert "前照灯を備えている場合" in printed
    assert "allow the appeal" in printed
    assert (tmp_path / "site" / "index.html").exists()


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_between_pages_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)$", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
