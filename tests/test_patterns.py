"""Python 3.11.2 misreads possessive quantifiers and atomic groups, so the source holds none."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
_LITERAL = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]")
_UNSAFE = re.compile(r"[*+?]\+|\{[\d,]+\}\+|\(\?>")


def unsafe_lines(source):
    """Every string is looked at, as patterns are put together from fragments."""
    for node in ast.walk(ast.parse(source)):
        pieces = node.values if isinstance(node, ast.JoinedStr) else [node]
        values = [piece.value if isinstance(piece, ast.Constant) else "0" for piece in pieces]
        text = "".join(value.decode("latin-1") if isinstance(value, bytes) else str(value) for value in values)  # fmt: skip
        if _UNSAFE.search(_LITERAL.sub("x", text)):
            yield node.lineno


@pytest.mark.parametrize("source", ['"(?:の)*+"', 'b"a++"', '"a?+"', 'f"a{{1,{n}}}+"', '"(?>a)"'])
def test_they_are_seen(source):
    assert set(unsafe_lines(source)) == {1}


@pytest.mark.parametrize("source", [r'r"\*+"', '"[*+]"', 'f"{a}+"', '"a+?"'])
def test_their_look_alikes_are_not(source):
    assert not set(unsafe_lines(source))


def test_the_source_has_none():
    packages = ("lawlogic", "schemas", "transforms", "pipeline")
    files = [file for package in packages for file in (ROOT / package).rglob("*.py")]
    assert files
    assert [f"{file}:{line}" for file in files for line in unsafe_lines(file.read_bytes())] == []
