"""Named entities by rule. The paper's came from hand-written grammars and a statistical tagger."""

import re

_NAME = r"[A-Z][\w'-]*(?: (?:of|for|and|&)? ?[A-Z][\w'-]*){0,6}"
# (type, subtype): a pattern over tokens joined by spaces. Earlier ones take precedence.
_PATTERNS = {
    ("person", "lord"): rf"(?:Lord|Lady|Viscount|Baroness) {_NAME}",
    (
        "person",
        "judge",
    ): r"[A-Z][\w-]+ (?:L \. J|J|LJ|LJJ|CJ|MR|V-C)\b|[Tt]he (?:trial |learned )?judge\b",
    ("person", "counsel"): r"[Cc]ounsel\b|(?:Mr|Mrs|Miss|Ms) [A-Z]\w+ QC",
    ("person", "other"): rf"(?:Mr|Mrs|Miss|Ms|Dr|Sir|Professor) (?:\. )?{_NAME}",
    (
        "party",
        "appellant",
    ): r"(?:[Aa]ppellant|[Cc]laimant|[Pp]laintiff|[Aa]pplicant|[Pp]ursuer)s?\b",
    ("party", "respondent"): r"(?:[Rr]espondent|[Dd]efendant|[Dd]efender)s?\b",
    ("law", "case"): rf"{_NAME} v (?:\. )?{_NAME}|\[ \d{{4}} \] (?:\d )?[A-Z]\w*",
    ("law", "act"): rf"(?:{_NAME} )?(?:Act|Regulations|Directive|Convention|Rules)\b(?: \d{{4}})?",
    (
        "law",
        "section",
    ): r"(?:[Ss]ections?|[Ss]ubsection|[Aa]rticles?|[Rr]egulation|Schedule) [\d(]\w*",
    ("organisation", "court"): rf"(?:{_NAME} )?(?:Court|Tribunal|House)\b(?: of [A-Z]\w+)?",
    (
        "organisation",
        "other",
    ): rf"{_NAME} (?:Ltd|plc|Council|Commissioners|Bank)|Secretary of State",
    ("date", "date"): r"(?:\d\d? )?(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\w* \d{4}",
}
_ENTITY = re.compile("|".join(rf"(\b{pattern})" for pattern in _PATTERNS.values()))

KINDS = tuple(_PATTERNS)


def find_entities(tokens: list[str]) -> list[tuple[str, str] | None]:
    """For each token, the type and subtype of the entity that it is in."""
    text = " ".join(tokens)
    found: list[tuple[str, str] | None] = [None] * len(tokens)
    for match in _ENTITY.finditer(text):
        first = text.count(" ", 0, match.start())
        for index in range(first, first + match[0].count(" ") + 1):
            found[index] = KINDS[(match.lastindex or 1) - 1]
    return found
