"""Exceptions, overriding, application, sameness and reading as."""

import re
from collections.abc import Iterator

from lawlogic.statutes.extract.links.cited import Cited, CitedSentence
from lawlogic.statutes.extract.links.described import (
    MAY_DESCRIBE,
    described,
    lent_exceptions,
    waived,
)
from lawlogic.statutes.extract.links.index import WHOLE_LAW, LawIndex
from lawlogic.statutes.extract.rules.parsed import ParsedRule
from lawlogic.statutes.findings import DUTIES, Link, new_link
from lawlogic.statutes.syntax.brackets import around
from lawlogic.statutes.syntax.citations import Citation
from lawlogic.statutes.syntax.lexicon import LIST_JOINER, PROVISO
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence, text_of

# A quick look for the cues below, before a sentence is read closely
_MAY_RELATE = re.compile(
    "かかわらず|拘|関わらず|用(?:する[。ほも]|[しはせセス]|されな)|同様|同ジ|とあ(?=[るり])|トア|字句|適用については|例(?<!従前の例)[にニ](?:よる。|より、|依)"
)
_PROVISIONS = "(?:[のノ]規定)?"
# 第五条「の規定にかかわらず」
_OVERRIDES = re.compile(f"(?:{_PROVISIONS}|の定め)[にニ](?:かかわらず|[拘関]わ?らず|拘ラ[ズス])")
_THESE = re.compile("[^。]*?これらの規定にかかわらず")
# 前項「の規定の適用については」、第三者に該当しないものとする
_DOES_NOT_COUNT = re.compile(
    "(の規定の適用については)、[^。「]*((?:該当|算入|含ま?)[しめ]?ない)(?:ものとする)?。"
)
# 第五条「の規定は」…準用する, …については第五条「の規定を準用する」
_SUBJECT = re.compile(
    f"(?:(?:中[^、。]{{1,30}}に係る部分)?[のノ]規定[はハ]|は、)|{_PROVISIONS}[をヲ]、?(?=[適準]用)|{_PROVISIONS}[のノ](?=例[にニ][よ依])"
)
_APPLICATION = re.compile(
    "(?P<exception_to>[適準]用は?(?:(?:しない|されない)(?=[。、]|$|ほか|もの(?:とする|とし、)|こと[がと](?!な))|せず|セ[ズス]))"
    "|(?P<applies>[適準]用(?:する[。ほも]|し、|ス)|(?<![前条特])(?<!従前の)例[にニ](?:よる。|より、|依ル))"
)
# …も、前項「と同様とする」
_SAME_AS = re.compile("(?:の場合|の規定)?[とト](?=同様と[すし]|同様トス|同ジ)")
_SAME_AS_BEFORE = re.compile(
    "(?<![とト])(?:同様と(?:する|し)|同様トス|同様である|亦同[ジシじ])。?$"
)
# 第五条「中「」…」とあるのは
_REWORDS = re.compile("(?:[のノ]規定)?中「")
_APPLICATION_OF = re.compile("の規定の適用について")
# A rewording that goes with a 準用 leaves the provision as it is for everyone else.
_ONLY_AS_APPLIED = re.compile("^この場合において|^此ノ場合ニ於テ|と、?(?:それぞれ)?読み替える")
_CASE_LEFT_OUT = re.compile("(?:の|に規定する|に定める|の規定による)場合を除")
_NARROWS = re.compile("(?:この|此ノ)場合(?!.*読み替え)")
# 第一条から第十一条まで「の規定を除き」、この法律は…適用しない
_APART_FROM = re.compile(f"{_PROVISIONS}を除(?:き|いて)")
# The provisions that do not apply stand below, as items or in a table.
_THOSE_LISTED = re.compile("(?:次|各号|欄)に(?:掲げる|定める)規定[はを][^。]*?適用(?:しない|せず)")
_ONLY_CITES = re.compile(f"(?:の規定)?(?:{LIST_JOINER})?")


