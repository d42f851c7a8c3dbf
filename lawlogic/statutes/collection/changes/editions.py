"""One version of a law as articles, paragraphs and lines, ready to be paired with another's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from lawlogic.statutes.collection.changes.matching import Piece
from lawlogic.statutes.collection.changes.wording import plain, skeleton
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.law import Paragraph, Provision, Sentence
from lawlogic.statutes.syntax.outline import Outline
from lawlogic.statutes.syntax.rows import Row, rows_of

_DELETED = re.compile("（?削除）?。?")


@dataclass(frozen=True, slots=True)
class Cited:
    """A row of `references`."""

    paragraph_id: str
    sentence_index: int
    start_char: int
    end_char: int
    status: str
    target_law: str | None
    target_citation: str | None
    target_provision_id: str | None
    portion: str | None


@dataclass(frozen=True, slots=True)
class _Place:
    paragraph_id: str
    tagged: bool


@dataclass(eq=False, kw_only=True)
class Line(Piece):
    """A paragraph's own text, an item, or a row of a table. Its name is its number."""

    row: Row
    sentences: list[int]


@dataclass(eq=False, kw_only=True)
class Unit(Piece):
    """A paragraph, table or appendix. Its name is its id."""

    paragraph: Paragraph
    provision: Provision
    printed_caption: str | None  # its own, or its article's
    shows_caption: bool  # whether that stands straight above it
    lines: list[Line]
    cited: Mapping[int, Sequence[Cited]]  # by sentence

    @property
    def text(self) -> str:
        """A line for each item, which starts with its number."""
        return "\n".join(self._printed(line.row) for line in self.lines)

    def _printed(self, row: Row) -> str:
        sentences = self.paragraph.sentences
        columns = ["".join([sentences[at].text for at in column]) for column in row.columns]
        return "　".join(filter(None, [row.number, *columns]))


@dataclass(eq=False, kw_only=True)
class Article(Piece):
    """Also an appendix, or all the paragraphs of a body that has no articles."""

    units: list[Unit]


@dataclass(frozen=True, slots=True)
class Edition:
    """A provision that is only 削除 is in the outline, but is no unit."""

    document_id: str
    outline: Outline
    units: Mapping[str, Unit]
    bodies: Mapping[str, Sequence[Article]]  # the main provisions, each 附則, and the appendices
    deleted: frozenset[str]

    def units_under(self, provision_id: str) -> list[Unit]:
        position = self.outline.positions[provision_id]
        below = self.outline.provisions[position : self.outline.stops[position]]
        return [self.units[each.provision_id] for each in below if each.provision_id in self.units]


def edition(library: Library, document_id: str) -> Edition:
    outline = Outline(library.rows(document_id, "provisions", Provision))
    cited: dict[str, dict[int, list[Cited]]] = defaultdict(lambda: defaultdict(list))
    for each in library.rows(document_id, "references", Cited):
        cited[each.paragraph_id][each.sentence_index].append(each)
    paragraphs = [(p, list(_lines(p))) for p in _paragraphs(library, document_id, outline)]
    openings, deleted = _openings(outline, (line for _, own in paragraphs for line in own))
    units: dict[str, Unit] = {}
    articles: dict[tuple[str, str], list[Unit]] = defaultdict(list)
    for paragraph, own in paragraphs:
        if (name := paragraph.paragraph_id) in deleted:
            continue
        references = dict(cited.get(name, {}))
        for line in own:
            line.cites = frozenset(
                openings.get(each.target_provision_id or "")
                or f"{each.target_law}{each.target_citation}"
                for at in line.sentences
                for each in references.get(at, ())
            )
        lineage = outline.lineage(name)
        article = next((each for each in lineage if each.level == "article"), None)
        body = _body(lineage[-1])
        alone = name if lineage[0].level in ("appendix", "preamble") else body
        siblings = articles[body, article.provision_id if article else alone]
        caption = lineage[0].caption or (article.caption if article else None)
        units[name] = Unit(
            name=name,
            **_joined(own),
            paragraph=paragraph,
            provision=lineage[0],
            caption=plain(caption or "").strip("（）"),
            printed_caption=caption,
            shows_caption=bool(lineage[0].caption or (caption and not siblings)),
            lines=own,
            cited=references,
        )
        siblings.append(units[name])
    bodies = defaultdict(list)
    for (body, name), own_units in articles.items():
        caption = own_units[0].caption
        bodies[body].append(Article(name, **_joined(own_units), caption=caption, units=own_units))
    return Edition(document_id, outline, units, dict(bodies), deleted)


def _paragraphs(library: Library, document_id: str, outline: Outline) -> Iterator[Paragraph]:
    places = library.rows(document_id, "sentences", _Place)
    sentences = library.rows(document_id, "sentences", Sentence)
    for place, rows in groupby(zip(places, sentences, strict=True), key=lambda row: row[0]):
        citation = outline.provisions[outline.positions[place.paragraph_id]].citation
        yield Paragraph(place.paragraph_id, citation, tuple([s for _, s in rows]), place.tagged)


def _lines(paragraph: Paragraph) -> Iterator[Line]:
    for row in rows_of(paragraph):
        indexes = [at for column in row.columns for at in column]
        text = plain("".join([paragraph.sentences[at].text for at in indexes]))
        number = plain(row.number)
        yield Line(number, number + text, skeleton(text), row=row, sentences=indexes)


def _openings(outline: Outline, lines: Iterable[Line]) -> tuple[dict[str, str], frozenset[str]]:
    """The words with which each provision opens, and the provisions that are only 削除."""
    openings: dict[str, str] = {}
    standing: set[str] = set()
    for line in lines:
        lineage = [each.provision_id for each in outline.lineage(line.row.provision_id)]
        for name in lineage:
            openings.setdefault(name, line.skeleton)
        if not _DELETED.fullmatch(line.skeleton):
            standing.update(lineage)
    return openings, frozenset(openings.keys() - standing)


def _joined(pieces: Sequence[Piece]) -> dict[str, Any]:
    return {
        "plain": "".join([piece.plain for piece in pieces]),
        "skeleton": "".join([piece.skeleton for piece in pieces]),
        "cites": frozenset().union(*[piece.cites for piece in pieces]),
        "opening": pieces[0].opening or (pieces[0] if len(pieces) > 1 else None),
    }


def _body(top: Provision) -> str:
    """Every 附則 opens with the same words, so each is compared only with its own."""
    return top.provision_id.partition("~")[0] if top.level == "supplement" else top.division
