"""The parsed paragraph. It is built once, and every later step reads it."""

from dataclasses import replace
from typing import NamedTuple

from lawlogic.errors import Failure
from lawlogic.statutes.law import Law, Paragraph, Part, Structure, new_paragraph
from lawlogic.statutes.syntax.addresses import MAIN
from lawlogic.statutes.syntax.citations import CitationFinder
from lawlogic.statutes.syntax.items import Item, find_items
from lawlogic.statutes.syntax.names import LawNames
from lawlogic.statutes.syntax.outline import Outline
from lawlogic.statutes.syntax.sentence import ParsedSentence, Phrase


class ParsedParagraph(NamedTuple):
    """Its parts have the offsets and words of the normalised sentences."""

    source: Paragraph
    sentences: list[ParsedSentence]
    root: Item
    item_of: list[Item]  # for each sentence
    parts: tuple[Part, ...]
    structures: tuple[Structure, ...]
    failure: Failure | None

    @property
    def tagged(self) -> bool:
        return self.source.tagged and not self.failure

    def with_analysis(
        self, parts: tuple[Part, ...], structures: tuple[Structure, ...]
    ) -> "ParsedParagraph":
        return ParsedParagraph(*self[:4], parts, structures, self.failure)

    def failed(self, failure: Failure) -> "ParsedParagraph":
        return ParsedParagraph(*self[:4], (), (), failure)

    def phrase(self, part: Part) -> Phrase:
        return Phrase(part.text, self.sentences[part.sentence], part.start, part.end, part.type)

    def items_below(self, sentence: ParsedSentence) -> list[Item]:
        """The items that a sentence can point to: the paragraph's, or its own item's sub-items."""
        items = self.item_of[sentence.index].stated_items()
        return [item for item in items if item.start > sentence.index]

    def points_to_items(self, phrase: Phrase) -> bool:
        return self.item_of[phrase.sentence.index].is_pointed_to_by(phrase)

    def result(self) -> Paragraph:
        """The source with what has been found in it."""
        old = self.source
        parts = _moved(self.parts, self.sentences, to_source=True)
        head = old.paragraph_id, old.citation, old.sentences, self.tagged
        return new_paragraph(*head, parts, self.structures, self.failure, old.xml_index)


class ParsedLaw(NamedTuple):
    law: Law
    outline: Outline
    paragraphs: list[ParsedParagraph]


def parse_law(law: Law) -> ParsedLaw:
    """Citations are found here, since a name that one paragraph gives holds in those after it."""
    outline, names = Outline(law.provisions), LawNames(law.title, law.law_number)
    paragraphs, body = [], MAIN
    for paragraph in map(parse_paragraph, law.paragraphs):
        position = outline.positions.get(paragraph.source.paragraph_id)
        if position is not None and outline.body(position) != body:
            body = outline.body(position)
            names.enter_supplement(law.provisions[position].amending_law is not None)
        finder = CitationFinder(names)
        try:
            for sentence in paragraph.sentences:
                sentence.citations = finder.find(sentence.text, sentence.brackets)
        except Exception as error:
            paragraph = paragraph.failed(Failure.of(error, "Tokenise"))
        paragraphs.append(paragraph)
    return ParsedLaw(law, outline, paragraphs)


def parse_paragraph(source: Paragraph) -> ParsedParagraph:
    """All but the tokens and the citations. It keeps any parts that the source has."""
    sentences = [ParsedSentence(*each) for each in enumerate(source.sentences)]
    parts = _moved(source.parts, sentences, to_source=False)
    items = find_items(sentences)
    return ParsedParagraph(source, sentences, *items, parts, source.structures, source.failure)


def _moved(
    parts: tuple[Part, ...], sentences: list[ParsedSentence], to_source: bool
) -> tuple[Part, ...]:
    if not parts or all(each.text is each.source.text for each in sentences):
        return parts
    moved = []
    for part in parts:
        sentence = sentences[part.sentence]
        offset = sentence.to_source if to_source else sentence.from_source
        start, end = offset(part.start), offset(part.end)
        text = sentence.source.text if to_source else sentence.text
        moved.append(replace(part, start=start, end=end, text=text[start:end]))
    return tuple(moved)