def relations(index: LawIndex, paragraph: ParsedParagraph) -> Iterator[Link]:
    """The links, other than penalties, from the rules of one paragraph."""
    stated: dict[ParsedSentence, list[ParsedRule]] = {}
    for rule in index.by_paragraph[paragraph.source.paragraph_id]:
        stated.setdefault(rule.sentence, []).append(rule)
    for sentence, rules in stated.items():
        text, place = sentence.text, sentence.source.citation
        if found := _to_sentence_before(paragraph, sentence):
            relation, before, words = found
            for each in before:
                targets, inferred = stated.get(each, []), each is not before[-1]
                if not targets and relation == "exception_to":  # an item, folded into a duty
                    targets = [r for r in index.rules_at(paragraph, each) if r.modality in DUTIES]
                yield from _links(rules, relation, targets, f"{place}: {words}", inferred=inferred)
        # Laws in katakana have no full stops, so a proviso may be in the sentence that it limits.
        if (at := text.find("但シ", 1)) > 0:
            limited = [rule for rule in rules if rule.statement.effect[-1].end <= at]
            provisos = [rule for rule in rules if rule.statement.effect[0].start > at]
            yield from _links(provisos, "exception_to", limited, f"{place}: 但シ")
        if sentence.citations and _MAY_RELATE.search(text):
            yield from _by_citation(CitedSentence(index, sentence), rules)
        for rule in (each for each in rules if each.modality == "exemption"):
            for targets, words, inferred in waived(index, rule):
                evidence = f"{place}: {words}"
                yield from _links([rule], "exception_to", targets, evidence, inferred=inferred)
        if len(sentence.citations) > 1 and rules[-1].modality == "application":
            for targets, words in lent_exceptions(index, sentence):
                yield from _links(
                    rules, "exception_to", targets, f"{place}: {words}", inferred=True
                )
        if "規定" in text and (cue := _THOSE_LISTED.search(sentence.masked)):
            for cited in _listed(index, paragraph):
                evidence = f"{place}: {cited.words}…{cue[0][cue[0].rindex('適用') :]}"
                yield from _links(rules, "exception_to", cited.rules, evidence)
        if sentence.citations and "場合を除" in text:
            yield from _cases_left_out(CitedSentence(index, sentence), rules)
        if sentence.citations and MAY_DESCRIBE.search(text):
            for relation, targets, words in described(index, sentence, rules):
                yield from _links(rules, relation, targets, f"{place}: {words}", inferred=True)


def _links(
    rules: list[ParsedRule],
    relation: str,
    targets: list[ParsedRule],
    evidence: str,
    via: str = "direct",
    law_wide: bool = False,
    inferred: bool = False,
) -> Iterator[Link]:
    how = via, evidence, (), law_wide, inferred
    return (new_link(r.rule_id, relation, t.rule_id, *how) for r in rules for t in targets)


def _to_sentence_before(
    paragraph: ParsedParagraph, sentence: ParsedSentence
) -> tuple[str, list[ParsedSentence], str] | None:
    """A proviso's or a 同様とする's relation, the sentences that it is to, and the words.

    A proviso limits all of the 本文, unless the last sentence has narrowed the case.
    """
    if not sentence.index:
        return None
    own = paragraph.item_of[sentence.index].own
    if sentence.is_proviso:
        relation, words = "exception_to", next(filter(sentence.text.startswith, PROVISO))
    elif same := _SAME_AS_BEFORE.search(sentence.text[-10:]):
        relation, words = "same_as", same[0].rstrip("。")
        own = [each for each in own if each is own[0] or not each.is_proviso]
    else:
        return None
    before = [each for each in own if each.index < sentence.index]
    if not before:
        return None
    reaches_back = sentence.is_proviso and not (
        any(each.is_proviso for each in before) or _NARROWS.match(before[-1].text)
    )
    return relation, before if reaches_back else before[-1:], words


