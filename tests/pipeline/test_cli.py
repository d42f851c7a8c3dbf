"""The command line as a whole: its manual, and what a slip of the finger gets."""

import pkgutil
import re
from pathlib import Path

import pytest

from pipeline import commands, messages
from pipeline.cli import COMMANDS, main, make_parsers

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## (\S+)\n(.*?)(?=^## |\Z)", MANUAL, re.MULTILINE | re.DOTALL))


def test_every_module_is_a_command_with_a_section_in_the_manual():
    modules = {module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)}
    assert modules == set(COMMANDS)
    assert tuple(SECTIONS) == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_has_exactly_a_commands_options(command):
    options = set(make_parsers()[1][command]._option_string_actions) - {"-h", "--help"}
    assert set(re.findall(r"(?<=[ `])--[a-z][a-z-]*", SECTIONS[command])) == options


def test_the_manual_has_every_exit_status():
    statuses = {value for value in vars(messages).values() if type(value) is int}
    assert set(map(int, re.findall(r"^\| (\d+) \|", MANUAL, re.MULTILINE))) == {0, *statuses}


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        ([], "paper-tables"),
        (["summarize", "a"], "did you mean summarise?"),
        (["explain", "--jsno", "a"], "did you mean --json?"),
        (["report", "out", "--output", "site", "--laws", "a"], "usage: lawlogic report"),
    ],
)
def test_a_slip_gets_a_hint(capsys, argv, message):
    try:
        status = main(argv)
    except SystemExit as end:
        status = end.code
    assert status == 2
    assert message in capsys.readouterr().err


def test_a_path_in_a_message_cannot_drive_the_terminal(capsys):
    assert main(["show", "out\x1b[2J", "a"]) == 2
    assert "out\ufffd[2J is not a folder" in capsys.readouterr().err


def test_an_error_of_the_system_names_the_path(tmp_path, capsys, write_laws):
    laws = write_laws(tmp_path, 1)
    assert main(["parse", str(laws), "--output", str(laws / "law0.xml" / "out")]) == 1
    assert capsys.readouterr().err.endswith("law0.xml/out/_lawlogic: Not a directory\n")
