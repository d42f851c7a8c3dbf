"""Labels in the XML of Bach et al. (2011), Figure 7.

The figure shows one sentence. Here a `Paragraph` element holds a paragraph's sentences; without
one, a paragraph starts wherever `sentID` starts again.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from lxml import etree

from lawlogic.decoding import parse_xml_text
from lawlogic.errors import InputError, LawlogicError
from lawlogic.statutes.labels.jsonl import unit_depth, unit_name
from lawlogic.statutes.labels.label import FORMAT_VERSION, Fault, Label, Mark, version_faults
from lawlogic.statutes.labels.markup import (
    TEXT_CHANGED,
    heading_of,
    parse_ids,
    sentence_pieces,
    structures_by_id,
)
from lawlogic.statutes.law import Sentence, text_hash

Element: TypeAlias = etree._Element

_PROLOGUE = re.compile(r"<\?xml[^>]*>|<!DOCTYPE[^>\[]*>")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
# The figure indents its text and breaks it across lines.
_LAYOUT = re.compile(r"^[ \t]+|[ \t]+$|[ \t]*\n[ \t\n]*")
_ITEM = re.compile(r"Item|Subitem\d+")


def parse(text: str) -> Iterator[Label | Fault]:
    # A root is added, so that a file may be a bare run of Sentence or Paragraph elements.
    body = _PROLOGUE.sub(lambda match: "\n" * match[0].count("\n"), text)
    try:
        root = parse_xml_text(f"<_>{body}</_>")
    except InputError as error:
        line = re.search(r", line (\d+)", error.message)
        yield Fault(int(line[1]) if line else text.rstrip().count("\n") + 1, error.message)
        return
    for element in root.iter():
        element.tag = etree.QName(element).localname
    for top in root:
        if faults := list(version_faults(top.get("format_version", 1), top.sourceline)):
            yield from faults
            return
    for part in root.xpath("//Part[@formula-id][not(ancestor::Sentence)]"):
        yield Fault(part.sourceline, "a Part must lie inside a Sentence")
    for holder, sentences in _paragraphs(root):
        try:
            yield _label(holder, sentences)
        except _Wrong as wrong:
            yield Fault(*wrong.args)


def write(labels: Iterable[Label]) -> str:
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<Labels format_version="{FORMAT_VERSION}">',
    ]
    for label in labels:
        try:
            lines.append(etree.tostring(_element(label), encoding="unicode"))
        except ValueError:
            raise LawlogicError(
                f"{label.file}:{label.line}: the text holds a control character, which XML cannot"
            ) from None
    return "\n".join([*lines, "</Labels>\n"])


class _Wrong(Exception):
    """The line and the message of a fault."""


def _paragraphs(root: Element) -> list[tuple[Element, list[Element]]]:
    paragraphs: list[tuple[Element, list[Element]]] = []
    for sentence in root.iter("Sentence"):
        paragraph = next(sentence.iterancestors("Paragraph"), None)
        holder = root if paragraph is None else paragraph
        if (
            not paragraphs
            or paragraphs[-1][0] is not holder
            or (holder is root and sentence.get("sentID") == paragraphs[-1][1][0].get("sentID"))
        ):
            paragraphs.append((holder, []))
        paragraphs[-1][1].append(sentence)
    return paragraphs


def _label(holder: Element, elements: list[Element]) -> Label:
    marks: list[Mark] = []
    ids: list[list[int]] = []
    sentences: list[Sentence] = []

    def read(element: Element, text: str, exact: bool) -> str:
        text += _text(element.text, exact)
        for child in element:
            if child.tag != "Part":
                raise _Wrong(child.sourceline, f"a Sentence holds text and Part, not {child.tag}")
            index = len(marks)
            type_, part_ids = _part_attributes(child)
            marks.append(Mark(type_, len(sentences), len(text), 0, child.sourceline))
            ids.append(part_ids)
            text = read(child, text, exact)
            marks[index] = replace(marks[index], end=len(text))
            text += _text(child.tail, exact)
        return text

    for element in elements:
        text = read(element, "", element.get(_SPACE) == "preserve")
        column = _whole_number(element, "column") or 0
        sentences.append(Sentence(text, _depth(element), element.get("number", ""), column))
    sha256 = text_hash(sentence.text for sentence in sentences)
    if holder.get("sha256", sha256) != sha256:
        raise _Wrong(holder.sourceline, TEXT_CHANGED)
    return Label(
        sha256,
        tuple(sentences),
        tuple(marks),
        structures_by_id(ids),
        holder.get("law_id"),
        _whole_number(holder, "paragraph_index"),
        holder.get("citation", ""),
        line=elements[0].sourceline,
    )


def _text(text: str | None, exact: bool) -> str:
    return text or "" if exact else _LAYOUT.sub("", text or "")


def _part_attributes(part: Element) -> tuple[str, list[int]]:
    for name in ("type", "formula-id"):
        if not part.get(name):
            raise _Wrong(part.sourceline, f"a Part needs the attribute {name}")
    try:
        return part.get("type").strip(), parse_ids(part.get("formula-id"))
    except ValueError as error:
        raise _Wrong(part.sourceline, str(error)) from None


def _depth(sentence: Element) -> int:
    items = [outer.tag for outer in sentence.iterancestors() if _ITEM.fullmatch(outer.tag)]
    try:
        return unit_depth(sentence.get("unit") or (items[0] if items else "Paragraph"))
    except ValueError as error:
        raise _Wrong(sentence.sourceline, str(error)) from None


def _whole_number(element: Element, name: str) -> int | None:
    value = element.get(name)
    if value is not None and not value.isdecimal():
        raise _Wrong(element.sourceline, f"{name} must be a whole number, not {value!r}")
    return None if value is None else int(value)


def _element(label: Label) -> Element:
    paragraph = etree.Element("Paragraph", heading_of(label))
    paragraph.text = "\n"
    for at, pieces in enumerate(sentence_pieces(label)):
        sentence = label.sentences[at]
        attributes = {
            "sentID": at + 1,
            "unit": sentence.depth and unit_name(sentence.depth),
            "number": sentence.number,
            "column": sentence.column,
            _SPACE: re.search("[ \t\n]", sentence.text) and "preserve",
        }
        node = etree.SubElement(
            paragraph, "Sentence", {name: str(v) for name, v in attributes.items() if v}
        )
        node.tail = "\n"
        for piece in pieces:
            if piece is None:
                node = node.getparent()
            elif not isinstance(piece, str):
                part = {"type": piece[0].type, "formula-id": ",".join(map(str, piece[1]))}
                node = etree.SubElement(node, "Part", part)
            elif len(node):
                node[-1].tail = piece
            else:
                node.text = piece
    return paragraph