def _by_citation(cited_in: CitedSentence, rules: list[ParsedRule]) -> Iterator[Link]:
    sentence = cited_in.sentence
    for members in cited_in.lists:
        if not (found := relation_to(sentence, members[-1])):
            continue
        relation, cue, wording = found
        as_applied = relation == "reads_as" and bool(_ONLY_AS_APPLIED.search(sentence.text))
        sources = [rule for rule in rules if rule.holds(sentence, members[-1].start)] or rules
        for cited in cited_in.cited(members):
            if cited.provision_id == WHOLE_LAW and relation != "exception_to":
                continue
            targets = cited.rules
            if wording and not cited.applied:
                targets = [rule for rule in targets if wording in text_of(rule.wording)] or targets
            targets = [rule for rule in targets if rule.sentence is not sentence]
            via = "applied" if cited.applied or as_applied else "direct"
            if law_wide := cited.provision_id == WHOLE_LAW:
                spared = _spared(cited_in)
                targets = [rule for rule in targets if rule not in spared]
            evidence = f"{cited_in.place}: {cited.words}{cue}"
            yield from _links(sources, relation, targets, evidence, via, law_wide)


def _listed(index: LawIndex, paragraph: ParsedParagraph) -> Iterator[Cited]:
    """What is cited by those of a paragraph's items and cells that say nothing else."""
    for sentence in index.listed_in(paragraph):
        cited_in = CitedSentence(index, sentence)
        lists = cited_in.lists
        between = map(cited_in.words_after, lists, [*lists[1:], None])
        if lists and not lists[0][0].first.start and all(map(_ONLY_CITES.fullmatch, between)):
            for members in lists:
                yield from cited_in.cited(members)


def _cases_left_out(cited_in: CitedSentence, rules: list[ParsedRule]) -> Iterator[Link]:
    """前項の場合を除き、…してはならない: what 前項 allows is an exception to this."""
    bans = [rule for rule in rules if rule.modality == "prohibition"]
    for members in cited_in.lists if bans else ():
        if cue := _CASE_LEFT_OUT.match(cited_in.words_after(members)):
            for cited in cited_in.cited(members):
                allowing = [rule for rule in cited.rules if rule.modality == "permission"]
                evidence = f"{cited_in.place}: {cited.words}{cue[0]}"
                yield from _links(allowing, "exception_to", bans, evidence)


def _spared(cited_in: CitedSentence) -> set[ParsedRule]:
    return {
        rule
        for members in cited_in.lists
        if _APART_FROM.match(cited_in.words_after(members))
        for cited in cited_in.cited(members)
        for rule in cited.rules
    }


def relation_to(sentence: ParsedSentence, citation: Citation) -> tuple[str, str, str] | None:
    """The relation to a citation, the words that show it, and any wording that it replaces."""
    words, at = sentence.masked, citation.through
    skipped = "の規定" if at > citation.after else ""  # as if its parenthesis came first
    rest = skipped + words[at:]
    if cue := _OVERRIDES.match(rest):
        return "overrides", cue[0], ""
    if (cue := _THESE.match(rest)) and citation is _last_before(sentence, at + cue.end()):
        return "overrides", "…これらの規定にかかわらず", ""
    if cue := _DOES_NOT_COUNT.match(rest):
        return "exception_to", f"{cue[1]}…{cue[2]}", ""
    if cue := _SAME_AS.match(rest):
        return "same_as", cue[0] + "同様", ""
    if (cue := _REWORDS.match(rest)) and ("」とあ" in words or "」トア" in words):
        start = at + cue.end() - len(skipped)
        wording = sentence.text[start : around(sentence.brackets, start).end - 1]
        return "reads_as", f"{cue[0]}{wording}」", wording
    if (cue := _APPLICATION_OF.match(rest)) and "字句" in words:
        return "reads_as", cue[0], ""
    if (cue := _SUBJECT.match(rest)) and (verb := _APPLICATION.search(rest, cue.end())):
        gap = "" if verb.start() == cue.end() else "…"
        if gap and not cue[0].rstrip("、").endswith(("は", "ハ")):
            return None  # 第五条の規定を適用する場合には、…を準用する
        return verb.lastgroup or "", cue[0] + gap + verb[0].rstrip("。、ほも"), ""
    return None


def _last_before(sentence: ParsedSentence, at: int) -> Citation | None:
    outside = [each for each in sentence.citations if each.start < at and not each.bracket.depth]
    return outside[-1] if outside else None
