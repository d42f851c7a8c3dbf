"""What the header says of the case: its citation, name, court, date, bench and restrictions."""

import datetime
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from lawlogic.judgments import names
from lawlogic.judgments.citations import NEUTRAL_CITATION
from lawlogic.judgments.readers.blocks import DATE, MONTHS, is_prose

_OWN_CITATION = re.compile(
    rf"(?i:neutral citation|\bNCN)[^\[]{{0,20}}(?P<citation>{NEUTRAL_CITATION.pattern})"
)

_COURTS = {
    "UKSC": "Supreme Court",
    "UKHL": "House of Lords",
    "UKPC": "Privy Council",
    "EWCA Civ": "Court of Appeal (Civil Division)",
    "EWCA Crim": "Court of Appeal (Criminal Division)",
    "EWHC": "High Court",
    "EWFC": "Family Court",
    "EWCOP": "Court of Protection",
    "EWCC": "County Court",
    "EWCR": "Crown Court",
    "UKUT": "Upper Tribunal",
    "UKFTT": "First-tier Tribunal",
    "EAT": "Employment Appeal Tribunal",
    "UKEAT": "Employment Appeal Tribunal",
    "UKIPTrib": "Investigatory Powers Tribunal",
    "CSIH": "Court of Session (Inner House)",
    "CSOH": "Court of Session (Outer House)",
    "HCJAC": "High Court of Justiciary",
    "NICA": "Court of Appeal in Northern Ireland",
}
_COURT_LINE = re.compile(
    r"(?i)(?:in the |the )?(house of lords|privy council|(?:[a-z-]+ ){0,3}(?:court|tribunal)\b"
    r"(?: of (?:appeal|justice|protection|session))?(?: \([a-z ]+\))?)(?: (?:sitting )?at .*)?"
)

# The first that is found counts. A hearing's date never does.
_DATES = [
    re.compile(rf"(?i){label}(?P<date>{DATE})")
    for label in (
        r"(?:(?:judgment|decision|release) date|date of (?:judgment|decision|issue)|given on"
        r"|delivered on|promulgated(?: on)?):? (?:\w+day,? )?",
        r"(?m:^)dated? ?: ?(?:\w+day,? )?",
        r"\bhand(?:ed|ing)?.down\b[^\n]{0,250}?",
        r"(?m:^)(?<!hearing date:\n)(?<!hearing dates:\n)(?<!heard on\n)"
        r"(?:\w+day,? )?(?=.{8,20}(?:\n|$))",
    )
]

_BEFORE = re.compile(r"(?i)(?:before|decided by|tribunal(?= ?:)|coram|panel(?= ?:))\b ?:? ?")
_BESIDE_A_NAME = re.compile(
    r"(?i)\(?sitting (?:as|in retirement).*|\((?!(?:the )?(?:lord|lady|baroness|sir|dame) ).*?\)"
    r"|^(?:and|&|-? ?and ?-?|(?:sitting )?with|(?:tribunal )?members?:?)$"
)
_TITLED = re.compile(rf"(?:{names.TITLE}|{names.PLAIN_TITLE}) \w")
_OFFICE = re.compile(names.OFFICE)
_SIGNED_AS = re.compile(rf"{names.TITLE}|{names.OFFICE}")
_NAME = re.compile(r"(?:[A-Z][\w'’.-]*,? ){1,4}[A-Z][\w'’.-]*")

_FIRM = re.compile(r"(?i)\b(?:limited|ltd|plc|company|others|another)\b")  # Sir Tom Ash Ltd

_VERSUS = re.compile(r"(?i)[-–— ]*(?:and|v\.?)[-–— ]*")
_BETWEEN = re.compile(r"(?i)b ?e ?t ?w ?e ?e ?n ?:?")
_SIDE = re.compile(
    r"(?i)^\(?\d\) ?|[ (/]*\b(?:appellant|respondent|claimant|defendant|applicant"
    r"|petitioner)s?\b\)?"
)

_RESTRICTION = re.compile(
    r"(?i)reporting restrictions? (?:\w+ ){0,2}(?:appl(?:y|ies)|in (?:force|place))"
    r"|(?:anonymity|transparency|reporting restrictions?) (?:order|direction)s? (?:\w+ ){0,5}"
    r"(?:(?<!was )made|in (?:force|place)|appl(?:y|ies))"
    r"|\b(?:I|we) (?:\w+ )?(?:make|continue) (?:an|the) anonymity|(?:is|are) granted anonymity"
    r"|anonymity of [^.]{0,200}must be (?:strictly )?preserved"
    r"|Sexual Offences \(Amendment\) Act 1992 appl|no(?:.one| person| report) [^.]{0,60}"
    r"shall [^.]{0,200}identif|no matter relating to [^.]{0,300}publication"
)
_RESTRICTION_IN_HEADER = re.compile(
    rf"{_RESTRICTION.pattern}|anonymi[st]ed|anonymity(?! *$)|reporting restriction|embargo"
    r"|restricted reporting|(?:must|may|shall) not be (?:identified|named|published)"
    r"|not to be (?:published|reported)"
)
_NO_RESTRICTION = re.compile(
    r"(?i)\bno (?:\w+ ){0,2}(?:anonymity|reporting restriction)|\bnot (?:been )?made\b"
    r"|restrictions? (?:do(?:es)? not|no longer) apply"
)


