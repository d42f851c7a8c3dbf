"""Statutes in any of their forms, read into a Law. The content decides the form, not the name."""

import re
from dataclasses import replace

from lawlogic.decoding import JAPANESE_ENCODINGS, as_text, parse_html_text, parse_xml_text
from lawlogic.errors import InputError
from lawlogic.statutes.law import Law
from lawlogic.statutes.readers.api import parse_date, read_json, read_xml
from lawlogic.statutes.readers.language import check_japanese
from lawlogic.statutes.readers.text import read_text
from lawlogic.statutes.readers.text.markup import without_front_matter
from lawlogic.statutes.readers.web_page import read_page
from lawlogic.statutes.syntax.lexicon import LAW_ID

__all__ = ["read_law", "read_text"]

_MARKUP = re.compile(r"\s*<[A-Za-z?!]")
_PROLOGUE = re.compile(r"\s*(?:<\?[^>]*>\s*|<!--.*?-->\s*){0,1000}", re.DOTALL)
_HTML = re.compile(
    r"(?i:<!doctype\s+html|<(?:html|head|body|meta)\b)"
    r"|<(?:title|div|p|pre|main|section|article|table|center|script|h[1-6]|DIV|P)\b"
)
# A text may happen to begin with a tag: <b>凧揚げ条例</b>. Without any layout it is no page.
_INLINE_TAG = re.compile(r"\s*<(?:script|img|svg|iframe|span|font|strong|em|[abiu])[\s/>]")
_LAYOUT_TAG = re.compile(r"</?(?:html|body|div|p|br|pre|table|li)\b", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[\[\]{"]|[0-9]+\s*,|$))')
_CODE_FENCE = re.compile(r"\s*```\w*\n(.*)\n```\s*", re.DOTALL)
# Read as plain text, these would give rows of markup.
_BURIED = re.compile('<MainProvision|<ParagraphSentence>|</(?:html|HTML)>|"tag": ?"Sentence"')
# As e-Gov names its files: 509AC0000000012_20280401_510AC0000000003.xml
_LAW_ID_IN_NAME = re.compile(rf"(?<![0-9A-Za-z])({LAW_ID})(?:_([0-9]{{8}}))?(?![0-9A-Za-z])")


def read_law(source: str | bytes, name: str = "") -> Law:
    """The law in a file's bytes or text. Its path `name` may give `law_id` and `in_force_from`."""
    text = without_front_matter(as_text(source, JAPANESE_ENCODINGS))
    if fenced := _CODE_FENCE.fullmatch(text):
        text = fenced[1]
    body = _PROLOGUE.sub("", text, count=1)
    if _INLINE_TAG.match(text) and not _LAYOUT_TAG.search(text):
        law = read_text(text)
    elif _HTML.match(body):
        law = read_page(parse_html_text(text))
    elif _MARKUP.match(body if text.lstrip().startswith("<!--") else text):
        law = _if_japanese(read_xml(parse_xml_text(text)))
    elif _JSON.match(text):
        law = _if_japanese(read_json(text))
    elif buried := _BURIED.search(text):
        raise InputError(
            "malformed", f"The file holds {buried[0]}, but other text comes first. Remove that."
        )
    else:
        law = read_text(text)
    return _with_name(law, name)


def _if_japanese(law: Law) -> Law:
    check_japanese(each.text for paragraph in law.paragraphs for each in paragraph.sentences)
    return law


def _with_name(law: Law, name: str) -> Law:
    # The file's own name goes first, then its folder's: 509AC0000000012/current.xml
    for part in reversed(re.split(r"[/\\]", name)[-2:]):
        match = _LAW_ID_IN_NAME.search(part)
        if match and law.law_id in (None, match[1]):
            day = law.in_force_from or parse_date(match[2])
            law = replace(law, law_id=match[1], in_force_from=day)
    return law
