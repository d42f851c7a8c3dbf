"""Judgments in any of their forms, read into a Judgment. The content decides the form."""

import re

from lawlogic.decoding import ENGLISH_ENCODINGS, as_text, parse_json_text
from lawlogic.judgments.judgment import Judgment
from lawlogic.judgments.readers.records import read_record
from lawlogic.judgments.readers.whole_text import read_whole_text

__all__ = ["read_judgment", "read_record", "read_string"]


def read_judgment(source: str | bytes) -> Judgment:
    """The judgment in a file's bytes or text. Bad input raises InputError."""
    return read_string(as_text(source, ENGLISH_ENCODINGS))


def read_string(text: str) -> Judgment:
    """The judgment in Akoma Ntoso, HTML, a JSON record or plain text."""
    text = text.lstrip("\ufeff \t\r\n")
    if re.match(r'\{\s*["}]|\[\s*\{', text):
        return read_record(parse_json_text(text))
    return read_whole_text(text)
