"""A law's rules and references, found by provision and by sentence."""

from collections import defaultdict

from lawlogic.statutes.extract.references import by_sentence
from lawlogic.statutes.findings import Reference, Rule
from lawlogic.statutes.law import Law, Paragraph
from lawlogic.statutes.syntax.items import find_items
from lawlogic.statutes.syntax.wording import PROVISO

WHOLE_LAW = ""  # stands for a provision's id: the main provisions together


class LawIndex:
    """Rules stated inside a parenthesis are left out: nothing cites them."""

    def __init__(self, law: Law) -> None:
        self.provisions = {provision.provision_id: provision for provision in law.provisions}
        self.paragraphs = {paragraph.paragraph_id: paragraph for paragraph in law.paragraphs}
        self.references = by_sentence(law.references)
        self.by_paragraph: defaultdict[str, list[Rule]] = defaultdict(list)
        for rule in law.rules:
            if not rule.nested:
                self.by_paragraph[rule.paragraph_id].append(rule)
        self._under: defaultdict[str, list[Rule]] = defaultdict(list)
        for paragraph_id, rules in self.by_paragraph.items():
            for provision_id in self.lineage(paragraph_id):
                self._under[provision_id] += rules
        self._leads: dict[str, dict[str, int | None]] = {}

    def lineage(self, provision_id: str | None) -> list[str]:
        """A provision and those around it, from the inside out."""
        lineage = []
        while provision_id:
            lineage.append(provision_id)
            provision = self.provisions[provision_id]
            provision_id = provision.parent_id
            if provision_id is None and provision.division == "main":
                lineage.append(WHOLE_LAW)
        return lineage

    def rules_of(self, provision_id: str, portion: str | None = None) -> list[Rule]:
        """The rules in a provision, or in a portion such as 本文. For an item, its lead's."""
        rules = self._under.get(provision_id)
        if rules is None:
            return self._rules_of_item(provision_id)
        if portion is None or portion == "各号列記以外の部分":
            return rules
        return [rule for rule in rules if portion in self.portions(rule)]

    def rules_at(self, paragraph: Paragraph, index: int) -> list[Rule]:
        """The rules that a sentence states, or those into which it is folded as an item."""
        rules = self.by_paragraph.get(paragraph.paragraph_id, [])
        sentence = paragraph.sentences[index]
        stated = [rule for rule in rules if rule.sentence_index == index]
        if stated or not sentence.depth:
            return stated
        lead = self._lead_of(paragraph, sentence.provision_id)
        if lead is None or lead >= index:
            return []
        items = [None, *self.lineage(sentence.provision_id)]
        return [rule for rule in self.rules_at(paragraph, lead) if rule.item_id in items]

    def text(self, rule: Rule) -> str:
        return self.paragraphs[rule.paragraph_id].sentences[rule.sentence_index].text

    def is_proviso(self, rule: Rule) -> bool:
        return self.text(rule).startswith(PROVISO)

    def references_in(self, rule: Rule) -> list[Reference]:
        """Those of the sentence that states a rule."""
        return self.references.get((rule.paragraph_id, rule.sentence_index), [])

    def portions(self, rule: Rule) -> tuple[str, ...]:
        if self.is_proviso(rule):
            return ("ただし書",)
        return ("本文", "後段") if rule.sentence_index else ("本文", "前段")

    def _rules_of_item(self, provision_id: str) -> list[Rule]:
        lineage = self.lineage(provision_id)
        paragraph = next((self.paragraphs[p] for p in lineage if p in self.paragraphs), None)
        if paragraph is None or paragraph.paragraph_id == provision_id:
            return []
        for index, sentence in enumerate(paragraph.sentences):
            if sentence.provision_id == provision_id:
                return self.rules_at(paragraph, index)
        return []

    def _lead_of(self, paragraph: Paragraph, item_id: str) -> int | None:
        if paragraph.paragraph_id not in self._leads:
            self._leads[paragraph.paragraph_id] = {
                paragraph.sentences[at].provision_id: item.lead
                for at, item in find_items(paragraph.sentences).items()
            }
        return self._leads[paragraph.paragraph_id].get(item_id)
