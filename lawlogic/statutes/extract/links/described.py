"""Exemptions that say what their target is about, instead of only citing it."""

import re
from collections.abc import Iterator

from lawlogic.statutes.extract.links.cited import Cited, CitedSentence
from lawlogic.statutes.extract.links.index import LawIndex
from lawlogic.statutes.extract.rules.parsed import ParsedRule
from lawlogic.statutes.syntax.citations import Citation
from lawlogic.statutes.syntax.lexicon import LIST_JOINER, NOUN
from lawlogic.statutes.syntax.sentence import ParsedSentence, text_of

MAY_DESCRIBE = re.compile("に関する規定|にかかわらず|できる")

_SUBJECT = f"{NOUN}+(?:の{NOUN}+)?"
# この章「で定める労働時間、休憩及び休日」に関する規定は, 第五条「の期間」にかかわらず
_ABOUT = re.compile(
    f"(?:で定める|に定める|に規定する|中|の)({_SUBJECT}(?:{LIST_JOINER}{_SUBJECT})*)"
)
_SET_ASIDE = re.compile(
    "(?P<overrides>(?:に関する規定)?にかかわらず)"
    "|(?P<exception_to>に関する規定は、?[^。]*?[適準]用しない)"
)
# 第五条の労働時間「を延長し」, 第六条の休日「に労働させる」ことができる
_DEPARTS = re.compile("を(?:延長|短縮|超えて|こえて|免除)|に労働させ")
_JOINER = re.compile(LIST_JOINER)


def described(
    index: LawIndex, sentence: ParsedSentence, rules: list[ParsedRule]
) -> Iterator[tuple[str, list[ParsedRule], str]]:
    """Each relation that a sentence's rules have, with its targets and the words that show it."""
    cited_in = CitedSentence(index, sentence)
    waiting: list[
        tuple[list[Citation], str]
    ] = []  # 第五条の労働時間「又は」第六条の休日に関する規定
    for members, following in zip(cited_in.lists, [*cited_in.lists[1:], None], strict=False):
        words = cited_in.words_after(members, following)
        if not (about := _ABOUT.match(words)) or about[1].startswith("規定"):
            waiting = []
            continue
        waiting.append((members, about[1]))
        if _JOINER.fullmatch(words, about.end()):
            continue
        cue = _SET_ASIDE.match(cited_in.words_after(members), about.end())
        if not cue and rules[-1].modality == "permission":
            is_effect = any(
                p.holds(sentence, members[-1].start) for p in rules[-1].statement.effect
            )
            cue = _DEPARTS.match(words, about.end()) if is_effect else None
        for listed, subjects in waiting if cue else ():
            for cited in cited_in.cited(listed):
                targets = [r for r in _about(index, cited, subjects) if r.sentence is not sentence]
                shown = f"{cited.words}…{subjects}{cue[0][:12] if cue else ''}"
                yield (cue and cue.lastgroup) or "overrides", targets, shown
        waiting = []


def _about(index: LawIndex, cited: Cited, subjects: str) -> list[ParsedRule]:
    """In a chapter, the rules whose caption or effect has a subject. An article is meant whole."""
    if not index.is_above_articles(cited.provision_id):
        return [rule for rule in cited.rules if rule.modality != "permission"]
    words = _JOINER.split(subjects)
    return [
        rule
        for rule in cited.rules
        if any(word in (index.caption(rule) or text_of(rule.effect)) for word in words)
    ]
