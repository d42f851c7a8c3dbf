"""Labels in the labelling guide's bracket notation, for people to read and correct.

    @ law_id=example paragraph_index=3
    [T2:1 使用料は、][C:1 次の各号の区分に応じ、[Ob:2 当該各号に定める額]とする。]
    一 [A:2 会議室] | [C:2 千円]

A sentence takes a line, and a blank line or an `@` line starts a paragraph. A sub-item, and an
item's later sentence, is indented two spaces more than the item.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from urllib.parse import quote, unquote

from lawlogic.statutes.labels.label import FORMAT_VERSION, Fault, Label, Mark, version_faults
from lawlogic.statutes.labels.markup import (
    HEADING,
    TEXT_CHANGED,
    Piece,
    heading_of,
    parse_ids,
    sentence_pieces,
    structures_by_id,
)
from lawlogic.statutes.law import Paragraph, Sentence, text_hash
from lawlogic.statutes.syntax.rows import rows_of

HEADER = f"@ format_version={FORMAT_VERSION}"
_NO_NUMBER = "-"
_KEYS = ("format_version", *HEADING)
_ESCAPED = {"\n": "n", "\r": "r"}
_UNESCAPED = {"n": "\n", "r": "\r"}
# An item's number and the space after it, as in `一 [A:1 …`, but not `ただし、 [A:1 …`
_NUMBER = re.compile(r"((?:\\.|[^\s\\\[\]|［])+)(?<![^\\][、。，])\s+(?=\S)")
_FIRST_ID = re.compile(r"\[\w+[:：] *[1１](?!\d)")
# ASCII spaces beside a part's brackets are only layout.
_TOKEN = re.compile(
    r" *\[(?P<type>\w+)[:：] *(?P<ids>(?:[,，] +(?=\d)|[^\s\[\]])*)\s? *|(?P<close> *\] *)"
    r"|(?P<bar>\s*\|\s*)|\\.|(?P<padding>\s+$)|(?P<stray>[\[\\]|［\w+[:：]\d)|."
)


def to_brackets(paragraph: Paragraph) -> str:
    """A paragraph's sentences, parts and structures in bracket notation."""
    return "\n".join(label_lines(Label.of(paragraph)))


def write(labels: Iterable[Label]) -> str:
    return "\n\n".join([HEADER, *map(write_paragraph, labels)]) + "\n"


def write_paragraph(label: Label, comment: str = "") -> str:
    heading = [f"{key}={_quoted(value)}" for key, value in heading_of(label).items()]
    comments = [f"# {line}" for line in comment.splitlines()]
    return "\n".join([" ".join(["@", *heading]), *comments, *label_lines(label)])


def parse(text: str) -> Iterator[Label | Fault]:
    for block in _blocks(text):
        draft = _Draft(block[0][0])
        faults = []
        for number, line in block:
            try:
                draft.add(line, number)
            except ValueError as error:
                faults.append(Fault(number, str(error)))
        if wrong := list(version_faults(draft.heading.get("format_version", 1), draft.line)):
            yield from wrong
            return
        if faults:
            yield from faults
        elif draft.sentences:
            yield draft.finish()
        elif set(draft.heading) - {"format_version"}:
            yield Fault(draft.line, "no sentence follows this @ line")


def label_lines(label: Label) -> list[str]:
    """A line for each sentence, but one for the sentences that meet at a column's edge."""
    lines: list[str] = []
    cells = list(map(_cell, sentence_pieces(label)))
    for _, _, depth, number, columns in rows_of(Paragraph("", "", label.sentences)):
        title = re.sub("[、。，]$", r"\\\g<0>", _escape(number, spaces=True)) or _NO_NUMBER
        lines.append("  " * (depth - 1) + title + " " if depth else "")
        column = min(label.sentences[columns[0][0]].column, 1)
        for first, *later in columns:
            for _ in range(column, label.sentences[first].column):
                lines[-1] = _with_bar(lines[-1]) + " "
            lines[-1] += cells[first]
            lines += ("  " * depth + cells[index] for index in later)
            column = label.sentences[first].column
        if column == 1:
            lines[-1] = _with_bar(lines[-1])  # or nothing would show that it is a column
    return lines


def _with_bar(line: str) -> str:
    """After a bare word a space would make that word read as an item's number."""
    return line + (" |" if _NUMBER.match(line.lstrip() + "x") or line.endswith("]") else "|")


def _cell(pieces: Sequence[Piece]) -> str:
    cell, depth = "", 0
    for piece in pieces:
        if piece is None:
            cell, depth = cell + "]", depth - 1
        elif isinstance(piece, str):
            cell += _escape(piece, spaces=not depth)
        else:
            cell, depth = cell + f"[{piece[0].type}:{_ranges(piece[1])} ", depth + 1
    return cell


def _ranges(ids: Sequence[int]) -> str:
    runs = [[id_ for _, id_ in run] for _, run in groupby(enumerate(ids), lambda p: p[1] - p[0])]
    return ",".join(f"{r[0]}-{r[-1]}" if len(r) > 2 else ",".join(map(str, r)) for r in runs)


