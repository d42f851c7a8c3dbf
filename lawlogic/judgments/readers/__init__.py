"""Judgments in any of their forms, read into a Judgment. The content decides the form."""

import re

from lawlogic.decoding import ENGLISH_ENCODINGS, decode_text, parse_json_text
from lawlogic.judgments.judgment import Judgment
from lawlogic.judgments.readers.records import read_record
from lawlogic.judgments.readers.whole_text import read_whole_text

__all__ = ["read_judgment", "read_record", "read_string"]


def read_judgment(data: bytes) -> Judgment:
    """The judgment in a file's bytes. Bad input raises InputError."""
    return read_string(decode_text(data, ENGLISH_ENCODINGS))


def read_string(text: str) -> Judgment:
    """The judgment in Akoma Ntoso, HTML, a JSON record or plain text."""
    text = text.lstrip("\ufeff \t\r\n")
    if re.match(r'\{\s*["}]|\[\s*\{', text):
        return read_record(parse_json_text(text))
    return read_whole_text(text)
