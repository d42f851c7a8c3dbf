"""The signs that a provision of an order fills a delegation: its citations, and its subject."""

import re
from collections.abc import Iterator, Sequence

from lawlogic.statutes.cues import Claim, Opening
from lawlogic.statutes.extract.cues.delegating import CONTEXT, REFERS_BACK, words_from
from lawlogic.statutes.extract.references import References
from lawlogic.statutes.findings import Reference
from lawlogic.statutes.law import Law
from lawlogic.statutes.syntax.citations import Citation, citation_lists
from lawlogic.statutes.syntax.instruments import Rank, delegating_phrases, own_rank, rank_of
from lawlogic.statutes.syntax.lexicon import PARENTHESIS
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence

# The names by which an order calls the instruments above it
_ABOVE = re.compile("(?:同?[法令]|施行令|政令|条例)(?:第|附則|別表)")
_ENDS_TOPIC = re.compile("(?<![又若])は(?:、|次|[^ぁ-ん])")
_DEPARTS = re.compile(f"(?:の規定)?{PARENTHESIS}?(?:にかかわらず|は、?[^。]{{0,120}}適用しない)")
_OPENING = 150  # characters


class Claims:
    """Whether one holds depends on its target, which `collection.delegations` has."""

    def __init__(self, law: Law) -> None:
        self._title, self._rank = law.title or "", own_rank(law.title, law.law_number)
        # By first paragraph. An article with no caption shares the one before it.
        self._articles: dict[str, tuple[str, str, str]] = {}
        caption = ""
        for each in law.provisions if self._rank != Rank.ACT else ():
            if each.level == "article" and each.division == "main":
                caption = each.caption or caption
                article = each.provision_id
                self._articles[f"{article}.p1"] = article, each.citation, caption

    def find(self, paragraph: ParsedParagraph, references: References) -> Iterator[Claim]:
        if self._rank == Rank.ACT or not paragraph.source.tagged or not references:
            return
        for sentence in paragraph.sentences:
            if sentence.citations:
                yield from self._in_sentence(paragraph.source.paragraph_id, sentence, references)

    def opening(
        self, paragraph: ParsedParagraph, references: References, claims: Sequence[Claim]
    ) -> Iterator[Opening]:
        paragraph_id = paragraph.source.paragraph_id
        if paragraph_id not in self._articles or not paragraph.sentences:
            return
        sentence = paragraph.sentences[0]
        anchors = (
            (row.target_law, row.target_address.steps[0].number)
            for members in citation_lists(sentence.citations).get(None, ())
            for row in references.get(members[0], ())
            if row.target_address and not row.target_address.supplementary
            if row.target_address.steps[0].level == "article"
            if self._serves(sentence, members, row) or any(c.target is row for c in claims)
        )
        is_settled = sentence.is_gap or any(claim.role == "echo" for claim in claims)
        first = () if is_settled else paragraph.sentences[:3]
        words = "".join([each.phrase(0, 5 * _OPENING).bare for each in first])[:_OPENING]
        yield Opening(
            paragraph_id, *self._articles[paragraph_id], words, *next(anchors, (None, ()))
        )

    def _in_sentence(
        self, paragraph_id: str, sentence: ParsedSentence, references: References
    ) -> Iterator[Claim]:
        source, masked = sentence.source, sentence.masked
        lists = citation_lists(sentence.citations).get(None, [])
        phrases = list(delegating_phrases(masked)) if lists else []
        topic = _ENDS_TOPIC.search(masked)
        for number, members in enumerate(lists):
            at = members[-1].after
            in_topic = topic is not None and at <= topic.start()
            phrase = next((each for each in phrases if each[0] >= at), None)
            if phrase and not _reaches(sentence, lists, number, phrase[0]):
                phrase = None
            if phrase and rank_of(phrase[2]) == self._rank and (in_topic or not source.depth):
                before = sentence.phrase(at, phrase[0]).bare[-CONTEXT:]
                words = "echo", phrase[2], before, words_from(sentence, phrase[1])
            elif source.depth or (phrase and REFERS_BACK.fullmatch(masked, at, phrase[0])):
                continue
            elif _DEPARTS.match(masked, at):
                words = "departure", "", "", ""
            elif in_topic or not number:
                role = "list" if len(members) > 2 else "subject"
                words = role, "", "", words_from(sentence, at)
            else:
                continue
            for member in filter(lambda each: _stays_in_its_law(each, references), members):
                for row in references.get(member, ()):
                    if not (row.target_law and row.target_address) or row.target_old_version:
                        continue
                    if self._serves(sentence, members, row) or (words[0] == "echo" and in_topic):
                        place = paragraph_id, source.provision_id, source.citation
                        yield Claim(*place, row.target_law, row.target_law_number, row, *words)

    def _serves(
        self, sentence: ParsedSentence, members: Sequence[Citation], row: Reference
    ) -> bool:
        """Whether a cited law is one for which this order was made."""
        if row.target_law and row.target_law in self._title:
            return True
        return _ABOVE.match(sentence.text, members[0].first.start) is not None


def _reaches(sentence: ParsedSentence, lists: list[list[Citation]], number: int, at: int) -> bool:
    """Whether an echoed phrase is that of this list, and not of a later one."""
    if _ENDS_TOPIC.search(sentence.masked, lists[number][-1].after, at + 1):
        return False
    nearest = [members for members in lists[number + 1 :] if members[-1].after <= at]
    return not (nearest and REFERS_BACK.fullmatch(sentence.text, nearest[-1][-1].after, at))


def _stays_in_its_law(member: Citation, references: References) -> bool:
    """法第九条において準用する会社法第五条 fills nothing in 会社法 itself."""
    if not member.applier:
        return True
    laws = {row.target_law for each in (member, member.applier) for row in references.get(each, ())}
    return len(laws) == 1
