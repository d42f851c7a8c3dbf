"""Judgments in any of their forms, read into a Judgment. The content decides the form."""

import re

from lawlogic.decoding import ENGLISH_ENCODINGS, as_text, parse_json_text
from lawlogic.judgments.judgment import Judgment
from lawlogic.judgments.readers.records import read_record
from lawlogic.judgments.readers.whole_text import read_whole_text

__all__ = ["read_judgment", "read_record", "read_string"]

# Below a comment or a code fence it is still JSON, to be refused as such and not read as prose.
_JSON = re.compile(r'(?:(?:```|//|/\*|#).*\n\s*){0,5}(?:\{\s*["}]|\[\s*\{)')


def read_judgment(source: str | bytes) -> Judgment:
    """The judgment in a file's bytes or text. Bad input raises InputError."""
    return read_string(as_text(source, ENGLISH_ENCODINGS))


def read_string(text: str) -> Judgment:
    """The judgment in Akoma Ntoso, HTML, a JSON record or plain text."""
    text = text.lstrip("\ufeff \t\r\n")
    if _JSON.match(text):
        return read_record(parse_json_text(text))
    return read_whole_text(text)
