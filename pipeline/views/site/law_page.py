"""What the template and the script of a law's page need to know of the law."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from lawlogic.statutes.display.cards import Card, Line, cards_by_paragraph
from lawlogic.statutes.display.marking import (
    PART_NAMES,
    UNSURE_BELOW,
    mark_up,
    parenthesis_marks,
    part_marks,
)
from lawlogic.statutes.law import Law, Paragraph, Provision
from lawlogic.statutes.syntax.rows import Row, rows_of
from pipeline.views.site.inline import InlineMarks


@dataclass(slots=True)
class Section:
    """A provision above the level of items, with its paragraph if it is one."""

    provision: Provision
    paragraph: Paragraph | None
    children: list["Section"] = field(default_factory=list)


def law_context(law: Law, pages: Mapping[str, str]) -> dict[str, Any]:
    cards = cards_by_paragraph(law)
    inline = InlineMarks(law, pages)
    return {
        "law": law,
        "sections": _outline(law),
        "rows_of": lambda paragraph: _marked_rows(paragraph, inline),
        "cards": cards,
        "titles": {provision.provision_id: provision.title for provision in law.provisions},
        "modalities": Counter(rule.modality for rule in law.rules).most_common(),
        "actors": Counter(rule.actor for rule in law.rules if rule.actor).most_common(),
        "part_names": PART_NAMES,
        "unsure_below": UNSURE_BELOW,
        "data": _script_data(law, cards),
    }


def _outline(law: Law) -> list[Section]:
    paragraphs = {paragraph.paragraph_id: paragraph for paragraph in law.paragraphs}
    top: list[Section] = []
    children: dict[str | None, list[Section]] = {None: top}
    for provision in law.provisions:
        siblings = children[provision.parent_id]
        if "item" in provision.level:  # Its paragraph prints it, and a table in it follows that.
            children[provision.provision_id] = siblings
        else:
            siblings.append(Section(provision, paragraphs.get(provision.provision_id)))
            children[provision.provision_id] = siblings[-1].children
    return top


def _marked_rows(
    paragraph: Paragraph, inline: InlineMarks
) -> Iterator[tuple[Row, str | None, list[Markup]]]:
    """Each row, the id that it is the first to show, and its columns as HTML."""
    sentences = [
        mark_up(sentence.text, parts + parenthesis_marks(sentence.text, parts), links)
        for sentence, parts, links in zip(
            paragraph.sentences, part_marks(paragraph), inline.of(paragraph), strict=True
        )
    ]
    shown = {paragraph.paragraph_id}
    for row in rows_of(paragraph):
        columns = [Markup("".join(sentences[index] for index in column)) for column in row.columns]
        yield row, None if row.provision_id in shown else row.provision_id, columns
        shown.add(row.provision_id)


def _script_data(law: Law, cards: dict[str, list[Card]]) -> dict[str, Any]:
    # One exception or penalty can be on hundreds of cards, so cards hold their lines by number.
    lines: dict[tuple[object, ...], int] = {}

    def numbered(line: Line) -> int:
        return lines.setdefault((line.label, line.words, *line.cited), len(lines))

    paragraphs = {}
    for paragraph in law.paragraphs:
        indexes = {paragraph.structure_id(i): i for i in range(len(paragraph.structures))}
        paragraphs[paragraph.paragraph_id] = {
            "structures": [(each.kind, each.confidence) for each in paragraph.structures],
            "rules": [
                {
                    "modality": card.rule.modality,
                    "actor": card.rule.actor,
                    "confidence": card.rule.confidence,
                    "structures": [indexes[each] for each in card.rule.structure_ids],
                    "lines": list(map(numbered, card.lines)),
                }
                for card in cards.get(paragraph.paragraph_id, ())
            ],
        }
    return {
        "unsureBelow": UNSURE_BELOW,
        "definitions": [(each.citation, each.term, each.meaning) for each in law.definitions],
        "paragraphs": paragraphs,
        "lines": list(lines),
    }
