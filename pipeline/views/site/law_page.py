"""What the template and the scripts of a law's page need to know of the law."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from lawlogic.statutes.collection.resolving import CrossReference
from lawlogic.statutes.display.cards import Card, Line, cards_by_paragraph, law_wide_lines
from lawlogic.statutes.display.marking import (
    PART_NAMES,
    UNSURE_BELOW,
    mark_up,
    parenthesis_marks,
    part_marks,
)
from lawlogic.statutes.findings import Rule
from lawlogic.statutes.law import Law, Paragraph, Provision
from lawlogic.statutes.syntax.parties import parties
from lawlogic.statutes.syntax.rows import Row, rows_of
from pipeline.views.across import Across
from pipeline.views.sanctions import sanction_words
from pipeline.views.site import grids
from pipeline.views.site.inline import InlineMarks
from pipeline.views.site.related import Related
from pipeline.views.site.shelf import Shelf

_FULL_WIDTH = str.maketrans("0123456789_:", "０１２３４５６７８９の～")


@dataclass(slots=True)
class Section:
    """A provision above the level of items, with its paragraph if it is one."""

    provision: Provision
    paragraph: Paragraph | None
    is_lazy: bool  # the browser lays it out only when it is near
    children: list["Section"] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Bound:
    """The columns of `duties` that the filters need."""

    rule_id: str
    modality: str
    actors: tuple[str, ...]
    actor_kinds: tuple[str, ...]


def law_context(law: Law, document_id: str, shelf: Shelf, across: Across | None) -> dict[str, Any]:
    duties: dict[str, list[_Bound]] = defaultdict(list)
    crossing: list[CrossReference] | None = None
    notes: dict[str, Any] = {"notes": {}, "laws": []}
    if across:
        library = across.library()
        for duty in library.rows(document_id, "duties", _Bound):
            duties[duty.rule_id].append(duty)
        crossing = library.rows(document_id, "cross_references", CrossReference)
        related = Related(across, shelf, document_id, law)
        notes = {"notes": related.notes, "laws": related.laws}
    inline = InlineMarks(law, shelf, crossing)
    filters = {rule.rule_id: _filters(rule, duties[rule.rule_id]) for rule in law.rules}
    modalities = Counter(each for found in filters.values() for each in found)
    actors = Counter(x for found in filters.values() for x in sorted(set().union(*found.values())))
    return {
        "law": law,
        "sections": _outline(law),
        "marked": lambda paragraph: _marked(paragraph, inline),
        "rows_of": _rows,
        "grids": grids,
        "number_of": _number,
        "law_wide": law_wide_lines(law),
        "modalities": modalities.most_common(),
        "actors": actors.most_common(),
        "part_names": PART_NAMES,
        "unsure_below": UNSURE_BELOW,
        "data": _script_data(law, duties, filters) | notes,
    }


def _outline(law: Law) -> list[Section]:
    paragraphs = {paragraph.paragraph_id: paragraph for paragraph in law.paragraphs}
    top: list[Section] = []
    children: dict[str | None, list[Section]] = {None: top}
    in_lazy: dict[str | None, bool] = {None: False}
    for provision in law.provisions:
        at, siblings = provision.provision_id, children[provision.parent_id]
        in_lazy[at] = (
            in_lazy[provision.parent_id] or provision.level == "article" or at in paragraphs
        )
        if "item" in provision.level:  # Its paragraph prints it, and a table in it follows that.
            children[at] = siblings
        else:
            is_lazy = in_lazy[at] and not in_lazy[provision.parent_id]
            siblings.append(Section(provision, paragraphs.get(at), is_lazy))
            children[at] = siblings[-1].children
    return top


def _number(provision: Provision) -> str:
    """Older Acts print no number on a paragraph, though they cite it by one."""
    if provision.level != "paragraph":
        return ""
    return provision.title or provision.num.translate(_FULL_WIDTH) * (provision.num != "1")


def _marked(paragraph: Paragraph, inline: InlineMarks) -> list[Markup]:
    return [
        Markup(mark_up(sentence.text, parts + parenthesis_marks(sentence.text, parts), links))
        for sentence, parts, links in zip(
            paragraph.sentences, part_marks(paragraph), inline.of(paragraph), strict=True
        )
    ]


def _rows(paragraph: Paragraph) -> Iterator[tuple[Row, str | None]]:
    """Each row, and the id that it is the first to show."""
    shown = {paragraph.paragraph_id}
    for row in rows_of(paragraph):
        yield row, None if row.provision_id in shown else row.provision_id
        shown.add(row.provision_id)


def _filters(rule: Rule, duties: Sequence[_Bound]) -> dict[str, list[str]]:
    """The modalities under which a rule is found, each with the names of its actors.

    A rule that borrows duties is found under theirs too.
    """
    found = {duty.modality: set[str]() for duty in duties}
    for duty in duties:
        found[duty.modality].update(duty.actors, duty.actor_kinds)
    found.setdefault(rule.modality, set(_parties(rule.actor)))
    return {modality: sorted(names) for modality, names in found.items()}


@lru_cache(maxsize=4096)
def _parties(actor: str | None) -> list[str]:
    return parties(actor) or [actor] if actor else []


def _script_data(
    law: Law, duties: Mapping[str, Sequence[_Bound]], filters: Mapping[str, object]
) -> dict[str, Any]:
    cards = cards_by_paragraph(law)
    titles = {provision.provision_id: provision.title for provision in law.provisions}
    # One exception or penalty can be on hundreds of cards, so cards hold their lines by number.
    lines: dict[Line, int] = {}

    def described(card: Card, structures: Mapping[str, int]) -> dict[str, Any]:
        rule = card.rule
        own = (duty for duty in duties[rule.rule_id] if duty.modality == rule.modality)
        bound = {actor: None for duty in own for actor in duty.actors}
        return {
            "item": titles.get(rule.item_id or ""),
            "modality": rule.modality,
            "actor": rule.actor or "、".join(bound),
            "filters": filters[rule.rule_id],
            "confidence": rule.confidence,
            "structures": [structures[each] for each in rule.structure_ids],
            "lines": [lines.setdefault(line, len(lines)) for line in card.lines],
        }

    paragraphs = {}
    for paragraph in (each for each in law.paragraphs if each.structures):
        indexes = {paragraph.structure_id(i): i for i in range(len(paragraph.structures))}
        paragraphs[paragraph.paragraph_id] = {
            "structures": [(each.kind, each.confidence) for each in paragraph.structures],
            "rules": [described(card, indexes) for card in cards.get(paragraph.paragraph_id, ())],
        }
    return {
        "unsureBelow": UNSURE_BELOW,
        "definitions": [(each.citation, each.term, each.meaning) for each in law.definitions],
        "paragraphs": paragraphs,
        "lines": [
            (x.label, x.text, x.cited, x.remarks, x.sanction and sanction_words(x.sanction))
            for x in lines
        ],
    }
