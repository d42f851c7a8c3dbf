import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_its_commands_run_and_the_first_screen_is_what_they_print(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    first, shown = re.findall(r"```console\n\$ (.*?)\n(.*?)```", README, re.DOTALL)[0]
    commands = ["lawlogic parse examples/ordinance.xml examples/boats --output output", first]
    commands += re.findall(r"^lawlogic \w+ (?:output|examples|').*$", README, re.MULTILINE)
    printed = ""
    for command in commands:
        arguments = shlex.split(command, comments=True)[1:]
        program = Path(sys.executable).with_name("lawlogic")
        printed += subprocess.check_output([program, *arguments], cwd=tmp_path, encoding="utf-8")
    assert shown in printed
    assert "obligation" in printed
    assert "前照灯を備えている場合" in printed
    assert "allow the appeal" in printed
    assert (tmp_path / "site" / "index.html").exists()
    assert (tmp_path / "register.xlsx").exists()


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
