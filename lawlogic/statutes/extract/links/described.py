"""Exemptions that say what their target is about, instead of only citing it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lawlogic.statutes.extract.links.breaches import BINDING, left_undone
from lawlogic.statutes.extract.links.cited import Cited, CitedSentence
from lawlogic.statutes.extract.links.index import LawIndex
from lawlogic.statutes.extract.rules.parsed import ParsedRule
from lawlogic.statutes.syntax.citations import Citation
from lawlogic.statutes.syntax.lexicon import KANJI, LIST_JOINER, NOUNS
from lawlogic.statutes.syntax.sentence import ParsedSentence, bare_of, text_of

MAY_DESCRIBE = re.compile("に関する規定|にかかわらず|できる")

_SUBJECT = f"{NOUNS}(?:の{NOUNS}){{0,3}}"
# この章「で定める労働時間、休憩及び休日」に関する規定は, 第五条「の期間」にかかわらず
_ABOUT = re.compile(
    f"(?:で定める|に定める|に規定する|の規定による|中|の)({_SUBJECT}(?:{LIST_JOINER}{_SUBJECT})*)"
)
_SET_ASIDE = re.compile(
    "(?P<overrides>(?:に関する規定)?にかかわらず|に関する規定について[^。]*別段の定め)"
    "|(?P<exception_to>に関する規定は、?[^。]*?[適準]用しない)"
)
# 第五条の労働時間「を延長し」, 第六条の休日「に労働させる」ことができる
_DEPARTS = re.compile("を(?:延長|短縮|超えて|こえて|免除)|に労働させ|に[代替か]え")
_IN_A_CASE = re.compile("[^。]*?(?:場合|とき)")  # Then it says what has been done, not what may be.
# 前項の「期間」は、…「短縮する」ことができる
_LIMIT = re.compile("期間|期限|日数")
_MOVES_LIMIT = re.compile("[^。]*(?:(?:期間|期限|日数)[をは]、?|これを)(?:延長|伸長|短縮)")
_IN_THAT_CASE = re.compile("の場合|の規定による|に規定する")
_FILES = re.compile("届け出|報告")
# 第五条「の規定による届出をすることを要しない」
_WAIVED = re.compile(
    "(?:の規定による|の|に規定する)(?:(?!場合|とき)[^、。]){1,30}?(?:[をは]、?[^、。]{0,10}?)"
    "(?:要しない|要せず|なくても?よい|必要[がは]ない)"
)
_WAIVED_ACT = re.compile(
    f"({NOUNS}(?:{LIST_JOINER}{NOUNS})*)(?:を(?:行わ|し)なくても?よい|を(?:行う|する)ことを要しない|の責め?を免れる)"
)
_JOINER = re.compile(LIST_JOINER)


def described(
    index: LawIndex, sentence: ParsedSentence, rules: list[ParsedRule]
) -> Iterator[tuple[str, list[ParsedRule], str]]:
    """Each relation that a sentence's rules have, with its targets and the words that show it."""
    cited_in = CitedSentence(index, sentence)
    waiting: list[tuple[list[Citation], str]] = []  # 第五条の期間「又は」第六条の休日に関する規定
    for members, following in zip(cited_in.lists, [*cited_in.lists[1:], None], strict=False):
        words = cited_in.words_after(members, following)
        if not (about := _ABOUT.match(words)):
            waiting = []
            continue
        waiting.append((members, about[1]))
        if _JOINER.fullmatch(words, about.end()):
            continue
        if cue := _cue(about[1], cited_in.words_after(members)[about.end() :], rules[-1]):
            shown = cue[0] if len(cue[0]) < 20 else f"…{cue[0][-6:]}"
            for listed, subjects in waiting:
                every = list(cited_in.cited(listed))
                for cited in every:
                    targets = _about(index, cited, subjects, is_alone=len(every) <= len(listed))
                    targets = [rule for rule in targets if rule.sentence is not sentence]
                    yield cue.lastgroup or "overrides", targets, f"{cited.words}…{subjects}{shown}"
        waiting = []


