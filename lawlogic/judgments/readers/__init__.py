"""Judgments in any of their forms, read into a Judgment. The content decides the form."""

import json
import re

from lawlogic.decoding import decode_text, parse_xml_text, too_deep
from lawlogic.errors import InputError
from lawlogic.judgments.judgment import Judgment
from lawlogic.judgments.readers.akoma_ntoso import read_akoma_ntoso
from lawlogic.judgments.readers.html import read_html
from lawlogic.judgments.readers.records import read_record
from lawlogic.judgments.readers.text import read_text

__all__ = ["read_judgment", "read_record", "read_string"]

_HTML = re.compile(r"<(?:!doctype html|html|head|body|div|p|h1)[\s>]", re.IGNORECASE)


def read_judgment(data: bytes) -> Judgment:
    """The judgment in a file's bytes. Bad input raises InputError."""
    return read_string(decode_text(data))


def read_string(text: str) -> Judgment:
    """The judgment in Akoma Ntoso, HTML, a JSON record or plain text."""
    text = text.lstrip("\ufeff \t\r\n")
    if text.startswith("<"):
        start = text[:4096]
        if _HTML.search(start) and "akomaNtoso" not in start:
            return read_html(text)
        return read_akoma_ntoso(parse_xml_text(text))
    if re.match(r'\{\s*["}]|\[\s*\{', text):
        return read_record(parse_json(text))
    return read_text(text)


def parse_json(text: str) -> object:
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        if "Extra data" in str(error):
            message = "The file holds several records. Name it .jsonl and use `lawlogic summarise`."
            raise InputError("malformed", message) from None
        raise InputError("malformed", f"The JSON is cut short or malformed: {error}") from None
