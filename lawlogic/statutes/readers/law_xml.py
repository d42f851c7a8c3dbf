"""e-Gov's law XML (schema v3): a whole Law, or any fragment of one."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml.etree import _Element as Element

from lawlogic.statutes.law import Law
from lawlogic.statutes.readers.outline import Node, Wording, build_law, item_depth
from lawlogic.statutes.readers.scripts import in_script

_ITEMS = ["Item", *(f"Subitem{depth}" for depth in range(1, 11))]
_NUMBERED = [
    "Part",
    "Chapter",
    "Section",
    "Subsection",
    "Division",
    "Article",
    "Paragraph",
    *_ITEMS,
]
_APPENDICES = ["Appdx", "AppdxTable", "AppdxNote", "AppdxStyle", "AppdxFig", "AppdxFormat"]
_APPENDICES += ["SupplProvisionAppdx", "SupplProvisionAppdxTable", "SupplProvisionAppdxStyle"]
_TABLES = ["Table", "TableStruct", "FigStruct", "StyleStruct", "NoteStruct", "FormatStruct"]

_LEVELS = {tag: tag.lower() for tag in _NUMBERED} | {"SupplProvision": "supplement"}
# Inside these, articles and items are only text: they are not provisions of this law.
_FLAT_LEVELS = (
    dict.fromkeys(_APPENDICES, "appendix")
    | dict.fromkeys(_TABLES, "table")
    | {"NewProvision": "quotation", "Preamble": "preamble", "SupplNote": "note"}
)
_TITLES = {f"{tag}Title" for tag in _NUMBERED + _APPENDICES + _TABLES}
_TITLES |= {"ParagraphNum", "SupplProvisionLabel", "ArithFormulaNum"}
_CAPTIONS = {"ArticleCaption", "ParagraphCaption", "RelatedArticleNum"}
_WORDING = ("Sentence", "TableHeaderColumn", "SupplNote")
_LINES = {"Sentence", "List", "Column", "TableRow", "TableColumn", "Paragraph", *_ITEMS}
_NOT_PROVISIONS = {"TOC", "LawNum", "LawTitle", "EnactStatement", "ClassTitle"}
ROOT_TAGS = frozenset({"Law", "LawBody", "MainProvision", *_LEVELS, *_FLAT_LEVELS}) - {"SupplNote"}

_LAYOUT = re.compile(r"(?<![ \t])[ \t]*\n[ \t\n]*")  # a pretty-printer's space between elements

_WIDEST_TABLE = 200  # merged cells further right are not followed

Content = list[Node | Wording]


def read_law_element(root: Element) -> Law:
    """The law under an element whose tag is one of ROOT_TAGS."""
    content: Content = []
    indexes = {element: index for index, element in enumerate(root.iter("Paragraph"))}
    _read(root, Node("", content=content), indexes)
    title = root.find("LawBody/LawTitle" if root.tag == "Law" else "LawTitle")
    number = root.find("LawNum")
    abbreviations = "" if title is None else title.get("Abbrev", "")
    return replace(
        build_law(_within_paragraphs(content)),
        title=None if title is None else _text(title).strip() or None,
        abbreviations=tuple(filter(None, abbreviations.split(","))),
        law_number=None if number is None else _text(number).strip() or None,
        law_type=root.get("LawType"),
    )


def _read(element: Element, owner: Node, indexes: dict[Element, int], column: int = 0) -> None:
    """Add what the element holds to `owner`, the nearest provision around it."""
    tag = element.tag
    if tag == "Sentence":
        if wording := _wording(element, column):
            owner.content.append(wording)
        # A formula's sentences stay in this one. They were once a quotation, which had a number.
        if len(element) and any(_text(e).strip() for e in element.iterdescendants(*_WORDING)):
            quoted: Content = [wording for child in element for wording in _all_wording(child)]
            owner.content.append(Node("quotation", content=quoted, vacant=not quoted))
    elif tag in _TITLES:
        owner.title = _text(element).strip()
    elif tag in _CAPTIONS:
        owner.caption = _text(element).strip() or None
    elif tag in _LEVELS:
        owner.content.append(_provision(element, owner, indexes))
    elif tag in _FLAT_LEVELS:
        node = _flat_provision(element)
        if node.content or node.level == "appendix":
            owner.content.append(node)
    elif tag not in _NOT_PROVISIONS:
        if element.text and not element.text.isspace():  # wording that lacks its Sentence
            owner.content.append(Wording(_text(element).strip(), column))
        columns = 0
        for child in element:
            if child.tag == "Column":
                columns += 1
            _read(child, owner, indexes, columns or column)


def _provision(element: Element, owner: Node, indexes: dict[Element, int]) -> Node:
    level = _LEVELS[element.tag]
    node = Node(level, element.get("Num", ""))
    if level == "paragraph":
        node.xml_index = indexes[element]
    elif level == "supplement":
        node.amending_law = element.get("AmendLawNum") or None
    if not node.num and level != "supplement":
        node.num = _next_num(owner)
    for child in element:
        _read(child, node, indexes)
    if level != "paragraph" and not item_depth(level):
        node.content = list(_within_paragraphs(node.content))
    return node


def _next_num(owner: Node) -> str:
    """For a provision without Num, which the schema forbids: one more than the one before."""
    before = owner.content[-1] if owner.content else None
    follows = isinstance(before, Node) and re.fullmatch("[0-9]{1,9}", before.num)
    return str(int(follows[0]) + 1) if follows else "1"


def _within_paragraphs(content: Content) -> list[Node]:
    """The content, with a paragraph around any sentences or items that stand outside one."""
    nodes: list[Node] = []
    stray: Node | None = None
    for entry in content:
        if isinstance(entry, Node) and not item_depth(entry.level):
            nodes.append(entry)
            stray = None
            continue
        if stray is None:
            stray = Node("paragraph", "1")
            nodes.append(stray)
        stray.content.append(entry)
    return nodes


def _flat_provision(element: Element) -> Node:
    node = Node(_FLAT_LEVELS[element.tag], content=list(_all_wording(element)))
    for child in element:
        if child.tag in _TITLES:
            node.title = _text(child).strip()
        elif child.tag in _CAPTIONS:
            node.caption = _text(child).strip() or None
    return node


def _all_wording(element: Element) -> list[Wording]:
    """Every sentence under the element. Each keeps its cell's column and its item's number."""
    columns: dict[Element, int] = {}
    for table in element.iter("Table"):
        for cell, column in _cells(table):
            columns.update(dict.fromkeys(cell.iter(*_WORDING), column))
    items: dict[Element, tuple[int, str]] = {}
    for item in element.iter(*_ITEMS):
        title = item.find(f"{item.tag}Title")
        place = item_depth(_LEVELS[item.tag]), "" if title is None else _text(title).strip()
        items.update(dict.fromkeys(item.iterfind(f"{item.tag}Sentence//Sentence"), place))
    in_formulas = {
        sentence
        for formula in element.iter("ArithFormula")
        if next(formula.iterancestors(*_WORDING), None) is not None
        for sentence in formula.iter(*_WORDING)
    }
    return [
        wording
        for sentence in element.iter(*_WORDING)
        if sentence not in in_formulas
        and (wording := _wording(sentence, columns.get(sentence, 0), items.get(sentence)))
    ]


def _wording(sentence: Element, column: int, item: tuple[int, str] | None = None) -> Wording | None:
    text = _text(sentence)
    if not text or text.isspace():
        return None
    flat = _text(sentence, flat=True) if len(sentence) else text
    return Wording(text, column, item, None if flat == text else flat)


def _cells(table: Element) -> Iterator[tuple[Element, int]]:
    """A table's cells with their columns, counting those that a merged cell covers."""
    covered_until: dict[int, int] = {}  # the first row in which a column is free again
    for row_index, row in enumerate(table):
        column = 1
        for cell in row:
            while covered_until.get(column, 0) > row_index:
                column += 1
            yield cell, column
            rows, width = (_span(cell.get(name)) for name in ("rowspan", "colspan"))
            if rows > 1:
                covered = range(column, min(column + width, _WIDEST_TABLE))
                covered_until.update(dict.fromkeys(covered, row_index + rows))
            column += width


def _span(value: str | None) -> int:
    return int(value) if value and re.fullmatch("[1-9][0-9]{0,2}", value) else 1


def _text(element: Element, flat: bool = False, in_formula: bool = False) -> str:
    """The element's wording, without ruby readings or any sentences quoted inside it.

    If `flat`, scripts are on the line and the sentences of a formula are left out.
    """
    text = element.text or ""
    if len(element):
        for child in element:
            if child.tag != "Rt" and (in_formula or child.tag not in _WORDING):
                inner = _text(child, flat, in_formula or (child.tag == "ArithFormula" and not flat))
                if child.tag in ("Sup", "Sub") and not flat:
                    inner = in_script(child.tag, inner)
                if inner.strip(" \t"):
                    is_next_line = in_formula and child.tag in _LINES and text.strip()
                    text += "　" + inner if is_next_line else inner
            text += child.tail or ""
    return _LAYOUT.sub("", text) if "\n" in text else text
