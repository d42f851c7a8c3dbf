"""Matching one order's provisions with the phrases that a law leaves to it."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from lawlogic.statutes.collection.resolving import positions
from lawlogic.statutes.cues import Claim, Delegating, Opening
from lawlogic.statutes.syntax.addresses import ARTICLE, MAIN, PARAGRAPH, THIS_LAW, Address
from lawlogic.statutes.syntax.lexicon import KANJI, KATAKANA
from lawlogic.statutes.syntax.mentions import MENTION
from lawlogic.statutes.syntax.outline import Outline

_TERM = re.compile(f"[{KANJI}{KATAKANA}]{{2,}}")
_HIRAGANA = re.compile("[ぁ-ん]+")
_JOINT = re.compile(
    "(?:の規定)?(?:に規定する|に定める|に掲げる|に基づ[きく]|によ(?:[るり]|[つっ]て))?"
)
# 前条に定めるもののほか、「凧の登録」に関し必要な事項は、政令で定める。
_BEFORE_SUBJECT = re.compile(".*(?:の(?:ほか|外)|令で(?:定め)?)、")
# Words that every subject has. Nothing is left of a catch-all: この法律の実施のため必要な手続.
_EMPTY_WORDS = re.compile(
    "[各諸]?(?:事項|必要|細目|細則|範囲|手続|方法|様式|基準|規定|実施|施行|執行|法律|政令|適用|場合|技術的読替|経過措置"
    "|組織|運営|所掌事務|所要|合理的|範囲内|判断|制定|改廃|命令|制定又|罰則)[及又並若]?"
)
_THING = re.compile(".*(?:[るたな]|上の)|(?:以[上下内]|内|等)$")  # what is around it in a phrase
_ANYTHING = ("者", "場合", "もの", "とき", "")  # Every sentence speaks of these.
_NEAR = 12  # articles of an order from one that cites the law, within which its place is known
_FOUND = 0.6  # the share of some words' letters that must be near a phrase, for them to fit it


class Fill(NamedTuple):
    phrase: Delegating
    provision_id: str
    citation: str
    basis: str


class _Scope(NamedTuple):
    """A phrase that leaves a whole subject, and the stretches of the law that it speaks of."""

    phrase: Delegating
    key: str
    stretches: list[range]

    def holds(self, position: int) -> bool:
        return any(position in each for each in self.stretches)


class Phrases:
    """A law's phrases for one rank of instrument, by their positions in its outline."""

    def __init__(self, outline: Outline, phrases: Sequence[Delegating]) -> None:
        self.outline = outline
        self._phrases = [each for each in phrases if each.provision_id in outline.positions]
        self._phrases.sort(key=lambda each: outline.positions[each.provision_id])
        self._positions = [outline.positions[each.provision_id] for each in self._phrases]

    def between(self, start: int, stop: int) -> list[Delegating]:
        return self._phrases[
            bisect_left(self._positions, start) : bisect_left(self._positions, stop)
        ]

    def at(self, position: int) -> list[Delegating]:
        """Those in a provision or, for an item with none, in the words that lead to it."""
        outline = self.outline
        found = self.between(position, outline.stops[position])
        while not found and outline.levels[position] > PARAGRAPH and outline.parents[position] >= 0:
            position = outline.parents[position]
            found = self.between(position, position + 1)
        return found

    @cached_property
    def scopes(self) -> list[_Scope]:
        """The narrowest first."""
        scopes = [
            _Scope(each, _key(each), [self._around(p) for p in each.about or [each.provision_id]])
            for each in self._phrases
            if each.kind in ("subject", "departure")
        ]
        return sorted(scopes, key=lambda scope: sum(map(len, scope.stretches)))

    def _around(self, provision_id: str) -> range:
        position = self.outline.positions.get(provision_id)
        if position is None:
            return range(0)
        article = self.outline.enclosing(position, ARTICLE)
        position = position if article is None else article
        return range(position, self.outline.stops[position])


def by_citation(phrases: Phrases, claims: Sequence[Claim]) -> list[Fill]:
    """Echoes come first, for a thing that one has supplied is not left for a mere citation."""
    fills: list[Fill] = []
    echoed: set[Delegating] = set()
    for claim in sorted(claims, key=lambda each: each.role != "echo"):
        for position in positions(phrases.outline, claim.target):
            if claim.role == "echo":
                cited = phrases.outline.provisions[position].provision_id
                found = _echoed(claim, cited, phrases.at(position))
                echoed.update(found)
            elif claim.role == "departure":
                departing = [each for each in phrases.scopes if each.phrase.kind == "departure"]
                found = [each.phrase for each in departing if each.holds(position)][:1]
            else:
                is_wide = len(phrases.outline.members(position, PARAGRAPH)) > 1
                found = _taken_up(claim, phrases.at(position), echoed, is_wide)
            basis = "echo" if claim.role == "echo" else "citation"
            fills += [Fill(each, claim.provision_id, claim.citation, basis) for each in found]
    return fills


def _echoed(claim: Claim, cited: str, phrases: Sequence[Delegating]) -> list[Delegating]:
    """Of several phrases, those whose words the claim repeats furthest."""
    named = _TERM.match(claim.after)

    def score(phrase: Delegating) -> tuple[bool, bool, int, bool, bool]:
        words = _shared(claim.after, phrase.after) + _shared(
            claim.before[::-1], phrase.before[::-1]
        )
        # 政令で定める書類は may take up 書類であって政令で定めるもの.
        has_it = bool(named and _found([named[0]], phrase.before + phrase.after))
        is_cited = phrase.provision_id == cited
        return (
            phrase.instrument == claim.instrument,
            has_it,
            words,
            is_cited,
            phrase.kind != "manner",
        )

    scores = {phrase: score(phrase) for phrase in phrases}
    best = max(scores.values(), default=None)
    found = [phrase for phrase in phrases if scores[phrase] == best]
    # An order that a renumbering left behind names another thing.
    if named and best and not best[1]:
        return [each for each in found if each.kind != "thing" or _thing(each) in _ANYTHING]
    return found


