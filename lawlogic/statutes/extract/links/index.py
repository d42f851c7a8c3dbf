"""A law's rules and references, found by provision and by sentence."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from lawlogic.statutes.extract.references import References
from lawlogic.statutes.extract.rules.parsed import ParsedRule
from lawlogic.statutes.syntax.addresses import ARTICLE
from lawlogic.statutes.syntax.citations import OWN_LAW, Citation
from lawlogic.statutes.syntax.paragraph import ParsedLaw, ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence, Phrase

WHOLE_LAW = ""  # stands for a provision's id: the main provisions together


class LawIndex:
    """Rules stated inside a parenthesis are left out: nothing cites them."""

    def __init__(self, law: ParsedLaw, rules: Iterable[ParsedRule], references: References) -> None:
        self._outline = law.outline
        self._tables: dict[str, list[ParsedSentence]] = {}  # the cells under each provision
        for table in (each for each in law.paragraphs if not each.source.tagged):
            for provision_id in self.lineage(table.source.paragraph_id)[1:2]:
                self._tables.setdefault(provision_id, []).extend(table.sentences)
        self.references = references
        self.by_paragraph: dict[str, list[ParsedRule]] = {}
        for rule in rules:
            if not rule.statement.nested:
                self.by_paragraph.setdefault(rule.paragraph_id, []).append(rule)
        self._under: defaultdict[str, list[ParsedRule]] = defaultdict(list)
        for paragraph_id, own in self.by_paragraph.items():
            for provision_id in self.lineage(paragraph_id):
                self._under[provision_id] += own

    def lineage(self, provision_id: str) -> list[str]:
        """A provision and those around it, from the inside out."""
        lineage = self._outline.lineage(provision_id)
        is_main = bool(lineage) and lineage[-1].division == "main"
        return [provision.provision_id for provision in lineage] + [WHOLE_LAW] * is_main

    def paragraph_of(self, provision_id: str) -> str:
        """The paragraph that holds an item, or an article's only one."""
        lineage = self._outline.lineage(provision_id)
        around = next((each.provision_id for each in lineage if each.level == "paragraph"), None)
        below = {rule.paragraph_id for rule in self._under.get(provision_id, ())}
        return around or (below.pop() if len(below) == 1 else provision_id)

    def is_above_articles(self, provision_id: str) -> bool:
        position = self._outline.positions.get(provision_id)
        return position is None or self._outline.levels[position] < ARTICLE

    def chapter_of(self, rule: ParsedRule) -> str:
        """The smallest division around a rule's article: in a short law, the whole."""
        lineage = self.lineage(rule.paragraph_id)
        return next(filter(self.is_above_articles, lineage), lineage[-1] if lineage else WHOLE_LAW)

    def in_one_article(self, one: ParsedRule, other: ParsedRule) -> bool:
        return self.lineage(one.paragraph_id)[1:] == self.lineage(other.paragraph_id)[1:]

    def actor_of(self, rule: ParsedRule) -> str:
        """Its own, or else the last one that its article has named."""
        around = self.lineage(rule.paragraph_id)[1:2] or [rule.paragraph_id]
        rules = self.rules_of(around[0])
        before = rules[: rules.index(rule) + 1] if rule in rules else [rule]
        return next((each.actor for each in reversed(before) if each.actor), "")

    def listed_in(self, paragraph: ParsedParagraph) -> list[ParsedSentence]:
        """The sentences of a paragraph's items, and the cells of its tables."""
        items = [each for each in paragraph.sentences if each.source.depth]
        return items + self._tables.get(paragraph.source.paragraph_id, [])

    def caption(self, rule: ParsedRule) -> str:
        return self._outline.caption(rule.paragraph_id) or ""

    def targets(self, sentence: ParsedSentence, citation: Citation) -> list[str]:
        """The provisions of this law that a citation means."""
        if citation.law == OWN_LAW and not citation.mention:
            return [WHOLE_LAW] * (WHOLE_LAW in self.lineage(sentence.source.provision_id))
        rows = self.references.get(citation, ())
        return [row.target_provision_id for row in rows if row.target_provision_id]

    def cited_in(self, rule: ParsedRule, parts: Sequence[Phrase] | None = None) -> list[str]:
        """The provisions that a rule's own parts cite, or some of those."""
        sentence, parts = rule.sentence, rule.statement.parts if parts is None else parts
        own = [
            each
            for each in sentence.citations
            if each.mention and any(part.holds(sentence, each.start) for part in parts)
        ]
        return [target for citation in own for target in self.targets(sentence, citation)]

    def rules_of(self, provision_id: str, portion: str | None = None) -> list[ParsedRule]:
        """The rules in a provision, or in a portion such as 本文. For an item, its lead's."""
        rules = self._under.get(provision_id)
        if rules is None:
            return self._rules_of_item(provision_id)
        if portion is None or portion == "各号列記以外の部分":
            return rules
        return [rule for rule in rules if portion in portions(rule)]

    def rules_at(self, paragraph: ParsedParagraph, sentence: ParsedSentence) -> list[ParsedRule]:
        """The rules that a sentence states, or those into which it is folded as an item."""
        rules = self.by_paragraph.get(paragraph.source.paragraph_id, [])
        stated = [rule for rule in rules if rule.sentence is sentence]
        lead = paragraph.item_of[sentence.index].lead
        if stated or not lead:
            return stated
        items = [None, *self.lineage(sentence.source.provision_id)]
        return [rule for rule in self.rules_at(paragraph, lead) if rule.item_id in items]

    def _rules_of_item(self, provision_id: str) -> list[ParsedRule]:
        for around in self.lineage(provision_id):
            if rules := self.by_paragraph.get(around):
                paragraph = rules[0].paragraph
                own = (s for s in paragraph.sentences if s.source.provision_id == provision_id)
                return self.rules_at(paragraph, first) if (first := next(own, None)) else []
        return []


def portions(rule: ParsedRule) -> tuple[str, ...]:
    if rule.sentence.is_proviso:
        return ("ただし書",)
    return ("本文", "後段") if rule.sentence.index else ("本文", "前段")
