"""A rule as phrases and a tree of conditions. Its row in `rules` is derived from those."""

from dataclasses import dataclass, field

from lawlogic.statutes.extract.rules.conditions import Node, as_clause, as_conditions
from lawlogic.statutes.extract.rules.sanctions import sanction_of
from lawlogic.statutes.extract.rules.statements import Statement
from lawlogic.statutes.findings import Rule, new_rule
from lawlogic.statutes.syntax.items import Item
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence, Words, printed, spans_of, text_of


@dataclass(slots=True, eq=False)
class ParsedRule:
    paragraph: ParsedParagraph
    statement: Statement
    structures: list[int]
    effect: Words
    modality: str
    wording: Words
    actor: str | None = None
    topics: list[Words] = field(default_factory=list)
    conditions: list[Node] = field(default_factory=list)  # all of which must hold
    case: Item | None = None  # the item whose case and value it has
    rule_id: str = ""

    @property
    def sentence(self) -> ParsedSentence:
        return self.statement.parts[0].sentence

    @property
    def paragraph_id(self) -> str:
        return self.paragraph.source.paragraph_id

    @property
    def item_id(self) -> str | None:
        source = (self.case.own[0] if self.case else self.sentence).source
        return source.provision_id if source.depth else None

    def holds(self, sentence: ParsedSentence, at: int) -> bool:
        """Whether an offset lies in the rule's own parts."""
        return any(part.holds(sentence, at) for part in self.statement.parts)

    def row(self) -> Rule:
        source, structures = self.paragraph.source, self.paragraph.structures
        return new_rule(
            source.paragraph_id,
            self.rule_id,
            self.sentence.index,
            tuple([source.structure_id(index) for index in self.structures]),
            source.citation,
            self.actor,
            tuple(map(printed, self.topics)),
            as_conditions(self.conditions),
            printed(self.effect),
            self.modality,
            sanction_of(text_of(self.effect)) if self.modality == "penalty" else None,
            printed(self.wording),
            min([structures[index].confidence for index in self.structures]),
            self.item_id,
            self.statement.nested,
            tuple([span for topic in self.topics for span in spans_of(topic)]),
            spans_of(self.effect),
            as_clause(self.conditions),
        )
