"""Who a duty binds: the party that its sentence names, or the one that the law makes plain."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from lawlogic.statutes.collection.duties.book import Book, StoredRule
from lawlogic.statutes.collection.duties.recipients import whose_leave
from lawlogic.statutes.collection.duties.subjects import stated, subject_of
from lawlogic.statutes.collection.duties.wording import lead
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.collection.resolving import targets
from lawlogic.statutes.findings import DUTIES, Reference
from lawlogic.statutes.syntax.instruments import Rank, own_rank
from lawlogic.statutes.syntax.lexicon import NOUN
from lawlogic.statutes.syntax.parties import ANYONE, is_public, parties

# It is no rule of conduct, or its topic is a thing that nobody may handle.
_ON_ANYONE = re.compile("解(?:釈)?しては|何人も")
_LEAVE = re.compile("(?:許可|認可|承認|免許|登録|指定|認定|確認)(?:は|には)、?$")
_ASKS = re.compile("申請|届出|請求|申出|申込|申立|願|届書")
_ACT = re.compile("[一-龥]{2}(?=[書証]?(?:は|には|をする|を行う|をし|に[当あ]た|について|の場合))")
_OF_AUTHORITY = re.compile("(?:条件|裁決|審理|聴聞|処分|の基準)(?:は|には|に際しては)、?$")
_THING = re.compile(f"({NOUN}{{2,4}})(?:は|には|においては)、?")
_LAST_NOUN = re.compile(f"{NOUN}+$")
_MAKES_OTHERS = re.compile("させる|[を、]求め|を?命[ずじ]")
_COMMANDS = re.compile("(?:命令|指示|勧告)(?:を[しす行]|は)")
_IN_ARTICLE = ("article", "paragraph")
_MAX_STEPS = 6
_MOSTLY = 0.6  # of a chapter's duties, for their actor to be taken for the rest


class Bound(NamedTuple):
    actors: tuple[str, ...] = ()
    source: str | None = None


class Actors:
    """Get one by `library.once(Actors, id)`."""

    def __init__(self, library: Library, document_id: str) -> None:
        self._library = library
        self._book: Book = library.view(Book, document_id)
        self._known: dict[tuple[str, int], Bound] = {}
        self._named: dict[str, tuple[str, ...]] = {}

    def of(self, rule: StoredRule, steps: int = _MAX_STEPS) -> Bound:
        """`steps` is how many other rules may be asked in turn, which ends any cycle."""
        if (key := (rule.rule_id, steps)) not in self._known:
            self._known[key] = self._find(rule, steps)
        return self._known[key]

    def cited(
        self, references: Sequence[Reference]
    ) -> Iterator[tuple["Actors", Sequence[StoredRule]]]:
        """The rules of each provision that is cited, in whichever law."""
        for reference in references:
            for target in targets(self._library, self._book.document_id, reference)[:3]:
                if target.document_id and target.provision_id:
                    other = self._library.once(Actors, target.document_id)
                    yield other, other._book.under(target.provision_id)

    def keepers_of(self, thing: str) -> tuple[str, ...]:
        """The one party whose name begins with a thing's: of 都市下水路, the 都市下水路管理者."""
        noun = _LAST_NOUN.search(thing[-20:])
        for stem in (noun[0][at:] for at in range(len(noun[0]) - 2)) if noun else ():
            if found := [each for each in self._all if each.startswith(stem)]:
                return tuple(found) if len(found) == 1 and found[0] != stem else ()
        return ()

    def _find(self, rule: StoredRule, steps: int) -> Bound:
        if named := self._stated(rule):
            return Bound(named, "everyone" if named == (ANYONE,) else "stated")
        if _ON_ANYONE.search(rule.effect) or self._spares_only(rule):
            return Bound((ANYONE,), "everyone")
        if found := next(filter(None, self._candidates(rule, steps - 1) if steps else ()), None):
            return Bound(tuple(found), "everyone" if ANYONE in found else "inherited")
        return Bound((ANYONE,), "everyone") if rule.modality == "prohibition" else Bound()

    def _stated(self, rule: StoredRule) -> tuple[str, ...]:
        if rule.rule_id not in self._named:
            self._named[rule.rule_id] = stated(self._library, self._book, rule)
        return self._named[rule.rule_id]

    def _spares_only(self, rule: StoredRule) -> bool:
        """免許を受けた者でなければ、…してはならない binds everyone else."""
        spared = (lead(each.text) for each in rule.conditions if each.polarity == "unless")
        return rule.modality == "prohibition" and any(parties(w, self._book.names) for w in spared)

    def _candidates(self, rule: StoredRule, steps: int) -> Iterator[Sequence[str]]:
        """From the surest sign to the least sure."""
        book = self._book
        rules = book.by_paragraph[rule.paragraph_id]
        at = bisect_left(rules, _number(rule), key=_number)
        earlier = rules[max(at - _MAX_STEPS, 0) : at]
        yield parties(rule.actor or "", book.names)
        yield from (self.of(other, steps).actors for other in reversed(earlier))
        words = topic = "".join(map(lead, rule.topics))
        references = book.references(rule)
        yield from self._by_citation(words, [r for r in references if r.text in words], steps)
        if rule.modality not in DUTIES:
            return
        if _OF_AUTHORITY.search(topic):
            yield self._authority
        conditions = [lead(each.text) for each in rule.conditions if each.polarity != "unless"]
        subjects = [subject_of(each, book.names) for each in conditions]
        yield from subjects[:1]
        words += "".join(conditions)
        yield from self._by_citation(words, [r for r in references if r.text in words], steps)
        yield from subjects[1:]
        yield from (self.of(other, steps).actors for other in self._before_in_article(rule))
        yield self.keepers_of(topic.partition("の")[0])
        yield self._usual(rule)
        entry = self._library.entry(book.document_id)
        is_act = own_rank(entry.title, entry.law_number) == Rank.ACT
        if is_act and conditions and not (topic or references):
            yield (ANYONE,)  # 動物を運ぶ場合には、…しなければならない。

    def _by_citation(
        self, words: str, references: Sequence[Reference], steps: int
    ) -> Iterator[Sequence[str]]:
        """前項の通知は: whoever gives that notice."""
        acts = _ACT.findall(words)
        for other, rules in self.cited(references):
            if not _COMMANDS.search(words):
                rules = [r for r in rules if not _MAKES_OTHERS.search(r.effect[-20:])]
            doing = [r for r in rules if any(a in r.effect.replace("届け出", "届出") for a in acts)]
            for rule in doing or [r for r in rules if r.modality in DUTIES] or rules[:1]:
                found = other.of(rule, steps).actors
                if _LEAVE.search(words) and not any(map(is_public, found)):
                    found = tuple(whose_leave(lead(rule.effect), (), other._book.names)) or found
                is_asked = _ASKS.search(words) and (
                    found == (ANYONE,) or (not doing and all(map(is_public, found)))
                )
                yield ("者",) if found and is_asked else found

    def _before_in_article(self, rule: StoredRule) -> list[StoredRule]:
        """The rule that makes the thing in question (計画には…), and then the last duty."""
        lineage = self._library.lineage(self._book.document_id, rule.paragraph_id)
        articles = [each for each in lineage if each.level == "article"]
        rules = self._book.under(articles[0].provision_id) if articles else []
        before = list(takewhile(lambda other: other is not rule, rules))
        thing = _THING.search("".join(map(lead, rule.topics)))
        making = [other for other in before if thing and f"{thing[1]}を" in lead(other.effect)]
        duties = [other for other in before if other.modality in DUTIES]
        return [*making[:1], *duties[-1:]]

    def _usual(self, rule: StoredRule) -> Sequence[str]:
        """The party of most duties in the same chapter: 賃金は、通貨で支払わなければならない。"""
        counts = self._by_chapter.get(self._chapter(rule), Counter())
        actors, count = next(iter(counts.most_common(1)), ((), 0))
        return actors if count >= max(3, _MOSTLY * counts.total()) else ()

    @cached_property
    def _by_chapter(self) -> dict[str | None, Counter[tuple[str, ...]]]:
        found: dict[str | None, Counter[tuple[str, ...]]] = {}
        for rule in self._book.rules.values():
            if rule.modality in DUTIES:
                found.setdefault(self._chapter(rule), Counter())[self._stated(rule)] += 1
        return found

    @cached_property
    def _all(self) -> set[str]:
        return {actor for counts in self._by_chapter.values() for each in counts for actor in each}

    @cached_property
    def _authority(self) -> Sequence[str]:
        """The public body with most of the law's powers."""
        powers = (r for r in self._book.rules.values() if r.modality == "permission" and r.actor)
        counts = Counter(tuple(parties(rule.actor or "")) for rule in powers)
        return next((each for each, _ in counts.most_common() if any(map(is_public, each))), ())

    def _chapter(self, rule: StoredRule) -> str | None:
        outline = self._library.outline(self._book.document_id, rule.paragraph_id)
        above = (
            each for each in outline.lineage(rule.paragraph_id) if each.level not in _IN_ARTICLE
        )
        return next((each.provision_id for each in above), None)


def _number(rule: StoredRule) -> int:
    return int(rule.rule_id.rpartition("#r")[2])