def citation(header: Sequence[str]) -> str | None:
    """The one that is labelled as such, or the first that is not of the court below."""
    if labelled := _OWN_CITATION.search(" ".join(header)):
        return labelled["citation"]
    found = NEUTRAL_CITATION.search(" ".join(x for x in header if "appeal from" not in x.lower()))
    return found[0] if found else None


def court(header: Sequence[str], cited_as: str | None) -> str | None:
    """One spelling for each court, by the citation; else the header's own words."""
    code = re.search(r"\] ([A-Za-z]+(?: Civ| Crim)?) \d+( \(.*\))?", cited_as or "")
    if code and code[1] in _COURTS:
        return _COURTS[code[1]] + (code[2] or "")
    line = next(filter(None, map(_COURT_LINE.fullmatch, header)), None)
    return line[1].title().replace(" Of ", " of ").replace("-Tier", "-tier") if line else None


def date(lines: Sequence[str]) -> datetime.date | None:
    """The day on which judgment was given. In figures it is read as in Britain, day first."""
    text = "\n".join(lines)
    for found in filter(None, (pattern.search(text) for pattern in _DATES)):
        day, month, year = re.findall(r"\d+|[A-Za-z]{3,}", found["date"])
        with suppress(ValueError):
            number = int(month) if month.isdigit() else MONTHS.index(month.title()) + 1
            return datetime.date(int(year), number, int(day))
    return None


def title(header: Sequence[str]) -> str | None:
    """The first party on each side."""
    lines = [line for line in (_SIDE.sub("", x).strip() for x in header) if re.search(r"\w", line)]
    start = next((i + 1 for i, line in enumerate(lines) if _BETWEEN.fullmatch(line)), None)
    for index in range((start or 0) + 1, len(lines) - 1):
        # Without "Between", an "and" may only join two judges.
        if _VERSUS.fullmatch(lines[index]) and (start or "v" in lines[index].lower()):
            return f"{lines[start or index - 1]} v {lines[index + 1]}"
    return None


def bench(header: Sequence[str], closing: Sequence[str]) -> tuple[str, ...]:
    """Those named after "Before"; else the judges that the header lists, or who signed."""
    found = list(_after_before(header))
    if not found:
        lines = [line for line in header if _is_judge(line) and not re.search("[KQ]C$", line)]
        found = [name for line in lines for name in names.split_names(line)]
    return tuple({names.surname(name): name for name in found or _signatures(closing)}.values())


def _after_before(header: Sequence[str]) -> Iterator[str]:
    labels = ((i, m) for i, line in enumerate(header) if (m := _BEFORE.match(line)))
    start, label = next(((i, m) for i, m in labels if not is_prose(header[i])), (0, None))
    if label is None:
        return
    is_first = True
    for line in (header[start][label.end() :], *header[start + 1 : start + 25]):
        text = _BESIDE_A_NAME.sub("", line).strip(" ,()")
        if not text or _OFFICE.fullmatch(text):
            continue
        is_deputy = _NAME.fullmatch(text) and (is_first or "sitting as" in line.lower())
        if is_prose(text) or not (_TITLED.match(_OFFICE.sub("", text).strip(" ,(")) or is_deputy):
            return
        is_first = False
        yield from names.split_names(re.sub(r"[()]|(?<=(?i:member)):", "", text))


def _is_judge(line: str) -> bool:
    is_name = _NAME.match(line) and not is_prose(line) and not _FIRM.search(line)
    return bool(is_name) and names.is_judicial(line)


def _signatures(closing: Sequence[str]) -> Iterator[str]:
    for line, following in pairwise([*(line.rstrip(",") for line in closing), ""]):
        is_name = _NAME.fullmatch(line) and not _SIGNED_AS.fullmatch(line)
        if is_name and (_SIGNED_AS.fullmatch(following) or names.is_judicial(line)):
            yield names.judge_name(line)


def restriction(header: Sequence[str], body: Sequence[str]) -> str | None:
    """The wording of a restriction on reporting, in the header or at either end of the text."""
    for lines, pattern in ((header, _RESTRICTION_IN_HEADER), (body, _RESTRICTION)):
        for line in lines:
            found = pattern.search(line)
            if found and not _NO_RESTRICTION.search(
                line, max(found.start() - 20, 0), found.end() + 30
            ):
                return line
    return None
