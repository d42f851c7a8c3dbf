"""The provisions that a sentence borrows by 準用する or 同様とする."""

import re
from collections.abc import Iterator, Sequence

from lawlogic.statutes.cues import Borrowing
from lawlogic.statutes.extract.links.relations import relation_to
from lawlogic.statutes.extract.references import References
from lawlogic.statutes.findings import Reference
from lawlogic.statutes.syntax.citations import Citation, Joint, citation_lists
from lawlogic.statutes.syntax.paragraph import ParsedParagraph

_MAY_BORROW = re.compile("準用(?:する[。ほも]|し、|ス)|[とト]同[様ジ]")
_NARROWS = re.compile("(?:の規定)?(?:に係る部分)?(?:(?P<left_out>[をヲ]除)|に限)")


def find_borrowings(paragraph: ParsedParagraph, references: References) -> Iterator[Borrowing]:
    for sentence in paragraph.sentences if references and paragraph.source.tagged else ():
        if not (sentence.citations and _MAY_BORROW.search(sentence.masked)):
            continue
        lists = citation_lists(sentence.citations)
        for members in lists.get(None, ()):
            relation, words, _ = relation_to(sentence, members[-1]) or ("", "", "")
            if not (relation == "same_as" or (relation == "applies" and "準用" in words)):
                continue
            for member in meant(members):
                left_out: list[Reference] = []
                only: list[Reference] = []
                for inner in lists.get(member, ()):
                    if narrows := _NARROWS.match(sentence.text, inner[-1].through):
                        rows = targets_of(inner, references)
                        (left_out if narrows["left_out"] else only).extend(rows)
                if targets := targets_of([member], references):
                    place = paragraph.source.paragraph_id, sentence.index
                    yield Borrowing(*place, targets, tuple(left_out), tuple(only))


def meant(members: Sequence[Citation]) -> list[Citation]:
    """A list without those that only say how the next applies: 「第九条」において準用する第二条."""
    following = [each.first.joint for each in members[1:]]
    pairs = zip(members, [*following, None], strict=True)
    return [member for member, joint in pairs if joint not in (Joint.APPLIES, Joint.ADAPTS)]


def targets_of(members: Sequence[Citation], references: References) -> tuple[Reference, ...]:
    return tuple([row for member in members for row in references.get(member, ())])