def _cue(subjects: str, rest: str, rule: ParsedRule) -> re.Match[str] | None:
    """The words after the subjects that set them aside, or that allow something else."""
    if subjects.startswith("規定"):
        return None
    if (cue := _SET_ASIDE.match(rest)) or rule.modality != "permission":
        return cue
    cue = _DEPARTS.match(rest) or (_MOVES_LIMIT.match(rest) if _LIMIT.search(subjects) else None)
    return cue if cue and not _IN_A_CASE.match(rest, cue.end()) else None


def lent_exceptions(
    index: LawIndex, sentence: ParsedSentence
) -> Iterator[tuple[list[ParsedRule], str]]:
    """第五条ただし書の規定は、前項の場合について準用する: the duties of 前項, and the words."""
    cited_in = CitedSentence(index, sentence)
    for lent, members in pairwise(cited_in.lists):
        cue = _IN_THAT_CASE.match(cited_in.words_after(members))
        if cue and cited_in.words_after(lent, members).startswith("の規定は"):
            rules = [rule for cited in cited_in.cited(lent) for rule in cited.rules]
            # A proviso that comes with its own duty limits only that one.
            bound = {rule.paragraph_id for rule in rules if rule.modality in BINDING}
            if any(_lifts(rule) and rule.paragraph_id not in bound for rule in rules):
                for cited in cited_in.cited(members):
                    duties = [rule for rule in cited.rules if rule.modality in BINDING]
                    yield duties, f"{cited.words}{cue[0]}…準用"


def _lifts(rule: ParsedRule) -> bool:
    if rule.modality == "permission":
        return _MOVES_LIMIT.match(text_of(rule.effect)) is not None
    return rule.modality in ("exception", "non_application", "exemption")


def waived(index: LawIndex, rule: ParsedRule) -> Iterator[tuple[list[ParsedRule], str, bool]]:
    """The duties that …することを要しない lifts, the words, and whether that is inferred."""
    cited_in, effect = CitedSentence(index, rule.sentence), bare_of(rule.effect)
    found = False
    for members in cited_in.lists:
        cue = _WAIVED.match(cited_in.words_after(members))
        if not (cue and rule.holds(rule.sentence, members[-1].start)):
            continue
        for cited in cited_in.cited(members):
            duties = [r for r in left_undone(index, cited, cue[0]) if r.modality in BINDING]
            found |= bool(duties)
            yield duties, f"{cited.words}{cue[0]}", False
    if not (found or rule.sentence.is_proviso) and (act := _WAIVED_ACT.search(effect)):
        nouns = _JOINER.split(act[1])
        duties = [
            duty
            for duty in index.rules_of(index.chapter_of(rule))
            if duty.modality == "obligation"
            and any(
                f"{noun}を{verb}" in text_of(duty.effect)[-40:] for noun in nouns for verb in "行し"
            )
        ]
        yield duties, act[0], True


def _about(index: LawIndex, cited: Cited, subjects: str, is_alone: bool) -> list[ParsedRule]:
    """A provision cited by itself is meant whole. Among many, the subjects choose."""
    rules = [rule for rule in cited.rules if rule.modality not in ("permission", "application")]
    in_chapter = index.is_above_articles(cited.provision_id)
    if is_alone and not in_chapter:
        return rules
    subject = re.compile("|".join(map(re.escape, _JOINER.split(subjects))))
    alone = re.compile(f"(?<![{KANJI}])(?:{subject.pattern})")

    def is_meant(rule: ParsedRule) -> bool:
        effect, caption = text_of(rule.effect), index.caption(rule)
        if rule.modality == "prohibition":
            return not in_chapter or bool(subject.search(caption) or alone.search(effect))
        is_about = subject.search(caption or effect) if in_chapter else alone.search(effect)
        return bool(is_about) and not _FILES.search(effect[-20:])

    return list(filter(is_meant, rules))
