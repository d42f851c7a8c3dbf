"""Exceptions, overriding, application, sameness and reading as."""

import re
from collections.abc import Iterator

from lawlogic.statutes.extract.links.citations import Citation, CitedSentence
from lawlogic.statutes.extract.links.index import WHOLE_LAW, LawIndex
from lawlogic.statutes.findings import Link, Rule
from lawlogic.statutes.law import Paragraph, Sentence
from lawlogic.statutes.syntax.brackets import normalise
from lawlogic.statutes.syntax.wording import PROVISO, masked

# A quick look for the cues below, before a sentence is read closely
_MAY_RELATE = re.compile(
    "かかわらず|拘|関わらず|用(?:する[。ほも]|[しはせセス]|されな)|同様|同ジ|とあ(?=[るり])|トア|字句|例(?<!従前の例)[にニ](?:よる。|より、|依)"
)
_PROVISIONS = "(?:[のノ]規定)?"
# 第五条「の規定にかかわらず」
_OVERRIDES = re.compile(f"(?:{_PROVISIONS}|の定め)[にニ](?:かかわらず|[拘関]わ?らず|拘ラ[ズス])")
# 第五条「の規定は」…準用する, …については第五条「の規定を準用する」
_SUBJECT = re.compile(
    f"(?:[のノ]規定[はハ]|は、)|{_PROVISIONS}[をヲ]、?(?=[適準]用)|{_PROVISIONS}[のノ](?=例[にニ][よ依])"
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
_REWORDS = re.compile("(?:[のノ]規定)?中「([^」]*)")
_APPLICATION_OF = re.compile("の規定の適用について")
# A rewording that goes with a 準用 leaves the provision as it is for everyone else.
_ONLY_AS_APPLIED = re.compile("^この場合において|^此ノ場合ニ於テ|と、?(?:それぞれ)?読み替える")


def relations(index: LawIndex, paragraph: Paragraph) -> Iterator[Link]:
    """The links, other than penalties, from the rules of one paragraph."""
    for at in dict.fromkeys(r.sentence_index for r in index.by_paragraph[paragraph.paragraph_id]):
        sentence = paragraph.sentences[at]
        if sentence.text.startswith(PROVISO):
            proviso = next(words for words in PROVISO if sentence.text.startswith(words))
            yield from _to_sentence_before(index, paragraph, at, "exception_to", proviso)
        elif at and (same := _SAME_AS_BEFORE.search(sentence.text[-10:])):
            yield from _to_sentence_before(index, paragraph, at, "same_as", same[0].rstrip("。"))
        if sentence.text.find("但シ", 1) > 0:
            yield from _proviso_inside(index.rules_at(paragraph, at), sentence)
        may_relate = _MAY_RELATE.search(sentence.text)
        if may_relate and (_is_cited(index, paragraph, at) or _exempts(sentence.text)):
            rules = index.rules_at(paragraph, at)
            yield from _by_citation(index, CitedSentence(index, paragraph, at), rules)


def _is_cited(index: LawIndex, paragraph: Paragraph, at: int) -> bool:
    references = index.references.get((paragraph.paragraph_id, at), ())
    return any(reference.target_provision_id for reference in references)


def _exempts(text: str) -> bool:
    """この法律は、…には適用しない cites no provision."""
    return "適用しない" in text or "適用セ" in text


def _to_sentence_before(
    index: LawIndex, paragraph: Paragraph, at: int, relation: str, words: str
) -> Iterator[Link]:
    sentences, before = paragraph.sentences, at - 1
    while relation == "same_as" and before > 0 and sentences[before].text.startswith(PROVISO):
        before -= 1
    if before < 0 or sentences[before].provision_id != sentences[at].provision_id:
        return
    rules = index.by_paragraph[paragraph.paragraph_id]
    evidence = f"{sentences[at].citation}: {words}"
    for rule in index.rules_at(paragraph, at):
        for target in rules:
            if target.sentence_index == before:
                yield Link(rule.rule_id, relation, target.rule_id, "direct", evidence)


def _proviso_inside(rules: list[Rule], sentence: Sentence) -> Iterator[Link]:
    """Laws in katakana have no full stops, so a proviso may be in the sentence that it limits."""
    main, _, proviso = sentence.text.partition("但シ")
    limited = [rule for rule in rules if rule.effect in main]
    for rule in rules:
        if rule not in limited and rule.effect in proviso:
            for target in limited:
                evidence = f"{sentence.citation}: 但シ"
                yield Link(rule.rule_id, "exception_to", target.rule_id, "direct", evidence)


def _by_citation(index: LawIndex, sentence: CitedSentence, rules: list[Rule]) -> Iterator[Link]:
    text = sentence.text
    words = masked(text)
    rewords_quotation = "」とあ" in words or "」トア" in words
    for citation in sentence.citations:
        found = _relation(text, words, citation, rewords_quotation)
        if found is None:
            continue
        relation, cue, wording = found
        as_applied = relation == "reads_as" and bool(_ONLY_AS_APPLIED.search(text))
        sources = _holding(rules, text[citation[-1].start : citation[-1].after + 4])
        for cited in sentence.cited(citation):
            targets = cited.rules
            if cited.provision_id == WHOLE_LAW and relation != "exception_to":
                continue
            if wording and not cited.applied:
                targets = [rule for rule in targets if wording in rule.text] or targets
            via = "applied" if cited.applied or as_applied else "direct"
            evidence = f"{sentence.place}: {cited.words}{cue}"
            for rule in sources:
                for target in targets:
                    if (target.paragraph_id, target.sentence_index) != (
                        rule.paragraph_id,
                        rule.sentence_index,
                    ):
                        yield Link(rule.rule_id, relation, target.rule_id, via, evidence)


def _relation(
    text: str, words: str, citation: Citation, rewords_quotation: bool
) -> tuple[str, str, str] | None:
    """The relation to a citation, the words that show it, and any wording that it replaces."""
    after = citation[-1].after
    if text.startswith("）", after - 1) and text.startswith("の規定（", citation[-1].end):
        text = text[: after - 3] + "の規定" + text[after:]  # as if the parenthesis came first
        after -= 3
    if cue := _OVERRIDES.match(text, after):
        return "overrides", cue[0], ""
    if cue := _SAME_AS.match(text, after):
        return "same_as", cue[0] + "同様", ""
    if rewords_quotation and (cue := _REWORDS.match(text, after)):
        return "reads_as", cue[0] + "」", cue[1]
    if (cue := _APPLICATION_OF.match(text, after)) and "字句" in words:
        return "reads_as", cue[0], ""
    if (cue := _SUBJECT.match(text, after)) and (verb := _APPLICATION.search(words, cue.end())):
        gap = "" if verb.start() == cue.end() else "…"
        if gap and not cue[0].rstrip("、").endswith(("は", "ハ")):
            return None  # 第五条の規定を適用する場合には、…を準用する
        return verb.lastgroup or "", cue[0] + gap + verb[0].rstrip("。、ほも"), ""
    return None


def _holding(rules: list[Rule], words: str) -> list[Rule]:
    """Of one sentence's rules, those in which some words stand."""
    return (
        [rule for rule in rules if words in normalise(rule.text)] or rules
        if len(rules) > 1
        else rules
    )