def _taken_up(
    claim: Claim, phrases: Sequence[Delegating], echoed: Collection[Delegating], is_wide: bool
) -> list[Delegating]:
    """What a citation with no echo fills: 法第五条の規定による届出は…, 法第五条の手数料の額は…"""
    things = [p for p in phrases if p.kind == "thing" and p not in echoed and _names(claim, p)]
    open_ = [phrase for phrase in phrases if phrase.kind != "thing"]
    about = _TERM.findall(_JOINT.sub("", claim.after, 1))[:3]
    scores = [_found(about, phrase.after) for phrase in open_]
    # A long list or a whole article is cited for many reasons.
    least = max([*scores, _FOUND if is_wide or claim.role == "list" else 0])
    return things or [p for p, score in zip(open_, scores, strict=True) if score >= least]


def _names(claim: Claim, phrase: Delegating) -> bool:
    """Whether a sentence goes on to the thing that a phrase leaves open."""
    thing = _thing(phrase)
    if thing not in _ANYTHING:
        return thing in claim.after
    topic, is_stated, _ = claim.after.partition("は、次")
    return bool(is_stated) and topic.endswith((thing, *_TERM.findall(phrase.before)[-1:]))


def by_subject(
    phrases: Phrases, openings: Sequence[Opening], names: Collection[str], cited: Sequence[Fill]
) -> Iterator[Fill]:
    """Articles that cite no phrase. An order follows its law's sequence, which is a guide."""
    outline = phrases.outline
    done = {fill.provision_id.rpartition(".p")[0] for fill in cited}
    supplied = {fill.phrase for fill in cited if fill.phrase.kind == "thing"}
    # The articles that cite this law, and where
    places = {
        number: at
        for number, each in enumerate(openings)
        if each.law in names
        if (at := outline.find(Address(THIS_LAW, MAIN, ((ARTICLE, tuple(each.article)),))))
        is not None
    }
    anchors, follows_another = list(places), False
    for number, opening in enumerate(openings):
        follows_another = number not in places if opening.law else follows_another
        if follows_another or not opening.words or opening.provision_id in done:
            continue
        after = bisect_left(anchors, number)
        near = [number] if opening.law else anchors[max(after - 1, 0) : after + 1]
        if not (around := [places[each] for each in near if abs(each - number) <= _NEAR]):
            continue
        stop = outline.stops[max(around)] if after < len(anchors) else len(outline.stops)
        between = [each for each in phrases.between(min(around), stop) if each not in supplied]
        # What is in the law's title is in most of its phrases.
        caption = [t for t in _TERM.findall(opening.caption) if not any(t in n for n in names)]
        found = _on_its_subject(phrases, opening, around) or _named(opening, caption, between)
        yield from (Fill(each, opening.provision_id, opening.citation, "subject") for each in found)


def _on_its_subject(phrases: Phrases, opening: Opening, around: Sequence[int]) -> list[Delegating]:
    words = opening.caption + opening.words
    scopes = (each for each in phrases.scopes if each.key and each.key in words)
    return [each.phrase for each in scopes if any(map(each.holds, around))][:1]


def _named(
    opening: Opening, caption: Sequence[str], phrases: Sequence[Delegating]
) -> list[Delegating]:
    """By its caption. One that cites a provision, and fills nothing there, needs a thing named."""
    things = [each for each in phrases if each.kind == "thing" and _thing(each) not in _ANYTHING]
    things = [each for each in things if _thing(each) in opening.caption]
    if opening.law:
        return [each for each in things if [_thing(each)] == caption[-1:]][:1]
    scores = {}
    for each in [each for each in phrases if each.kind != "thing" or each in things]:
        context = each.before + each.after
        has_head = any(len(head) > 3 and head in context for head in caption[-1:])
        if (fit := max(_found(caption, context), has_head * _FOUND)) >= _FOUND:
            scores[each] = fit, _found(_TERM.findall(context), opening.words)
    return [max(scores, key=scores.__getitem__)] if scores else []


def _thing(phrase: Delegating) -> str:
    return _THING.sub("", phrase.text)


def _key(phrase: Delegating) -> str:
    """The last word of a subject that says something: 凧の「登録」に関し必要な事項."""
    subject = MENTION.sub("、", _BEFORE_SUBJECT.sub("", phrase.before, 1))
    terms = [term for term in _TERM.findall(subject) if not _EMPTY_WORDS.fullmatch(term)]
    return terms[-1] if terms and phrase.kind == "subject" else ""


def _found(terms: Sequence[str], text: str) -> float:
    """The share of the terms' letters that stand in pairs in a text, where 届け出 is 届出."""
    text = _without_hiragana(text)
    found = 0
    for term in terms:
        pairs = [at for at in range(len(term) - 1) if term[at : at + 2] in text]
        found += len({*pairs, *(at + 1 for at in pairs)})
    return found / (sum(map(len, terms)) or 1)


@lru_cache(maxsize=4096)
def _without_hiragana(text: str) -> str:
    return _HIRAGANA.sub("", text)


def _shared(one: str, other: str) -> int:
    """The length of the beginning that two texts have in common."""
    return sum(takewhile(bool, map(eq, one, other)))
