"""The lists of provisions in a sentence, and the rules that each list comes to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from lawlogic.statutes.extract.links.index import WHOLE_LAW, LawIndex
from lawlogic.statutes.findings import Reference, Rule
from lawlogic.statutes.law import Paragraph
from lawlogic.statutes.syntax.brackets import normalise
from lawlogic.statutes.syntax.wording import LIST_JOINER, brackets_in

_APPLIES = "(?:の規定)?(?:において|で|により|ニ於テ)(?:読み替えて)?準用(?:する|される|スル)"
_JOINER = re.compile(
    f"(?:の規定)?(?:{LIST_JOINER})(?:この法律)?"
    f"|(?P<applies>{_APPLIES})"
    "|(?P<adapts>の規定により(?:読み替えて|みなして)?適用(?:する|される))"
)
# この法律（第二章を除く。）は、…には適用しない。
_THIS_LAW = re.compile("(?:この法律|この条例|本法)(?=(?:の規定|ノ規定)?[はハ（])")
_EXCLUDES = re.compile("(?:の規定)?(?:に係る部分)?[をヲ]除")
_LIMITS = re.compile("(?:の規定)?(?:に係る部分)?に限")
_ALSO_APPLIED = re.compile(f"{_APPLIES}場合")
_PORTION_LEFT_OUT = re.compile("（(本文|ただし書|前段|後段)を除")
_MAX_DEPTH = 20


@dataclass(slots=True)
class Member:
    """One mention in a list, with the lists in its parentheses."""

    start: int
    end: int
    after: int  # the end of its parentheses
    targets: list[tuple[str, str | None]]  # provision and portion; none if not in this law
    unresolved: bool = False
    inner: list["Citation"] = field(default_factory=list)
    joined_by: str | None = None  # "applies" or "adapts": how it stands to the member before


Citation = list[Member]


class Cited(NamedTuple):
    """The rules of one target, with the words that cite it."""

    rules: list[Rule]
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
    """A sentence with its citations that stand outside all brackets."""

    def __init__(self, index: LawIndex, paragraph: Paragraph, at: int) -> None:
        self._index = index
        self.text = normalise(paragraph.sentences[at].text)
        self.place = paragraph.sentences[at].citation
        self._bracket_ends = dict(brackets_in(self.text))
        rows = index.references.get((paragraph.paragraph_id, at), [])
        members = [self._member(list(group)) for _, group in groupby(rows, lambda r: r.start_char)]
        if paragraph.paragraph_id.startswith("main") and (whole := _THIS_LAW.search(self.text)):
            end = whole.end() + 3 * self.text.startswith("の規定（", whole.end())
            members.append(Member(whole.start(), end, self._after(end), [(WHOLE_LAW, None)]))
        members.sort(key=lambda member: -member.start)
        self._unread = members
        self._brackets = sorted(self._bracket_ends.items(), reverse=True)
        self.citations = self._lists(len(self.text), 0)

    def cited(self, citation: Citation) -> Iterator[Cited]:
        """第九条において準用する第二条 cites 第九条, and 第二条 only through it."""
        through: set[str] = set()
        for at, member in enumerate(citation):
            following = citation[at + 1].joined_by if at + 1 < len(citation) else None
            lineages = (self._index.lineage(target) for target, _ in member.targets)
            is_applied = member.joined_by == "applies" or any(map(through.intersection, lineages))
            if not is_applied and following != "adapts":
                for cited in self._member_cited(member):
                    yield (
                        self._applying(cited, citation[at + 1]) if following == "applies" else cited
                    )
            if following == "applies":
                through = (through if is_applied else set()) | self._applied_by(member)

    def _member(self, rows: list[Reference]) -> Member:
        first = rows[0]
        targets = [(r.target_provision_id, r.portion) for r in rows if r.target_provision_id]
        end = first.end_char
        return Member(
            first.start_char, end, self._after(end), targets, first.status == "unresolved"
        )

    def _after(self, at: int) -> int:
        if self.text.startswith("の規定（", at):
            at += 3
        while at in self._bracket_ends and self.text[at] == "（":
            at = self._bracket_ends[at]
        return at

    def _lists(self, end: int, depth: int) -> list[Citation]:
        """Take the members up to `end`. Those in a bracket go to the member that it follows."""
        lists: list[Citation] = []
        unread, brackets = self._unread, self._brackets
        while unread and unread[-1].start < end:
            last = lists[-1][-1] if lists else None
            if brackets and brackets[-1][0] < unread[-1].start:
                start, close = brackets.pop()
                inner = self._lists(close, depth + 1) if depth < _MAX_DEPTH else []
                if last and close <= last.after and start >= last.end:
                    last.inner += inner
                continue
            member = unread.pop()
            joiner = last and _JOINER.fullmatch(self.text, last.after, member.start)
            if joiner:
                member.joined_by = joiner.lastgroup
                lists[-1].append(member)
            else:
                lists.append([member])
        return lists

    def _member_cited(self, member: Member) -> Iterator[Cited]:
        text, words = self.text, self.text[member.start : member.end]
        left_out: list[Cited] = []
        only: list[Cited] = []
        direct = True
        for inner in member.inner:
            after = inner[-1].after
            if also := _ALSO_APPLIED.match(text, after):
                direct &= not text.startswith("に限", also.end())
                for cited in () if text.startswith("を除", also.end()) else self.cited(inner):
                    as_applied = f"{cited.words}において準用する{words}"
                    yield self._applying(cited, member)._replace(words=as_applied)
            elif _EXCLUDES.match(text, after):
                direct &= not any(excluded.unresolved for excluded in inner)
                left_out += self.cited(inner)
            elif _LIMITS.match(text, after):
                only += self.cited(inner)
        portion_out = _PORTION_LEFT_OUT.search(text, member.end, member.after)
        for target, portion in member.targets if direct else ():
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
            and portion not in index.portions(rule)
        ]
        return cited._replace(
            rules=rules,
            left_out=frozenset(c.provision_id for c in left_out),
            only=frozenset(c.provision_id for c in only),
        )

    def _applying(self, cited: Cited, applied: Member) -> Cited:
        """Of a provision's rules, those that make another provision apply."""
        index = self._index
        rules = [r for r in cited.rules if r.modality == "application" or "準用" in r.effect]
        if len(rules) > 1:
            around = {p for target, _ in applied.targets for p in index.lineage(target)}
            rules = [
                rule
                for rule in rules
                if any(
                    reference.target_provision_id in around and reference.text in rule.text
                    for reference in index.references_in(rule)
                )
            ] or rules
        return cited._replace(rules=rules, applied=True)

    def _applied_by(self, member: Member) -> set[str]:
        """The provisions that a member's sentences say apply with changes."""
        index = self._index
        return {
            reference.target_provision_id
            for target, _ in member.targets
            for rule in index.rules_of(target)
            if rule.modality == "application"
            for reference in index.references_in(rule)
            if reference.target_provision_id
            and reference.target_provision_id not in index.lineage(rule.paragraph_id)
        }