def _escape(text: str, spaces: bool) -> str:
    special = r"[\[\]|\\［\s]|^[#@-]" if spaces else r"[\[\]|\\［\n\r ]"
    return re.sub(special, lambda match: "\\" + _ESCAPED.get(match[0], match[0]), text)


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: _UNESCAPED.get(match[1], match[1]), text)


def _quoted(value: str) -> str:
    return re.sub(r"[\s%]", lambda match: quote(match[0]), value)


def _blocks(text: str) -> Iterator[list[tuple[int, str]]]:
    block: list[tuple[int, str]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if block and (not line.strip() or line.lstrip().startswith("@") or _restarts(block, line)):
            yield block
            block = []
        if line.strip() and not line.lstrip().startswith("#"):
            block.append((number, line))
    if block:
        yield block


def _restarts(block: list[tuple[int, str]], line: str) -> bool:
    """Whether a sentence counts its ids from 1 again, as in a file of one paragraph a line."""
    first, body = block[0][1], line.lstrip()
    return bool(
        not first.lstrip().startswith("@")
        and len(line) - len(body) == len(first) - len(first.lstrip())
        and _FIRST_ID.search(first)
        and _FIRST_ID.search(body)
        and not (body.startswith("#") or _NUMBER.match(body))
    )


@dataclass
class _Draft:
    """A paragraph, as far as its lines have been read."""

    line: int
    heading: dict[str, str] = field(default_factory=dict)
    sentences: list[Sentence] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    ids: list[list[int]] = field(default_factory=list)
    margin: int | None = None  # the first line's indent: the guide's examples are all indented
    item: Sentence = field(default_factory=lambda: Sentence(""))  # where the next sentence goes
    item_start: int = 0

    def add(self, line: str, number: int) -> None:
        body = line.lstrip()
        if body.startswith("@"):
            self._add_heading(body[1:])
            return
        indent = len(line[: -len(body)].replace("\t", "  ").replace("　", "  "))
        if self.margin is None:
            self.margin = indent if not _NUMBER.match(body) else 0
        level = max(indent - self.margin + 1, 0) // 2
        if title := _NUMBER.match(body):
            name = "" if title[1] == _NO_NUMBER else _unescape(title[1])
            self.item, self.item_start = Sentence("", level + 1, name), len(self.sentences)
            body = body[title.end() :]
        elif level != self.item.depth:
            around = [s for s in self.sentences if s.depth == level]
            self.item = around[-1] if around else Sentence("", level)
            self.item_start = len(self.sentences)
        self._add_cells(body, number)

    def _add_heading(self, text: str) -> None:
        for setting in text.split():
            key, _, value = setting.partition("=")
            if key not in _KEYS or not value:
                raise ValueError(f"{setting!r} is not KEY=VALUE with a key of {', '.join(_KEYS)}")
            if key == "paragraph_index" and not value.isdecimal():
                raise ValueError(f"paragraph_index must be a whole number, not {value!r}")
            self.heading[key] = unquote(value)

    def _add_cells(self, body: str, number: int) -> None:
        text = ""
        opened: list[int] = []
        for token in _TOKEN.finditer(body):
            if token["type"]:
                self.ids.append(parse_ids(token["ids"]))
                opened.append(len(self.marks))
                self.marks.append(Mark(token["type"], len(self.sentences), len(text), 0, number))
            elif token["close"]:
                if not opened:
                    raise ValueError(f"the ] after {text[-10:]!r} closes no part")
                index = opened.pop()
                self.marks[index] = replace(self.marks[index], end=len(text))
            elif token["stray"]:
                near = body[token.start() :][:12]
                hint = ": its brackets must not be full-width" if near[0] == "［" else ""
                raise ValueError(f"{near!r} does not open a part as [TYPE:ids text] does{hint}")
            elif token["bar"] and opened:
                break
            elif token["bar"]:
                self._add_sentence(text)
                self._next_column()
                text = ""
            elif not token["padding"]:
                text += _unescape(token[0])
        if opened:
            mark = self.marks[opened[-1]]
            raise ValueError(f"the {mark.type} at {text[mark.start :][:10]!r} has no closing ]")
        self._add_sentence(text)

    def _add_sentence(self, text: str) -> None:
        if text:
            self.sentences.append(replace(self.item, text=text))

    def _next_column(self) -> None:
        if not self.item.column:
            first = self.sentences[self.item_start :]
            self.sentences[self.item_start :] = [replace(s, column=1) for s in first]
        self.item = replace(self.item, column=max(self.item.column, 1) + 1)

    def finish(self) -> Label | Fault:
        sha256 = text_hash(sentence.text for sentence in self.sentences)
        if self.heading.get("sha256", sha256) != sha256:
            return Fault(self.line, TEXT_CHANGED)
        index = self.heading.get("paragraph_index")
        return Label(
            sha256,
            tuple(self.sentences),
            tuple(self.marks),
            structures_by_id(self.ids),
            self.heading.get("law_id"),
            int(index) if index else None,
            self.heading.get("citation", ""),
            line=self.line,
        )
