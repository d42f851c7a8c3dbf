"""Statutes as people copy or type them."""

from lawlogic.statutes.law import Law
from lawlogic.statutes.readers.outline import Node, Wording, build_law


def read_text(text: str) -> Law:
    """The law in a text of one paragraph a line."""
    lines = filter(None, map(str.strip, text.splitlines()))
    return build_law(
        [Node("paragraph", str(n), content=[Wording(line)]) for n, line in enumerate(lines, 1)]
    )
