"""The rules that a list of citations comes to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lawlogic.statutes.extract.links.index import LawIndex, portions
from lawlogic.statutes.extract.rules.parsed import ParsedRule
from lawlogic.statutes.syntax.citations import Citation, Joint, citation_lists
from lawlogic.statutes.syntax.lexicon import APPLIES, PORTION
from lawlogic.statutes.syntax.sentence import ParsedSentence, text_of

_EXCLUDES = re.compile("(?:の規定)?(?:に係る部分)?[をヲ]除")
_LIMITS = re.compile("(?:の規定)?(?:に係る部分)?に限")
_ALSO_APPLIED = re.compile(f"{APPLIES}場合")
_PORTION_LEFT_OUT = re.compile(f"（({PORTION})を除")


class Cited(NamedTuple):
    """The rules of one target, with the words that cite it."""

    rules: list[ParsedRule]
    words: str
    provision_id: str
    applied: bool = False  # it is cited as making another provision apply
    left_out: frozenset[str] = frozenset()  # provisions, by its parenthesis
    only: frozenset[str] = frozenset()

    def covers(self, lineage: list[str]) -> bool:
        """Whether the citation takes in an item, given the provisions from the item outwards."""
        within_limits = not (self.only and self.only.isdisjoint(lineage))
        return self.provision_id in lineage and within_limits and self.left_out.isdisjoint(lineage)


class CitedSentence:
    """A sentence with its lists of citations that stand outside all brackets."""

    def __init__(self, index: LawIndex, sentence: ParsedSentence) -> None:
        self._index = index
        self._lists = citation_lists(sentence.citations)
        self.sentence = sentence
        self.place = sentence.source.citation
        self.lists = self._lists.get(None, [])

    def cited(self, members: list[Citation]) -> Iterator[Cited]:
        """第九条において準用する第二条 cites 第九条, and 第二条 only through it."""
        through: set[str] = set()
        for at, member in enumerate(members):
            following = members[at + 1].first.joint if at + 1 < len(members) else None
            lineages = map(self._index.lineage, self._targets(member) if through else ())
            is_applied = member.first.joint is Joint.APPLIES or any(
                map(through.intersection, lineages)
            )
            if not is_applied and following is not Joint.ADAPTS:
                for cited in self._member_cited(member):
                    yield (
                        self._applying(cited, members[at + 1])
                        if following is Joint.APPLIES
                        else cited
                    )
            if following is Joint.APPLIES:
                through = (through if is_applied else set()) | self._applied_by(member)

    def _targets(self, member: Citation) -> list[str]:
        return self._index.targets(self.sentence, member)

    def _member_cited(self, member: Citation) -> Iterator[Cited]:
        text, references = self.sentence.text, self._index.references
        words = text[member.first.start : member.end]
        left_out: list[Cited] = []
        only: list[Cited] = []
        direct = True
        for inner in self._lists.get(member, ()):
            after = inner[-1].through
            if also := _ALSO_APPLIED.match(text, after):
                direct &= not text.startswith("に限", also.end())
                for cited in () if text.startswith("を除", also.end()) else self.cited(inner):
                    as_applied = f"{cited.words}において準用する{words}"
                    yield self._applying(cited, member)._replace(words=as_applied)
            elif _EXCLUDES.match(text, after):
                direct &= not any(
                    r.status == "unresolved" for c in inner for r in references.get(c, ())
                )
                left_out += self.cited(inner)
            elif _LIMITS.match(text, after):
                only += self.cited(inner)
        portion_out = _PORTION_LEFT_OUT.search(text, member.end, member.through)
        for target in self._targets(member) if direct else ():
            portion = member.mention.portion if member.mention else None
            cited = Cited(self._index.rules_of(target, portion), words, target)
            if left_out or only or portion_out:
                cited = self._narrowed(cited, left_out, only, portion_out[1] if portion_out else "")
            yield cited

    def _narrowed(
        self, cited: Cited, left_out: list[Cited], only: list[Cited], portion: str
    ) -> Cited:
        index = self._index
        # 第二十条（第五条に係る部分に限る。） is not limited to a provision of its own.
        only = [c for c in only if cited.provision_id in index.lineage(c.provision_id)]
        kept = {rule.rule_id for c in only for rule in c.rules}
        # Leaving out one item does not leave out the rule that folds it in with others.
        dropped = {
            rule.rule_id
            for c in left_out
            for rule in c.rules
            if c.provision_id in index.lineage(rule.item_id or rule.paragraph_id)
        }
        rules = [
            rule
            for rule in cited.rules
            if rule.rule_id not in dropped
            and (not only or rule.rule_id in kept)
            and portion not in portions(rule)
        ]
        return cited._replace(
            rules=rules,
            left_out=frozenset(c.provision_id for c in left_out),
            only=frozenset(c.provision_id for c in only),
        )

    def _applying(self, cited: Cited, applied: Citation) -> Cited:
        """Of a provision's rules, those that make another provision apply."""
        index = self._index
        rules = [
            r for r in cited.rules if r.modality == "application" or "準用" in text_of(r.effect)
        ]
        if len(rules) > 1:
            around = {p for target in self._targets(applied) for p in index.lineage(target)}
            rules = [rule for rule in rules if around.intersection(index.cited_in(rule))] or rules
        return cited._replace(rules=rules, applied=True)

    def _applied_by(self, member: Citation) -> set[str]:
        """The provisions that a member's sentences say apply with changes."""
        index = self._index
        return {
            applied
            for target in self._targets(member)
            for rule in index.rules_of(target)
            if rule.modality == "application"
            for applied in index.cited_in(rule)
            if applied not in index.lineage(rule.paragraph_id)
        }
