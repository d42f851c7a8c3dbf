"""Paragraphs in a terminal: a line for each part, then each rule as who, when, what, except."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from lawlogic.statutes.display import cards
from lawlogic.statutes.display.folding import Folded
from lawlogic.statutes.display.marking import is_unsure, percent, structures_of_parts
from lawlogic.statutes.findings import UNSURE_BELOW
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.syntax.rows import rows_of
from pipeline.messages import printable

_COLOURS = {
    "A": "yellow",
    "C": "bright_blue",
    **dict.fromkeys(["T1", "T2", "T3"], "green"),
    **dict.fromkeys(["EL", "ER"], "magenta"),
    "Ob": "cyan",
    **dict.fromkeys(["RepO", "RepR"], "red"),
}
# A line may break anywhere but inside a Latin word, after an opening mark or before a closing one.
_UNBREAKABLE = re.compile("[（「]{0,2}(?:[!-~]{1,20}|.)[、。）」 ]{0,3}")
_NARROWEST_TEXT = 16
_WIDEST_MARGIN = 24

# A line is a margin, and a text that wraps beside it.
Line = tuple[Text, Text]


def print_paragraphs(
    law: Law,
    paragraphs: Iterable[Paragraph],
    notes: Callable[[Paragraph], Iterable[Sequence[Line]]] = lambda _: (),
    fold: bool = False,
) -> None:
    """Print some of a law's paragraphs, each with its blocks of notes.

    Into a pipe, lines are neither coloured nor wrapped.
    """
    console = Console(color_system=None if os.environ.get("NO_COLOR") else "auto")
    width = console.width if console.is_terminal else None
    by_paragraph = cards.cards_by_paragraph(law)
    captions = _captions(law)

    def print_block(lines: Sequence[Line]) -> None:
        margin = min(max(left.cell_len for left, _ in lines), _WIDEST_MARGIN)
        wrapped = (piece for line in lines for piece in _wrap(line, margin, width))
        console.print(Text("\n").join(wrapped), soft_wrap=True)

    if law.title:
        title = Text(printable(law.title), "bold")
        console.print(Text.assemble(title, printable(f"  {law.law_number or ''}".rstrip()), "\n"))
    if exemptions := cards.law_wide_lines(law):
        print_block([(Text(), Text("The whole law", "bold"))])
        print_block(list(_card_lines(exemptions)))
        console.print()
    for paragraph in paragraphs:
        folded = Folded(paragraph) if fold else None
        if heading := paragraph.citation + captions.get(paragraph.paragraph_id, ""):
            console.print(Text(printable(heading), "bold"), soft_wrap=True)
        if paragraph.sentences:
            print_block(list(_text_lines(folded.paragraph if folded else paragraph)))
        if folded and folded.notes:
            console.print()
            for mark, note in folded.notes:
                indent = "  " * (1 + mark.count("."))
                print_block([(Text(f"{indent}{mark}  ", "dim"), Text(printable(note)))])
        if paragraph.failure:
            console.print(Text(f"  Not analysed: {printable(paragraph.failure.message)}", "red"))
        for card in by_paragraph.get(paragraph.paragraph_id, ()):
            if folded and card.rule.nested:  # Its words are a note's.
                continue
            console.print()
            print_block([(Text("  "), _card_heading(paragraph, card))])
            print_block(list(_card_lines(card.lines, folded.fold if folded else str)))
        for block in filter(None, notes(paragraph)):
            console.print()
            print_block(block)
        console.print()


def labelled(label: str, text: str, remark: str = "", indent: int = 4) -> Line:
    words = Text(printable(text))
    words.append(printable(f"  [{remark}]" if text else remark) if remark else "", "dim")
    return Text(f"{' ' * indent}{label}".ljust(16), "dim" if indent > 2 else "bold"), words


def _captions(law: Law) -> dict[str, str]:
    """Each provision's own caption, or else its article's."""
    articles = {each.provision_id: each for each in law.provisions if each.level == "article"}
    captions = {}
    for provision in law.provisions:
        article = articles.get(provision.parent_id or "")
        if caption := provision.caption or (article and article.caption):
            captions[provision.provision_id] = caption if caption[0] in "（(" else f"（{caption}）"
    return captions


def _text_lines(paragraph: Paragraph) -> Iterator[Line]:
    structures = structures_of_parts(paragraph)
    parts: list[list[int]] = [[] for _ in paragraph.sentences]
    for index, part in enumerate(paragraph.parts):
        parts[part.sentence].append(index)
    for row in rows_of(paragraph):
        number = "  " * max(row.depth, 1) + printable(f"{row.number} " if row.number else "")
        for sentence in (index for column in row.columns for index in column):
            for label, text in _sentence_lines(paragraph, sentence, parts[sentence], structures):
                yield Text.assemble(number, label, "  " if label else ""), text
                number = " " * cell_len(number)


def _sentence_lines(
    paragraph: Paragraph, sentence: int, parts: list[int], structures: list[list[int]]
) -> Iterator[Line]:
    text = Text(printable(paragraph.sentences[sentence].text))
    for index in parts:
        part = paragraph.parts[index]
        text.stylize(_COLOURS[part.type], part.start, part.end)
        if part.layer > 1:
            text.stylize("underline", part.start, part.end)
    done = 0
    for index in parts:
        part = paragraph.parts[index]
        if part.start > done:
            yield Text(), text[done : part.start]
        done = max(done, part.end)
        indent = "  " * (part.layer - 1)
        doubt = "?" if is_unsure(paragraph, structures[index]) else ""
        label = Text.assemble(indent, (part.type + doubt, f"bold {_COLOURS[part.type]}"))
        label.append(f":{_numbers(structures[index])}", "dim")
        yield label, Text.assemble(indent, text[part.start : part.end])
    if done < len(text):
        yield Text(), text[done:]


def _card_heading(paragraph: Paragraph, card: cards.Card) -> Text:
    rule = card.rule
    ids = set(rule.structure_ids)
    indexes = [i for i in range(len(paragraph.structures)) if paragraph.structure_id(i) in ids]
    doubt = ", unsure" if rule.confidence < UNSURE_BELOW else ""
    noun = "structure" if len(indexes) == 1 else "structures"
    note = f"  {noun} {_numbers(indexes)}, confidence {percent(rule.confidence)}{doubt}"
    return Text.assemble((printable(rule.modality), "bold"), (note, "dim"))


def _card_lines(lines: Iterable[cards.Line], fold: Callable[[str], str] = str) -> Iterator[Line]:
    for line in lines:
        label = f"  {line.label}" if line.label in ("or", "for") else line.label
        texts = [Text(printable(fold(text))) for text in line.words.split("\n")]
        if citations := " ".join(each.citation for each in line.cited).strip():
            texts[-1].append(printable(f"  [{citations}]" if line.words else citations), "dim")
        for text in filter(None, texts):
            yield Text(f"    {label:<8}  ", "dim"), text
            label = ""


def _numbers(indexes: Sequence[int]) -> str:
    """Ascending indexes, counted from 1 and written as in the labelling guide: 1,2 or 1-4."""
    pieces = []
    for _, pairs in groupby(enumerate(indexes), key=lambda pair: pair[1] - pair[0]):
        run = [str(index + 1) for _, index in pairs]
        pieces += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return ",".join(pieces)


def _wrap(line: Line, margin: int, width: int | None) -> Iterator[Text]:
    """Rich's own wrapping breaks at spaces alone, which Japanese does not have."""
    left, text = line
    margin = max(margin, left.cell_len)
    indent = len(text) - len(text.plain.lstrip(" "))
    breaks = []
    if width is not None:
        room, used = max(width - margin - indent, _NARROWEST_TEXT), 0
        for unit in _UNBREAKABLE.finditer(text.plain, indent):
            cells = cell_len(unit[0])
            if used and used + cells > room:
                breaks.append(unit.start())
                used = 0
            used += cells
    first, *rest = text.divide(breaks)
    yield Text.assemble(left, " " * (margin - left.cell_len), first)
    yield from (Text.assemble(" " * (margin + indent), piece) for piece in rest)
