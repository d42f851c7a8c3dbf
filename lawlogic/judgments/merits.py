"""Findings on the merits, which show who wins where the court never says so."""

import re

from lawlogic.judgments.judgment import ALLOWED, DISMISSED
from lawlogic.judgments.voice import REACH, WE, is_firm

_IS = r"\b(?:is|are|was|were)\b(?: \w+){0,2}? "
_DEFENDANT = r"\b(?:[Dd]efendant|[Rr]espondent)s?\b[^.;]{0,60}"
# What each side must show. A denial of one counts for the other.
_FOR_THE_APPLICANT = (
    rf"\bconvictions?\b[^.;]{{0,60}}{_IS}unsafe",
    rf"\bsentences?\b[^.;]{{0,60}}{_IS}(?:manifestly excessive|unduly lenient|wrong in principle)",
    r"\b(?:[Tt]here (?:is|was)|involved?|made|contains?|find) (?:\w+ ){1,5}errors? (?:of|in) law",
    r"\berr(?:ed)? in law",
    rf"\b(?:claim|complaint|challenge|grounds)s?\b[^.;]{{0,60}}{_IS}(?:well.founded|made out)",
    r"\b[Nn]one of the grounds\b[^.;]{0,30} (?:arguable|merit)",
    rf"{_DEFENDANT}{_IS}liable (?:to the|in|for)\b",
    r"\b(?:ha(?:s|ve)|is|are|do|does)(?: \w+)? infringed?\b|s infringe\b",
    r"\b(?:[Cc]laimant|[Aa]pplicant|[Pp]etitioner)s? (?:is|are)(?: \w+)? entitled to "
    r"(?:\w+ ){0,2}(?:declaration|relief|order|injunction|possession|judgment)",
)
_AGAINST = (
    rf"\bconvictions?\b[^.;]{{0,60}}{_IS}safe",
    rf"\bclaims? {_IS}(?:time|statute).barred",
    rf"\b[Pp]atents? {_IS}(?:invalid|obvious)",
)
_FINDING = re.compile(rf"(?P<wins>{'|'.join(_FOR_THE_APPLICANT)})|{'|'.join(_AGAINST)}")
_DENIAL = re.compile(r"(?i)\b(?:(?:can)?not|no|none|neither|nor|unable|failed to)\b")
# A finding is the court's own, and final, only in a plain statement.
_HEDGED = re.compile(r"(?i)\b(?:may|might|would|could|must have|which|who|since|once|although)\b")
_THAT = re.compile(r"(?<!follows) that\b")
_CLAUSE = re.compile(r"[;:]|\b(?:but|and|so|because)\b")


def find_merits(text: str) -> list[str]:
    """The result that each finding in the sentence points to."""
    results = []
    for found in _FINDING.finditer(text):
        before = text[max(found.start() - REACH, 0) : found.end()]
        is_plain = not _HEDGED.search(before) and (
            re.search(WE, before) or not _THAT.search(before)
        )
        denials = len(_DENIAL.findall(_CLAUSE.split(before)[-1]))
        if is_plain and denials < 2 and is_firm(text, *found.span()):
            results.append(ALLOWED if bool(found["wins"]) != bool(denials) else DISMISSED)
    return results
