"""Akoma Ntoso XML, as the National Archives' Find Case Law serves it."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from lxml import etree

from lawlogic.errors import InputError
from lawlogic.judgments.judgment import Judgment
from lawlogic.judgments.names import judge_name
from lawlogic.judgments.readers import assembly, pages, speeches
from lawlogic.judgments.readers.blocks import Block, ends_sentence, tidy

_PARAGRAPH_NUMBER = re.compile(r"\[?(\d+(?:\.\d+)*[A-Z]?)[.\]]?")
_LEFT_OUT = {"authorialNote", "toc"}  # footnotes and tables of contents
_TEXT = {"p", "heading", "subheading", "crossHeading", "tr", "block"}
_CITED = {"case": "case", "legislation": "enactment"}
_SPACES = {"br", "marker", "eol", "td", "th", "p"}


def read_akoma_ntoso(root: etree._Element) -> Judgment:
    body = root.find(".//{*}judgmentBody")
    if body is None:
        document = root.find(".//{*}doc")
        if document is not None and document.get("name") == "pressSummary":
            raise assembly.press_summary_error()
        raise InputError(
            "not_a_judgment",
            f"The XML (<{_name(root)}>) is no Akoma Ntoso judgment: it has no <judgmentBody>.",
        )
    parts = [*root.iterfind(".//{*}coverPage"), *root.iterfind(".//{*}header")]
    head = [Block(text) for part in parts for p in part.iter("{*}p") if (text := _text(p))]
    blocks = list(pages.drop_contents(list(_with_numbers(_blocks(body, "text")))))
    return assembly.from_parts(*speeches.with_first_author(head, blocks), _known(root))


def _known(root: etree._Element) -> assembly.Known:
    citation = root.find(".//{*}proprietary/{*}cite")
    if citation is None:
        citation = root.find(".//{*}header//{*}neutralCitation")
    title, court = root.find(".//{*}FRBRWork/{*}FRBRname"), root.find(".//{*}TLCOrganization")
    day = root.find(".//{*}FRBRWork/{*}FRBRdate")
    date = None
    # Where the publisher found no date, it gives the hearing's or a dummy.
    if day is not None and day.get("name") in ("judgment", "decision"):
        with suppress(ValueError):
            date = datetime.date.fromisoformat(day.get("date", ""))
    judges = (judge_name(_text(judge)) for judge in root.iterfind(".//{*}header//{*}judge"))
    return assembly.Known(
        citation=None if citation is None else _text(citation),
        title=None if title is None else tidy(title.get("value", "")),
        date=date,
        court=None if court is None or court.get("eId") == "tna" else court.get("showAs"),
        judges=tuple(dict.fromkeys(filter(None, judges))),
    )


def _blocks(parent: etree._Element, kind: str, inner: bool = False) -> Iterator[Block]:
    """The blocks below an element. A <num> comes as a block of kind `number` or `label`."""
    for element in parent.iterchildren(etree.Element):
        name, style = _name(element), element.get("class", "").lower()
        if name in _LEFT_OUT:
            continue
        if name == "num":
            is_paragraph = _name(parent) == "paragraph" and kind == "text" and not inner
            number = _PARAGRAPH_NUMBER.fullmatch(_text(element)) if is_paragraph else None
            yield Block(number[1], "number") if number else Block(_text(element), "label")
        elif name in _TEXT and element.find("{*}embeddedStructure") is None:
            if text := _text(element):
                own_kind = kind if kind != "text" else _kind(name, style, text)
                yield Block(text, own_kind, marks=_marks(element))
        elif name in _TEXT:
            yield from _around_quotes(element, kind)
        else:
            is_numbered = _name(parent) == "paragraph" and parent.find("{*}num") is not None
            own_kind = "author" if style == "author" else kind
            yield from _blocks(element, own_kind, inner or is_numbered)


def _around_quotes(element: etree._Element, kind: str) -> Iterator[Block]:
    pieces = [element.text or ""]
    for child in element:
        if _name(child) == "embeddedStructure":
            if text := tidy("".join(pieces)):
                yield Block(text, kind, marks=_marks(element))
            yield from _blocks(child, "quote")
            pieces = []
        else:
            pieces.extend(_pieces(child))
        pieces.append(child.tail or "")
    if text := tidy("".join(pieces)):
        yield Block(text, kind, marks=_marks(element))


def _marks(element: etree._Element) -> tuple[tuple[str, tuple[str, str]], ...]:
    marks = []
    for ref in element.iter("{*}ref"):
        said = {etree.QName(name).localname: tidy(value) for name, value in ref.items()}
        if (kind := _CITED.get(said.get("type", ""))) and (text := _text(ref)):
            marks.append((text, (kind, said.get("canonical") or text)))
    return tuple(marks)


def _kind(name: str, style: str, text: str) -> str:
    if "quot" in style:
        return "quote"
    # Word's styles are used loosely, so a styled heading must also look like one.
    if "heading" in name.lower() or (
        "heading" in style and (len(text) < 200 or not ends_sentence(text))
    ):
        return "heading"
    return "text"


def _with_numbers(blocks: Iterator[Block]) -> Iterator[Block]:
    """Hand each <num> to the block after it. An item's or a heading's stays in the text."""
    number = None
    labels: list[str] = []
    for block in blocks:
        if block.kind == "number":
            number, labels = block.text, []
        elif block.kind == "label":
            labels.append(block.text)
        else:
            text = " ".join([*labels, block.text]).lstrip()
            if number and block.kind == "heading" and text.endswith(".") and " " in text:
                block = replace(block, kind="text")  # a paragraph typed in a heading's style
            yield replace(block, text=text, number=number)
            number, labels = None, []


def _text(element: etree._Element) -> str:
    return tidy("".join(_pieces(element)))


def _pieces(element: etree._Element) -> Iterator[str]:
    if _name(element) in _LEFT_OUT:
        return
    if _name(element) in _SPACES:
        yield " "
    yield element.text or ""
    for child in element:
        yield from _pieces(child)
        yield child.tail or ""


def _name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]
