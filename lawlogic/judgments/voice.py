"""Telling what the court itself now says from what it supposes, or reports of others."""

import re

REACH = 250  # characters on each side of a verb that bear on it

WE = r"(?:\b(?:I|[Ww]e)|(?:^|[,;] |reasons )[1l](?= would))"  # A scan may have 1 for I.
COURT = (
    r"\b(?:[Tt]h(?:e|is)|[Yy]our Lordships.?) (?:Supreme |Upper )?"
    r"(?:[Cc]ourt|Board|[Tt]ribunal|House|panel)"
)
ADVERBS = (
    r"(?:,? (?:(?!(?:un)?likely)\w+ly|therefore|too|also|thus|now|hereby|then|myself|both|all"
    r"|however|likewise|so|each|nevertheless|nonetheless|instead|still|otherwise|further),?){0,2}"
)
# What may interrupt a verb: I would therefore, for the reasons given, allow
GAP = (
    rf"{ADVERBS}(?:,? (?:for|in|on|like|with|as|to th\w+|at|by|without) [^.;]{{1,90}}?"
    rf"|, [^.;]{{1,90}}?,| \([^()]*\))?{ADVERBS}"
)
MODAL = r"(?:would|will|shall|should|must|do|ought to|have to|can ?not)"
# I propose to / we have no option but to / I have no hesitation in
RESOLVES = (
    r"(?: \w+){0,4} (?:propose|intend|decided|minded|going|obliged|bound|compelled|constrained"
    r"|driven|prepared|prefer|content|decline|unable|no hesitation|advise H\w+ Majesty"
    r"|no (?:option|choice|alternative) but|(?:it|is) (?:\w+ )?(?:appropriate|right|just|proper))"
    r" (?:to|in)"
)

_SUPPOSED = re.compile(
    r"(?i)\b(?:if(?! (?:my|their|your|the other) (?:lord|lad|colleague|member))|unless|whether"
    r"|why (?:I|we) should|should the|(?:were|had) (?:it|I|we)|assuming|otherwise have"
    r"|but for(?! (?:all )?th\w+ reasons)|been minded)\b|^(?:where|when|once|should)\b"
)
_CONDITION = re.compile(r"(?: on th\w+ \w+)?,? (?:only )?(?:if(?! m[ey] )|unless|had it)\b")
_REPORTED = re.compile(
    r"\b(?:submit(?:s|ted)?|argue[sd]?|contend(?:s|ed)?|concede[sd]|urge[sd]|suggest(?:s|ed)"
    r"|held|agreed|said|says?|decided|concluded|(?:considered|found)(?= that)|thought|ordered"
    r"|recommend\w*"
    r"|seeks?|had no doubt|persuade(?= the)|parties agree"
    r"|provides|states|wrote|asks?|invites?|maintains?|accepts|agrees|considers|concludes"
    r"|(?:submission|argument|contention|case|position|conclusion) (?:is|was)"
    r"|(?:\w+s (?:conclusion|view)|arguments?|submissions?|basis) that)\b"
)
_OF_ITSELF = re.compile(
    rf"(?:\b(?:I|[Ww]e)(?: have| am| are)?(?: \w+ly)?|[Mm]y|[Oo]ur|the Court|{COURT} has) $"
)
_OWN_AGAIN = re.compile(rf"{WE}\b|\b(?:my|our|follows)\b|\b(?:and|so),? (?!that|must|should)")
_PLEADS = re.compile("submit|argue|contend")
_FRESH_CLAUSE = re.compile(
    r";|, (?:and|but) (?=I |we )|(?<!,) (?=I would (?:accordingly|therefore))"
)


def is_firm(text: str, start: int, end: int) -> bool:
    """Whether these words are neither supposed, nor what a party or another court has said."""
    clause = _FRESH_CLAUSE.split(text[max(start - REACH, 0) : end])[-1]
    if _SUPPOSED.search(clause) or _CONDITION.match(text, end) or text.endswith("?"):
        return False
    reports = [m for m in _REPORTED.finditer(clause) if not _OF_ITSELF.search(clause, 0, m.start())]
    if not reports:
        return True
    since = clause[reports[-1].end() :]
    if _PLEADS.match(reports[-1][0]):  # A party's case runs on past an "and".
        since = since if " but " in since else since.replace(" and ", " ").replace(" so ", " ")
    return bool(_OWN_AGAIN.search(since)) and not re.match(r" that (?:I|we) (?:should|must)", since)
