"""A judgment's whole text, from a file or from a record's field, in whichever form it has."""

import re
from dataclasses import replace

from lawlogic.decoding import parse_xml_text, replace_surrogates
from lawlogic.judgments.judgment import Judgment
from lawlogic.judgments.readers.akoma_ntoso import read_akoma_ntoso
from lawlogic.judgments.readers.html import read_html
from lawlogic.judgments.readers.text import read_text

_MARKUP = re.compile(r"\s*<[A-Za-z?!]")
_HTML = re.compile(r"<(?:!doctype html|html|head|body|div|p|h1)[\s>]", re.IGNORECASE)


def read_whole_text(text: str, citation: str | None = None, title: str | None = None) -> Judgment:
    """Akoma Ntoso, HTML or plain text. A citation or title that is given goes before its own."""
    text = replace_surrogates(text).lstrip("\ufeff")
    if not _MARKUP.match(text):
        return read_text(text, citation, title)
    start = text[:4096]
    is_page = _HTML.search(start) and "akomaNtoso" not in start
    judgment = read_html(text) if is_page else read_akoma_ntoso(parse_xml_text(text))
    return replace(judgment, citation=citation or judgment.citation, title=title or judgment.title)
