"""Statutes in any of their forms, read into a Law. The content decides the form, not the name."""

import re
from dataclasses import replace
from datetime import date

from lawlogic.decoding import decode_text, parse_xml_text
from lawlogic.statutes.law import Law
from lawlogic.statutes.readers.law_xml import read_law_element
from lawlogic.statutes.readers.plain_text import read_text

__all__ = ["read_law", "read_text"]

# As e-Gov names its files: 509AC0000000012_20280401_510AC0000000003.xml
_LAW_ID_IN_NAME = re.compile(
    r"(?<![0-9A-Za-z])([1-5][0-9]{2}[A-Z][0-9A-Z]{11})(?:_([0-9]{8}))?(?![0-9A-Za-z])"
)


def read_law(data: bytes, name: str = "") -> Law:
    """The law in a file's bytes. Its path `name` may supply `law_id` and `in_force_from`."""
    text = decode_text(data)
    if text.lstrip().startswith("<"):
        law = read_law_element(parse_xml_text(text))
    else:
        law = read_text(text)
    return _with_name(law, name)


def _with_name(law: Law, name: str) -> Law:
    # The file's own name goes first, then its folder's: 509AC0000000012/current.xml
    for part in reversed(re.split(r"[/\\]", name)[-2:]):
        match = _LAW_ID_IN_NAME.search(part)
        if match and law.law_id in (None, match[1]):
            law = replace(law, law_id=match[1], in_force_from=law.in_force_from or _date(match[2]))
    return law


def _date(digits: str | None) -> date | None:
    try:
        return date.fromisoformat(digits or "")
    except ValueError:
        return None
