"""The rules that a list of citations comes to."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lawlogic.statutes.extract.links.index import LawIndex, portions
from lawlogic.statutes.extract.rules.parsed import ParsedRule
from lawlogic.statutes.syntax.citations import Citation, Joint, citation_lists
from lawlogic.statutes.syntax.lexicon import APPLIES, PARENTHESIS, PORTION
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence, text_of

_EXCLUDES = re.compile("(?:の規定)?(?:に係る部分)?[をヲ]除")
_LIMITS = re.compile("(?:の規定)?(?:に係る部分)?に限")
_ALSO_APPLIED = re.compile(f"{APPLIES}場合")
_PORTION_LEFT_OUT = re.compile(f"（({PORTION})を除")
_PARENTHESIS = re.compile(PARENTHESIS)
_THESE = 40  # how far back これらの規定 is taken to reach in a list


class Cited(NamedTuple):
    """The rules of one target, with the words that cite it."""

    rules: list[ParsedRule]
    words: str
    provision_id: str
    applied: bool = False  # it is cited as making another provision apply
    left_out: frozenset[str] = frozenset()  # provisions, by its parenthesis
    only: frozenset[str] = frozenset()
    concerning: frozenset[str] = frozenset()  # 第二十条（「第五条」に係る部分に限る。）
    lent: tuple["Cited", ...] = ()  # what it is cited as making apply
    lent_elsewhere: tuple[str, ...] = ()  # the same in another law, by citation; empty if unknown

    def sources(self) -> list[tuple["Cited", list[ParsedRule]]]:
        """Where the words of the rules that are meant stand, with any rules that borrow them."""
        if not self.applied:
            return [(self, [])]
        return [(lent, self.rules) for lent in self.lent if self.rules]

    def takes_in(self, lineage: list[str]) -> bool:
        """Whether a cited offence is meant so far as it concerns a provision."""
        return not self.concerning or not self.concerning.isdisjoint(lineage)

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
        appliers: list[Cited] = []
        for at, member in enumerate(members):
            following = members[at + 1].first.joint if at + 1 < len(members) else None
            lineages = map(self._index.lineage, self._targets(member) if through else ())
            is_applied = member.first.joint is Joint.APPLIES or any(
                map(through.intersection, lineages)
            )
            is_applied |= bool(appliers and member.applier and not self._targets(member))
            if following is Joint.APPLIES:
                appliers = appliers if is_applied else list(self._member_cited(member, ()))
                through = (through if is_applied else set()) | self._applied_by(member)
            elif is_applied:
                yield from (self._applying(cited, member) for cited in appliers)
            elif following is not Joint.ADAPTS:
                yield from self._member_cited(member, members[max(at - _THESE, 0) : at])

    def words_after(self, members: list[Citation], until: list[Citation] | None = None) -> str:
        """What follows a list, up to another if that is given, without parentheses."""
        at = members[-1].after
        end = min(at + 2000, until[0].first.start) if until else at + 2000
        return _PARENTHESIS.sub("", self.sentence.masked[at:end])

    def _targets(self, member: Citation) -> list[str]:
        return self._index.targets(self.sentence, member)

    def _member_cited(self, member: Citation, before: Sequence[Citation]) -> Iterator[Cited]:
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
                    these = "これらの" in text[member.end : also.end()]
                    for lent in (*(self._borrowed(cited, before) if these else ()), member):
                        as_applied = (
                            f"{cited.words}において準用する{text[lent.first.start : lent.end]}"
                        )
                        yield self._applying(cited, lent)._replace(words=as_applied)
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
        limits = frozenset(c.provision_id for c in only)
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
            concerning=frozenset() if only else limits,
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
        portion = applied.mention.portion if applied.mention else None
        lent = tuple([Cited(index.rules_of(t, portion), "", t) for t in self._targets(applied)])
        rows = () if lent else index.references.get(applied, ())
        elsewhere = tuple([row.target_citation or "" for row in rows]) or ("",) * (not lent)
        return cited._replace(rules=rules, applied=True, lent=lent, lent_elsewhere=elsewhere)

    def _borrowed(self, applier: Cited, members: Sequence[Citation]) -> list[Citation]:
        """Those of a list's earlier members that a provision makes apply."""
        index = self._index
        applied = {target for rule in applier.rules for target in index.cited_in(rule)}
        return [
            member
            for member in members
            if any(applied.intersection(index.lineage(each)) for each in self._targets(member))
        ]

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


def cited_sentences(
    index: LawIndex, paragraph: ParsedParagraph, all_of_them: bool = False
) -> Iterator[tuple[CitedSentence, list[ParsedRule]]]:
    """A paragraph's sentences that cite something, each with the rules that it belongs to."""
    for sentence in paragraph.sentences:
        if (sentence.citations or all_of_them) and sentence.source.column < 2:
            yield CitedSentence(index, sentence), index.rules_at(paragraph, sentence)
