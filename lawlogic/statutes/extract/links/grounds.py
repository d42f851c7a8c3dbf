"""The duties whose breach lets an authority give an order."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from lawlogic.statutes.extract.links.breaches import BINDING, BREACH, broken, left_undone
from lawlogic.statutes.extract.links.cited import Cited, CitedSentence, cited_sentences
from lawlogic.statutes.extract.links.index import WHOLE_LAW, LawIndex
from lawlogic.statutes.extract.rules.parsed import ParsedRule
from lawlogic.statutes.syntax.lexicon import NOUN, PARENTHESIS
from lawlogic.statutes.syntax.parties import is_public, parties
from lawlogic.statutes.syntax.sentence import ParsedSentence, text_of

_GIVES_ORDER = re.compile("命[ずじズス令]|指示|勧告|禁止する|停止")
# 前項「の規定による勧告を受けた」者が従わないとき
_EARLIER_STEP = re.compile(
    "(?:の規定による|の規定により|の|に規定する)[^、。]{0,12}?(?:勧告|指示|命令)"
)
# 前項第一号「に掲げる場合」には: the grounds are in the provision that is cited.
_CASES_ELSEWHERE = re.compile("(?:に掲げる|に規定する|の)場合|(?:のいずれか|の一)?に該当する")
_UNMET = "(?:に適合(?:して?い?な[いく]|せず)|を備えていな|に(?:従[つっ]て|適合して)[^、。]{0,30}(?:てい|てお[らり])(?:な|ず)|を遵守し(?:てい)?な|に違反|に反する)"  # noqa: E501
# The ground of an order in other words than 違反: 第五条「の規定による措置を講じていない」,
# 第五条「の許可を受けないで」, 前項「に規定する行為がある」
_FALLS_SHORT = re.compile(
    "(?:の規定による|の規定により|の規定に従|に規定する|の)(?:(?![者人]|とき|場合)[^、。]){0,30}?"
    "(?:を(?:講じ|し|行わ|行[つっ]|受け|置い|置か|設け)(?:てい|て[いお]ら)?(?:な[いか]|ず)|をせず|を怠"
    f"|(?<=規定|基準){_UNMET}|に従[つっ]て[^、。]{{0,20}}ていない)"
    "|に規定する行為(?:があ|をし)"
)
_ANY_STANDARD = re.compile("基準|規程|規格|準則|要件")
_STANDARD = f"(?:(?!又は|若しくは){NOUN}){{0,30}}(?:{_ANY_STANDARD.pattern})"
# 処理基準に適合しない処分が行われたとき, 第五条の技術上の基準に適合していないと認めるとき
_STANDARD_UNMET = re.compile(
    f"((?:{_STANDARD}{PARENTHESIS}?(?:、|又は|若しくは)){{0,4}}{_STANDARD}{PARENTHESIS}?)"
    f"(?:が適用される[^。]{{0,20}}当該基準)?{_UNMET}"
)
# 処理基準に従い、…しなければならない, 基準に適合するように維持しなければならない
_STANDARD_KEPT = re.compile(
    f"({_STANDARD}){PARENTHESIS}?(?:に従|に適合(?:する|させ|した|しない)|を遵守|を備える|によ[らり])"
)
_NAMED = re.compile(f"「({_STANDARD})」という")
_GRANTS = re.compile("(?:許可|認可|承認|免許|登録|認定|指定)を?(?:し|与え|拒否し)(?:ては|なければ)")
_MAX_STEPS = 3  # a recommendation, an instruction, an order


class Ground(NamedTuple):
    duty: ParsedRule
    way: str  # the words that lead to it
    borrower: ParsedRule | None = None  # the rule through which the duty binds
    inferred: bool = False


class Grounds:
    def __init__(self, index: LawIndex) -> None:
        self._index = index
        self._known: dict[ParsedRule, list[Ground]] = {}

    def of(self, order: ParsedRule) -> list[Ground]:
        """Empty for a rule that gives no order."""
        if order not in self._known:
            gives = self._gives_order(order)
            self._known[order] = list(self._grounds(order, _MAX_STEPS)) if gives else []
        return self._known[order]

    def _gives_order(self, rule: ParsedRule) -> bool:
        if rule.modality != "same_as":
            return _GIVES_ORDER.search(text_of(rule.effect)) is not None
        before = self._index.by_paragraph[rule.paragraph_id][0]
        return before.modality != "same_as" and self._gives_order(before)

    def _grounds(self, order: ParsedRule, steps: int) -> Iterator[Ground]:
        for sentence, rules in cited_sentences(self._index, order.paragraph, all_of_them=True):
            if order in rules:
                yield from self._stated_in(sentence, order, steps)

    def _stated_in(
        self, sentence: CitedSentence, order: ParsedRule, steps: int
    ) -> Iterator[Ground]:
        index = self._index
        for members in sentence.lists:
            words = sentence.words_after(members)
            cues = (BREACH, _EARLIER_STEP, _FALLS_SHORT, _CASES_ELSEWHERE)
            if not (cue := next(filter(None, (each.match(words) for each in cues)), None)):
                continue
            for cited in sentence.cited(members):
                # "Any breach of this Act" would put the order's penalty on every duty.
                if cited.provision_id == WHOLE_LAW:
                    continue
                way = f"{sentence.place}: {cited.words}{cue[0]}"
                for source, borrowers in cited.sources():
                    for ground in self._in(source, cue, order, steps):
                        further = ground._replace(way=way + ground.way)
                        yield from (further._replace(borrower=each) for each in borrowers)
                        yield from [further] * (not borrowers)
        masked = sentence.sentence.masked
        for unmet in _STANDARD_UNMET.finditer(masked) if _ANY_STANDARD.search(masked) else ():
            for name in re.findall(_STANDARD, sentence.sentence.text[slice(*unmet.span(1))]):
                for duty in self._keeping.get(self._standard(sentence.sentence, name, unmet), ()):
                    if _is_named(index, order, duty) or _is_open(index, order, duty):
                        yield Ground(
                            duty, f"{sentence.place}: {name}…{unmet[0][-7:]}", inferred=True
                        )

    def _in(
        self, cited: Cited, cue: re.Match[str], order: ParsedRule, steps: int
    ) -> Iterator[Ground]:
        index = self._index
        if cue.re is BREACH:
            duties = broken(index, cited)
            if index.is_above_articles(cited.provision_id):  # It has the authority's duties too.
                duties = [duty for duty in duties if _is_named(index, order, duty)]
            yield from (Ground(duty, "") for duty in duties)
        elif cue.re is _FALLS_SHORT:
            undone = left_undone(index, cited, cue[0])
            duties = [d for d in undone if _binds_a_party(d) and not _is_own(index, order, d)]
            yield from (Ground(duty, "") for duty in duties)
        elif steps > 1:
            further: list[Ground] = []
            for rule in (r for r in cited.rules if r.paragraph_id != order.paragraph_id):
                if cue.re is _EARLIER_STEP:
                    # Breaking one order to earn another is two steps away from the duty.
                    if cue[0].endswith("命令") and not index.in_one_article(rule, order):
                        continue
                    further += self._grounds(rule, steps - 1) if self._gives_order(rule) else ()
                elif rule.modality not in BINDING:
                    for sentence, rules in cited_sentences(index, rule.paragraph):
                        own = index.lineage(sentence.sentence.source.provision_id)
                        if rule in rules and cited.covers(own):
                            further += self._stated_in(sentence, rule, steps - 1)
            yield from (ground._replace(way=f" → {ground.way}") for ground in further)

    def _standard(self, sentence: ParsedSentence, name: str, match: re.Match[str]) -> str:
        """What tells one standard from another: its name, or else the provision that sets it."""
        if len(name) > 2:
            return name
        clause = sentence.masked.rfind("、", 0, match.start())
        cited = [c for c in sentence.citations if clause < c.start < match.start() and c.mention]
        targets = self._index.targets(sentence, cited[-1]) if cited else ()
        return self._index.paragraph_of(targets[0] if targets else sentence.source.provision_id)

    @cached_property
    def _keeping(self) -> dict[str, list[ParsedRule]]:
        """The duties to keep to each standard."""
        found: dict[str, list[ParsedRule]] = {}
        for rule in filter(_binds_a_party, self._index.rules_of(WHOLE_LAW)):
            sentence = rule.sentence
            has_one = _ANY_STANDARD.search(sentence.masked)
            for kept in _STANDARD_KEPT.finditer(sentence.masked) if has_one else ():
                if rule.holds(sentence, kept.start()):
                    names = _NAMED.findall(sentence.text, *kept.span())
                    for name in {self._standard(sentence, kept[1], kept), *names}:
                        found.setdefault(name, []).append(rule)
        return found


def _is_named(index: LawIndex, order: ParsedRule, duty: ParsedRule) -> bool:
    """Whether an order names the party that has a duty."""
    words, named = text_of(order.wording), parties(index.actor_of(duty))
    is_own = not set(named).isdisjoint(parties(order.actor or ""))
    return not is_own and any(party != "者" and party in words for party in named)


def _is_open(index: LawIndex, order: ParsedRule, duty: ParsedRule) -> bool:
    """Whether one of the two leaves open whom it is for."""
    words, named = text_of(order.wording), parties(index.actor_of(duty))
    is_vague = named in ([], ["者"]) or "た者" in words or "に対し" not in words
    return is_vague and not any(map(is_public, named))


def _is_own(index: LawIndex, order: ParsedRule, duty: ParsedRule) -> bool:
    """Whoever sets a standard is not ordered to keep it."""
    return index.actor_of(duty) == order.actor


def _binds_a_party(rule: ParsedRule) -> bool:
    """A standard for granting a permit binds the authority, and not those who fall short of it."""
    return rule.modality in BINDING and not _GRANTS.search(text_of(rule.effect))
