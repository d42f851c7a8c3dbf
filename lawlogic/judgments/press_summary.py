"""The result and the vote as a press summary states them, to test the reading of a judgment."""

import re

_STATEMENT = re.compile(
    r"[^\n.]*\b(?:Supreme Court|[Tt]he Court(?! of))\b[^\n]{0,120}?"
    r"\b(?:allows|dismisses|(?:unanimously|majority) (?:allow|dismiss)ed)\b[^\n]*"
)
_RESULT = re.compile(r"\b(allow|dismiss)(?:e?s|ed|ing)?\b")
_QUALIFIED = re.compile(
    r"(?i)\bin part\b|part(?:ial)?ly|extent|cross.?appeal|\bonly\b|\bsave\b|except"
)


def plain_result(summary: str) -> tuple[str, bool | None] | None:
    """Allowed or dismissed, and whether all agreed; None unless there is one unqualified result."""
    text = " ".join(_STATEMENT.findall(summary))
    results = set(_RESULT.findall(text))
    if len(results) != 1 or "appeal" not in text or _QUALIFIED.search(text):
        return None
    unanimous, split = "nanimous" in text, "majority" in text
    return f"{results.pop()}ed", unanimous if unanimous != split else None
