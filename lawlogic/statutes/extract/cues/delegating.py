"""The phrases by which a law leaves something to a lower instrument."""

import re
from collections.abc import Iterator

from lawlogic.statutes.cues import Delegating
from lawlogic.statutes.extract.references import References
from lawlogic.statutes.syntax.brackets import around
from lawlogic.statutes.syntax.instruments import Rank, delegating_phrases, rank_of
from lawlogic.statutes.syntax.lexicon import NOUN
from lawlogic.statutes.syntax.paragraph import ParsedParagraph
from lawlogic.statutes.syntax.sentence import ParsedSentence

CONTEXT = 80  # characters
# 前項「の」政令で定める基準 speaks of a delegation that is made elsewhere.
REFERS_BACK = re.compile("(?:の規定)?(?:の|に規定する|に基づく|による|に掲げる)")

_WHAT_IS_LEFT = re.compile(
    "ところ(?:により|による|に従い)?|もの(?!とする)|とき"
    f"|(?:{NOUN}{{1,9}}(?:な|(?<!以)上の)(?={NOUN})|やむを得ない)?"
    f"{NOUN}{{0,20}}(?:き?さ(?![せれ])|(?<=取扱)い)?"
)
_MANNER = re.compile("ところ|トコロ|所[にニ]|(?:手続|様式|方法)に(?:より|よ[つっ]て|従)")
_ENDS_CLAUSE = re.compile("[。、]|$|ものとする|ことができる")
_DEPARTS = re.compile("(?:別段|特別)の定|特例|適用を除外")


def find_delegating(
    paragraph: ParsedParagraph, references: References, own: Rank
) -> Iterator[Delegating]:
    if paragraph.source.paragraph_id.rpartition(".")[2].startswith("q"):
        return  # An amendment quotes another law.
    for sentence in paragraph.sentences:
        text = sentence.text
        for start, end, instrument in delegating_phrases(text):
            if (rank_of(instrument) or 0) <= own or _only_mentions(sentence, start):
                continue
            what = _WHAT_IS_LEFT.match(text, end) if text[end - 1] in "るた" else None
            phrase = sentence.phrase(start, what.end() if what else end)
            span, after = phrase.span, words_from(sentence, end)
            kind = _kind(after, qualifies=text[end - 1] in "るたル")
            yield Delegating(
                *(paragraph.source.paragraph_id, sentence.index, span.start_char, span.end_char),
                *(phrase.printed, sentence.source.provision_id, instrument, kind),
                sentence.phrase(max(start - 3 * CONTEXT, 0), start).bare[-CONTEXT:],
                after,
                () if kind in ("thing", "manner") else _cited(sentence, start, references),
            )


def words_from(sentence: ParsedSentence, at: int) -> str:
    """What follows in the same bracket, without parentheses."""
    end = min(around(sentence.brackets, at).end - 1, at + 5 * CONTEXT)
    return sentence.phrase(at, end).bare[:CONTEXT]


def _kind(after: str, qualifies: bool) -> str:
    if qualifies and not _ENDS_CLAUSE.match(after):
        return "manner" if _MANNER.match(after) else "thing"
    return "departure" if _DEPARTS.search(after) else "subject"


def _cited(sentence: ParsedSentence, before: int, references: References) -> tuple[str, ...]:
    citations = [each for each in sentence.citations if before - 5 * CONTEXT < each.end <= before]
    rows = [row for each in citations for row in references.get(each, ())]
    return tuple([row.target_provision_id for row in rows if row.target_provision_id])


def _only_mentions(sentence: ParsedSentence, start: int) -> bool:
    text = sentence.text
    quotation = around(sentence.brackets, start).quotation
    if quotation and text.startswith(("とあ", "を"), quotation.end):
        return True  # a wording that is replaced
    if text.endswith("当該", 0, start):
        return True
    joint = REFERS_BACK.search(text, max(start - 8, 0), start)
    return bool(joint) and any(
        each.mention and REFERS_BACK.fullmatch(text, each.after, start)
        for each in sentence.citations
        if start - 8 <= each.after < start
    )
