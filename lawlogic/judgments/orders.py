"""Orders and findings that end a case without saying that an appeal or claim succeeds or fails."""

import re

from lawlogic.judgments.judgment import ALLOWED, DISMISSED, OTHER
from lawlogic.judgments.voice import ADVERBS, COURT, MODAL, RESOLVES, WE, is_firm

_I_WOULD = (
    rf"(?:{WE}(?: (?:would|will|shall) [^;]{{1,200}}? and)?|{COURT}(?! must| should))"
    rf"{ADVERBS}(?: {MODAL}|{RESOLVES})?{ADVERBS} "
)
_IS = rf" (?:is|are|(?:must|should|will|shall){ADVERBS} be){ADVERBS} "
_BELOW = (
    r"(?:the|that|his|her|their) (?:[\w'’-]+ ){0,5}?"
    r"(?:orders?|decisions?|judgment|interlocutors?|ruling|determination)\b"
)
_DECISION = r"\b(?:[Dd]ecision|[Oo]rder)\b[^.]{0,80}"
_CASE = r"(?<!of the )\b(?:appeal|application|claim|petition|question|proceeding)s?"
_JUDGMENT_FOR = r"(?:give|enter|grant|be|is|to) (?:summary )?judgment (?:for|in favour of) the "
_WEIGHS = rf"{WE} (?:\w+ )?(?<!not )(?:consider|conclude)[^.]{{0,250}}"

# Each result with what the court may do in the first person, and then its other wordings.
# The first that is found counts. None is an order that does not show who wins.
_WORDINGS = (
    (OTHER, ["strike out"], [rf"{_CASE}{_IS}struck out"]),
    (
        DISMISSED,
        [rf"(?:uphold|affirm|confirm) {_BELOW}", "(?:decline|refuse) to (?:make|grant|order)"],
        [
            rf"{_DECISION}(?:{_IS}(?:upheld|affirmed|confirmed)| (?:shall|must) stand\b| stands\.)",
            rf"{_DECISION} d(?:id|oes) not (?:involve|contain)[^.]{{0,30}} error",
            rf"{_JUDGMENT_FOR}[Dd]efendant",
            rf"{_WEIGHS} against granting",
        ],
    ),
    (
        ALLOWED,
        [
            rf"(?:set aside|quash|reverse|recall|restore) {_BELOW}",
            r"award (?:\w+ ){0,3}damages",
            r"(?:make|grant|continue) (?:an?|the) (?:[\w-]+ ){0,3}"
            r"(?:declaration|injunction|relief|orders? (?:sought|under|as))",
            r"make (?:an? |the )?(?:final |full )?(?:care|placement|adoption|supervision|parental"
            r"|return|winding.up|possession|bankruptcy) (?:and \w+ )?order",
            r"sanction the|find for the (?:[Cc]laimant|[Aa]ppellant)",
        ],
        [
            rf"{_DECISION}{_IS}(?:set aside|quashed)",
            rf"{_JUDGMENT_FOR}(?:[Cc]laimant|[Pp]laintiff)",
            rf"{_WEIGHS} in favour of granting",
            r"\b(?:is|are) (?:\w+ly |therefore )?entitled to (?:damages|judgment)\b",
            r"only an? (?:care|placement) order will do",
            r"\bsucceeds (?:on|in) (?:its|his|her) (?:claim|challenge|app)",
        ],
    ),
    (
        OTHER,
        [
            r"adjourn\b(?! [^.]{0,30}(?:consequential|permission|costs|hand))",
            r"stay th\w+ (?:claim|proceedings|appeal|action)",
            r"refer (?:\w+ ){0,3}questions?|make a reference",
            r"(?:pass|impose) (?:an?|the) (?:\w+ ){0,3}(?:sentence|fine|term)",
            r"(?:sentence|commit|fine) (?:you|him|her|the [Dd]ef)|order [\w ]{1,30} to pay a fine",
        ],
        [
            rf"{_CASE}{_IS}(?:adjourned|stayed|referred to)",
            r"\b[Tt]he sentence (?:of the court|(?:that )?I (?:pass|impose))",
            rf"\bha(?:s|ve) no jurisdiction to (?:hear|entertain) (?:\S+ ){{1,3}}{_CASE}",
        ],
    ),
    (
        None,
        [
            r"(?:make (?:an?|the) (?:[\w-]+ ){0,3}orders?|remit|declare|order|award"
            r"|dispense with)\b",
            r"answer (?:\w+ ){0,3}questions?",
        ],
        [
            r"\bdiscretion (?:falls to|should|must|will) be exercised",
        ],
    ),
)
_ORDERS = [
    (result, re.compile("|".join([f"{_I_WOULD}(?:{'|'.join(acts)})", *others])))
    for result, acts, others in _WORDINGS
]
_FINDING = re.compile(
    rf"{WE}(?: would| have)?{ADVERBS} (?:find|hold|concluded?|determine) that"
    r"|^(?:For (?:all )?(?:of )?th\w+ (?:\w+ )?reasons|It follows that)"
)


def find_order(text: str) -> tuple[str | None, str] | None:
    """The result, if the sentence shows one, and whether it is an order or a finding."""
    for result, pattern in _ORDERS:
        if (found := pattern.search(text)) and is_firm(text, *found.span()):
            return result, "order"
    finding = _FINDING.search(text)
    return (None, "finding") if finding and is_firm(text, *finding.span()) else None
