"""The parties that a rule's own sentence names."""

import re
from collections.abc import Mapping, Sequence

from lawlogic.statutes.collection.duties.book import Book, StoredRule
from lawlogic.statutes.collection.duties.wording import lead, plain
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.findings import Condition
from lawlogic.statutes.syntax.lexicon import NOUN
from lawlogic.statutes.syntax.parties import parties

_SUBJECT = re.compile("(?:(?<![にてとで])[はも]|(?<![ニテト])ハ)、?$")
_POINTS_TO_ITEMS = re.compile(f"(?:次|左|各号)に(?:掲げる|定める){NOUN}+$")
# 合併の場合に「あつては」清算人、…
_BY_CASE = re.compile("(?:あ[つっ]て|おいて|とき|場合に?)は、?")
_TOGETHER = re.compile("([^、]+と[^、]+と)が")
_NOMINATIVE = re.compile("が(?!あ[つっるり]|な[いく]|でき)")
# 組合が「行う事業」: the subject only of a clause that describes a noun
_DESCRIBING = re.compile(f"[^、を]{{0,8}}(?:行な?う|する|した|定める){NOUN}")
# 試験員は、…「選任しなければならない」: the topic is the one who is chosen.
_CHOSEN = re.compile("(?:(?:[^をが]|を(?:備え|有す))*、)?(?:選任|任命|指名)しなければならない。")


def stated(library: Library, book: Book, rule: StoredRule) -> tuple[str, ...]:
    names, effect = book.names, lead(rule.effect)
    if effect.endswith("しなければならない。") and _CHOSEN.fullmatch(effect):
        return named_in(rule.topics[:-1], (), names)
    if found := named_in(rule.topics, rule.conditions, names):
        return (found == ("者",) and _listed(library, book, rule)) or found
    # The tagger may leave the topic inside another part.
    for words in (effect, *(lead(each.text) for each in rule.conditions)):
        if found := named_in([clause + "は" for clause in words.split("は、")[:-1]], (), names):
            return found
    if together := _TOGETHER.match(effect):
        return tuple(parties(together[1], names))
    is_own = rule.actor and f"{rule.actor}が" in rule.effect
    return tuple(parties(rule.actor or "", names)) if is_own else ()


def named_in(
    topics: Sequence[str], conditions: Sequence[Condition], names: Mapping[str, bool]
) -> tuple[str, ...]:
    """The parties that are a rule's topic."""
    for topic in topics:
        words, _, items = plain(topic).partition("\n")
        if not (mark := _SUBJECT.search(words, max(len(words) - 3, 0))):
            continue
        words = words[: mark.start()]
        if words.endswith("〕"):
            words = words[words.rfind("〔") + 1 : -1]
        elif _POINTS_TO_ITEMS.search(words[-30:]):
            lines = items.split("\n") if items else [lead(each.text) for each in conditions]
            if listed := [
                p for line in lines for p in _parties(line.partition("　")[2] or line, names)
            ]:
                return tuple(dict.fromkeys(listed))
        if found := _parties(words, names):
            return tuple(found)
    return ()


def subject_of(clause: str, names: Mapping[str, bool]) -> list[str]:
    """使用者, in 使用者が労働時間を延長した場合."""
    for mark in _NOMINATIVE.finditer(clause):
        found = parties(clause[: mark.start()], names)
        if found and not _DESCRIBING.match(clause, mark.end()):
            return found
    return []


def _parties(words: str, names: Mapping[str, bool]) -> list[str]:
    cases = _BY_CASE.split(words) if "は" in words else [words]
    found = parties(cases[-1], names)
    for case in cases[1:-1] if found else ():
        found[:0] = parties(case.rpartition("、")[0], names)
    return list(dict.fromkeys(found))


def _listed(library: Library, book: Book, rule: StoredRule) -> tuple[str, ...]:
    """当該各号に定める者, where the items go with an earlier sentence."""
    if not any(topic.startswith("当該各号に定める者") for topic in rule.topics):
        return ()
    passages = library.passages(book.document_id, rule.paragraph_id)
    values = {p.provision_id: p.text for p in passages if p.provision_id != rule.paragraph_id}
    found = (party for text in values.values() for party in parties(plain(text), book.names))
    return tuple(dict.fromkeys(found))
