"""Orders and findings that end a case without saying that an appeal or claim succeeds or fails."""

import re

from lawlogic.judgments.judgment import ALLOWED, DISMISSED, OTHER
from lawlogic.judgments.voice import ADVERBS, COURT, MODAL, RESOLVES, WE, is_firm

_I_WOULD = (
    rf"(?:{WE}(?:{ADVERBS} (?:would|will|shall|approve|grant|accept) [^;]{{1,200}}? and)?"
    rf"|{COURT}(?! must| should))"
    rf"{ADVERBS}(?: {MODAL}|{RESOLVES})?{ADVERBS} "
)
_IS = rf" (?:is|are|(?:must|should|will|shall){ADVERBS} be){ADVERBS} "
_BELOW = (
    r"(?:the|that|his|her|their) (?:[\w'’-]+ ){0,5}?"
    r"(?:orders?|decisions?|judgment|interlocutors?|ruling|determination|sentences?|findings"
    r"|penalt(?:y|ies)|assessments?)\b"
)
_DECISION = (
    r"\b(?:[Dd]ecisions?|[Oo]rder|demand|convictions?|penalt(?:y|ies)|assessments?)\b[^.]{0,160}"
)
_CASE = r"(?<!of the )\b(?:appeal|application|claim|petition|question|proceeding)s?"
_WEIGHS = rf"{WE} (?:\w+ )?(?<!not )(?:consider|conclude)[^.]{{0,250}}"
_FOR = r"(?:for|in favour of) the "
_JUDGMENT_FOR = (
    r"(?:(?:give|enter|grant|be|is|to) (?:summary )?judgment"
    rf"|[Jj]udgment{_IS}(?:entered|given)|{WE}{ADVERBS} find) {_FOR}"
)
_RELIEF = (
    r"(?:(?!no )[\w-]+ ){0,4}(?:declaration|injunction|relief|summary judgment"
    r"|orders? (?:sought|under|as|in the (?:terms|form)))"
)
_KINDS_OF_ORDER = (
    r"(?:care|placement|adoption|supervision|parental|return|winding.up|possession|bankruptcy"
    r"|administration|quashing|mandatory|freezing|disqualification|group litigation)"
)

# Each result and what it is of, with what the court may do in the first person, and then its other
# wordings. The first that is found counts. None is an order that does not show who wins.
_WORDINGS = (
    (
        OTHER,
        "order",
        ["strike out", "make no order on"],
        [rf"{_CASE}(?: [^.;]{{1,60}} and)?{_IS}struck out"],
    ),
    (
        DISMISSED,
        "below",
        [rf"(?:uphold|affirm|confirm) {_BELOW}", "(?:decline|refuse) to interfere"],
        [
            rf"{_DECISION}(?:{_IS}(?:upheld|affirmed|confirmed)| (?:shall|must) stand\b| stands\.)",
            rf"{_DECISION} d(?:id|oes) not (?:involve|contain)[^.]{{0,30}} error",
        ],
    ),
    (
        ALLOWED,
        "below",
        [rf"(?:set aside|quash|reverse|recall|restore|cancel) {_BELOW}", "set it aside|quash it"],
        [rf"{_DECISION}(?:{_IS}(?:set aside|quashed|cancelled)| cannot stand)"],
    ),
    (
        DISMISSED,
        "order",
        [
            "(?:decline|refuse) to (?:make|grant|order)(?![^.]{0,40}costs)",
            "(?:decline to|refuse to|not) (?:sanction|continue|set aside|strike out)",
            rf"refuse {_RELIEF}",
        ],
        [rf"{_JUDGMENT_FOR}(?:[Dd]efendant|[Rr]espondent)", rf"{_WEIGHS} against granting"],
    ),
    (
        ALLOWED,
        "order",
        [
            r"award (?:\w+ ){0,3}damages",
            rf"(?:make|grant|continue) {_RELIEF}",
            r"grant the [^.;]{1,60} (?:sought|applied for|requested)",
            rf"make (?:an? |the )?(?:final |full )?{_KINDS_OF_ORDER} (?:and \w+ )?order",
            r"sanction the|accede to the application|order (?:[\w'’]+ ){1,3}return",
        ],
        [
            rf"{_JUDGMENT_FOR}(?:[Cc]laimant|[Pp]laintiff|[Aa]ppellant|[Aa]pplicant)",
            rf"{_WEIGHS} in favour of granting",
            r"\b(?:is|are) (?:\w+ly |therefore )?entitled to (?:damages|(?:summary )?judgment)\b",
            rf"only an? {_KINDS_OF_ORDER} order will do",
            r"\bsucceeds (?:on|in) (?:its|his|her) (?:claim|challenge|app)|[Cc]laimant succeeds\.",
        ],
    ),
    (
        OTHER,
        "order",
        [
            r"adjourn\b(?! [^.]{0,30}(?:consequential|permission|costs|hand))",
            r"stay th\w+ (?:claim|proceedings|appeal|action)",
            r"refer (?:\w+ ){0,3}questions?|make a reference",
            r"(?:pass|impose) (?:an?|the) (?:\w+ ){0,3}(?:sentence|fine|term)",
            r"(?:sentence|commit|fine) (?:you|him|her|the [Dd]ef)|order [\w ]{1,30} to pay a fine",
        ],
        [
            rf"{_CASE}{_IS}(?:adjourned|stayed|referred to)",
            r"\b(?:child|children) (?:shall|will) live with|\b(?:shall|will) pay "
            r"[^.]{0,30}lump sum",
            r"\b[Tt]he sentence (?:of the court|(?:that )?I (?:pass|impose))",
            rf"\bha(?:s|ve) no jurisdiction to (?:hear|entertain) (?:\S+ ){{1,3}}{_CASE}",
        ],
    ),
    (
        None,
        "order",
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
    (result, matter, re.compile("|".join([f"{_I_WOULD}(?:{'|'.join(acts)})", *others])))
    for result, matter, acts, others in _WORDINGS
]
_FINDING = re.compile(
    rf"{WE}(?: would| have)?{ADVERBS} (?:find|hold|concluded?|determine) that"
    r"|^(?:For (?:all )?(?:of )?th\w+ (?:\w+ )?reasons|It follows that)"
)


def find_order(text: str) -> tuple[str | None, str] | None:
    """The result, if the sentence shows one, and its matter: below, order or finding."""
    for result, matter, pattern in _ORDERS:
        if (found := pattern.search(text)) and is_firm(text, *found.span()):
            return result, matter
    finding = _FINDING.search(text)
    return (None, "finding") if finding and is_firm(text, *finding.span()) else None
