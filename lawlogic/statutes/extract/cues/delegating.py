"""Both ends of a delegation: the phrase that delegates, and the citation that takes it up."""

import re
from collections.abc import Iterator

from lawlogic.statutes.cues import Claim, Delegating
from lawlogic.statutes.extract.references import References
from lawlogic.statutes.syntax.brackets import around
from lawlogic.statutes.syntax.citations import Citation, citation_lists
from lawlogic.statutes.syntax.instruments import Rank, delegating_phrases, rank_of
from lawlogic.statutes.syntax.lexicon import NOUN
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence

_CONTEXT = 40  # characters
_WHAT_IS_LEFT = re.compile(f"ところ(?:により|による|に従い)?|もの|とき|{NOUN}{{0,20}}")
# 前項「の」政令で定める基準 speaks of a delegation that is made elsewhere.
_REFERS_BACK = re.compile("(?:の規定)?(?:の|に規定する|に基づく|による|に掲げる)")
# The names by which an order calls the instruments above it
_ABOVE = re.compile("(?:同?[法令]|施行令|政令|条例)(?:第|附則|別表)")
_ENDS_TOPIC = re.compile("(?<![又若])は(?:、|次|[^ぁ-ん])")


def find_delegating(paragraph: ParsedParagraph, own: Rank) -> Iterator[Delegating]:
    if paragraph.source.paragraph_id.rpartition(".")[2].startswith("q"):
        return  # An amendment quotes another law.
    for sentence in paragraph.sentences:
        text = sentence.text
        for start, end, instrument in delegating_phrases(text):
            if (rank_of(instrument) or 0) <= own or _only_mentions(sentence, start):
                continue
            what = _WHAT_IS_LEFT.match(text, end) if text[end - 1] in "るた" else None
            phrase = sentence.phrase(start, what.end() if what else end)
            span = phrase.span
            yield Delegating(
                *(paragraph.source.paragraph_id, sentence.index, span.start_char, span.end_char),
                *(phrase.printed, sentence.source.provision_id, instrument),
                sentence.phrase(max(start - 3 * _CONTEXT, 0), start).bare[-_CONTEXT:],
                _words_from(sentence, end),
            )


def _only_mentions(sentence: ParsedSentence, start: int) -> bool:
    text = sentence.text
    quotation = around(sentence.brackets, start).quotation
    if quotation and text.startswith(("とあ", "を"), quotation.end):
        return True  # a wording that is replaced
    if text.endswith("当該", 0, start):
        return True
    joint = _REFERS_BACK.search(text, max(start - 8, 0), start)
    return bool(joint) and any(
        each.mention and _REFERS_BACK.fullmatch(text, each.after, start)
        for each in sentence.citations
        if start - 8 <= each.after < start
    )


def find_claims(
    paragraph: ParsedParagraph, references: References, own: Rank, title: str
) -> Iterator[Claim]:
    """Whether a claim holds depends on its target, which `collection.delegations` has."""
    if own == Rank.ACT or not paragraph.source.tagged or not references:
        return
    for sentence in paragraph.sentences:
        lists = citation_lists(sentence.citations).get(None, ()) if sentence.citations else ()
        if not lists:
            continue
        echoes = [
            (start, end)
            for start, end, instrument in delegating_phrases(sentence.masked)
            if rank_of(instrument) == own
        ]
        topic = _ENDS_TOPIC.search(sentence.masked)
        for number, members in enumerate(lists):
            at = members[-1].after
            in_topic = topic is not None and at <= topic.start()
            echo = next((each for each in echoes if each[0] >= at), None)
            if echo and not _reaches(sentence, lists, number, echo[0]):
                echo = None
            if not (echo or (not sentence.source.depth and (in_topic or not number))):
                continue
            before = sentence.phrase(at, echo[0]).bare[-_CONTEXT:] if echo else ""
            after = _words_from(sentence, echo[1] if echo else at)
            for member in filter(lambda each: _stays_in_its_law(each, references), members):
                for target in references.get(member, ()):
                    law = target.target_law
                    if not (law and target.target_address):
                        continue
                    serves = title.startswith(law) or _ABOVE.match(
                        sentence.text, members[0].first.start
                    )
                    if serves or (echo and in_topic):
                        source = sentence.source
                        place = paragraph.source.paragraph_id, source.provision_id, source.citation
                        number_of_law = target.target_law_number
                        yield Claim(*place, law, number_of_law, target, bool(echo), before, after)


def _reaches(sentence: ParsedSentence, lists: list[list[Citation]], number: int, at: int) -> bool:
    """Whether an echoed phrase is that of this list, and not of a later one."""
    if _ENDS_TOPIC.search(sentence.masked, lists[number][-1].after, at + 1):
        return False
    nearest = [members for members in lists[number + 1 :] if members[-1].after <= at]
    return not (nearest and _REFERS_BACK.fullmatch(sentence.text, nearest[-1][-1].after, at))


def _stays_in_its_law(member: Citation, references: References) -> bool:
    """法第九条において準用する会社法第五条 fills nothing in 会社法 itself."""
    if not member.applier:
        return True
    laws = {row.target_law for each in (member, member.applier) for row in references.get(each, ())}
    return len(laws) == 1


def _words_from(sentence: ParsedSentence, at: int) -> str:
    end = min(around(sentence.brackets, at).end - 1, at + 5 * _CONTEXT)
    return sentence.phrase(at, end).bare[:_CONTEXT]
