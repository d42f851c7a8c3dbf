"""What one sentence rules, in the court's own voice: who wins, on what, and how far."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from lawlogic.judgments.judgment import ALLOWED, DISMISSED, IN_PART, OTHER
from lawlogic.judgments.merits import find_merits
from lawlogic.judgments.orders import find_order
from lawlogic.judgments.voice import ADVERBS, COURT, GAP, MODAL, REACH, RESOLVES, WE, is_firm


@dataclass(frozen=True, slots=True)
class Ruling:
    result: str | None  # one of OUTCOMES; None if it does not show who wins
    matter: str  # a key of _MATTERS; below (a decision under review), order, merits or finding
    is_whole: bool = True  # and not confined to one ground, issue or party
    is_plain: bool = False  # It is of "the appeal", and so cannot stand beside its opposite.
    is_remainder: bool = False  # "Otherwise I would dismiss it": a win in part, worded as a loss
    step: str | None = None  # what is sought, if it is only a step in the case: costs, a stay


class _Stated(NamedTuple):
    start: int
    end: int
    verb: str
    matter: str
    is_negated: bool


_PART_OF = r"\b(?:ground|part|aspect|limb|element|head)s? (?:\w+ )?of\b"
# The first that fits the words ruled on says what they are.
_MATTERS = {
    name: re.compile(pattern, re.IGNORECASE)
    for name, pattern in {
        "side": r"cross.?app|counter.?claim|costs app",
        "ground": rf"{_PART_OF}|^grounds?\b",
        "permission": r"permission|\bleave\b",
        "appeal": r"^(?:(?!application|claim).)*(?:appeal|reclaiming motion)",
        "claim": r"claim|action|petition|challenge|complaint|judicial review|conviction",
        "application": r"",
    }.items()
}
_STEP = re.compile(
    r"application (?:for|to) (?:[\w-]+ ){0,2}?(costs|stay|anonym|exten|adjourn|amend|adduce|admit"
    r"|intervene|expedit|interim payment)(?![^.]{0,40} (?:and|for|seek) (?:leave|permission))"
)
_MATTER = (
    r"(?<!to )(?<!Court of )(?i:(?:cross.?|counter.?|costs )?"
    r"(?:appeal|application|claim|petition|motion|action|summons|challenge|complaint|conviction)s?"
    r"|(?<!planning )permission|leave|judicial review"
    r"|grounds?(?: of (?:appeal|challenge)| (?:\d+|one|two|three|four|five)))\b"
    # Not the Appeal Tribunal, nor a claim that something is so.
    r"(?! [A-Z]\w+ Tribunal| Tribunal)(?!(?<!appeal)(?: by [\w ]{1,25})? that\b)"
)
_WORD = r"[\w'’,.()/£&-]+"
_ANY_VERB = re.compile(r"allow|dismiss|refus|grant|quash|reject|uph[oe]ld|succe|fail")
_SHOUTED = re.compile(r"\b(?:ALLOW|DISMISS|REFUSE|GRANT|QUASH|UPH[EO]LD|SET ASIDE)\w*")
_WINNING = ("allow", "grant", "quash", "succe", "uph")

# allow the tenant's appeal / dismiss it. The object is not consumed: it may hold another verb.
_ACTIVE = re.compile(
    r"\b(?P<verb>allow|dismiss|refus|grant|quash|reject|uphold)(?:e?s?|ing|(?P<past>ed))(?! of )"
    r"(?=(?P<matter>(?P<pronoun> (?:it|them|both)\b(?= ?[.,;]| on | for | and )"
    r"| (?:that|those)(?= of ))"
    rf"|(?: (?!that\b.{{12}}|to\b|submission|argument|contention){_WORD}){{0,7}}?"
    rf" {_MATTER}(?! to (?:proceed|continue|go)\b)))"
)
# What stands before such a verb, if it is the court that acts.
_ACTORS = (
    rf"{WE}{GAP}(?: {MODAL}{GAP})?",
    rf"{COURT}{ADVERBS}(?: will{GAP})?",
    rf"(?:{WE}|[Mm]y|[Oo]ur)\b[^.;]{{0,90}} (?:{COURT}|it) (?:should|must){GAP}",
    rf"(?:{WE}|{COURT}){RESOLVES}",
    r"\b(?:[Mm]y|[Oo]ur|[Tt]he) (?:\w+ )?(?:decision|order|course|result|outcome)"
    rf"(?: of th\w+ [\w -]{{1,25}})? (?:is|must be){GAP} to",
    r"\b(?:[Mm]y|[Oo]ur) decision to|\bannounced that (?:it|we|I) would",
    rf"{WE}{ADVERBS} (?:(?:join|concurr?|agree)\w* (?:in|with) the decision to"
    r"|(?:will )?(?:re-?make|substitute) (?:\w+ ){1,3}?(?:by|decision))",
    r"\b(?:[Mm]y|[Oo]ur|(?:are|were) the) (?:\w+ )?reasons (?:\w+ ){0,6}(?:for|to)",
    rf"{WE} (?:\w+ )?(?:agree|concur|join)[^.;]{{0,80}}? in",
    rf"reasons,? {COURT} should{GAP}|{COURT} should,? (?:therefore|accordingly|in my \w+),?",
    rf"{WE} [^;]* (?:and|but){ADVERBS} would{ADVERBS}",
    # The last of several verbs: I would set aside the order, and dismiss
    rf"{WE} (?:\w+,? ){{0,3}}"
    r"(?:would|will|shall|allow|dismiss|refuse|reject|grant|give|quash|set|re-?make)"
    rf"\b[^;]*(?:\b(?:and|but)|,| \(\w{{1,3}}\))(?: would| will)?{ADVERBS}(?: would)?",
)
_ACTS = re.compile(rf"(?:{'|'.join(_ACTORS)})(?: not)?(?: not only)? $")
_DECLINES = re.compile(r"\b(?:(?:can)?not|(?:decline|unable|not \w+(?: \w+){0,3}) to) $")
_DID = re.compile(rf"{WE}(?: have)?{ADVERBS} $")
_WISHED = re.compile(
    rf"{WE}{GAP} would{GAP} have{ADVERBS} (?P<verb>allow|dismiss)ed (?:{_WORD} ){{1,4}}appeals?\b"
)

# The appeal against the notice must be dismissed / the claim fails / and the appeal allowed
_PASSIVE = re.compile(
    rf"\b{_MATTER}(?:,?(?= (?:in|of|by|against|on|for|from|under|to|as|and|made|brought|relating"
    r"|so|insofar)\b| \(|,)"
    r"(?: (?!(?:that|if|is|was|were|to be|no|has|but)\b|wh"
    rf"|(?<=, )th){_WORD}){{1,22}}?)??{ADVERBS},? "
    r"(?:(?:is|are|has|have|must|should|does|do) (?:(?!that\b|wh)[\w,-]+ ){1,8}?and )??"
    r"(?:(?P<modal>should|must|will|shall|would|ought|falls?|has|have|is|are|do|does|can(?:not)?"
    rf"|be|stands?|had|was|were){GAP}(?P<negated> not)?(?: bound)?(?: to)?(?: be| been| stand)?"
    rf"{ADVERBS},? "
    r"(?P<verb>allowed|dismissed|refused|granted|quashed|rejected|upheld|succeed(?:ed)?"
    r"|fail(?:ed)?|(?:un)?successful)|(?P<ends>succeeds?|fails?))\b(?! to (?!th))"
    rf"|(?:^|(?<=and the )|(?<=: )){_MATTER} (?P<bare>(?i:allowed|dismissed|refused|granted))"
    r"\b(?! the\b| by\b)"
)
_NONE_OF = re.compile(r"(?i)\b(?:none|neither)(?: of)?(?: [\w'’]+){0,3} $")
_PLURAL = re.compile(r"\w+s\b(?!.* to \w+$)")
# Reasons may follow a result that was given at the hearing, and so tell it in the past tense.
_ANNOUNCED = re.compile(
    r"\b(?:announced|informed|told|indicated)\b|\b(?:end|close|conclusion) of"
    r"|(?i:\b(?:order(?:ed)?|(?:decision|order) is) that th\w+ $)"
)
_EXPLAINED = re.compile(
    rf"(?i:for th[eo]se reasons)(?: that {WE} \w+ that| that|,)? th\w+ $"
    rf"|{WE} (?:announced|informed the parties) that th\w+ $"
)
# A rule about appeals in general: an appeal is allowed / where the appeal fails
_GENERAL = re.compile(
    r"\b(?i:an?|any|such|every|no|until|before)(?: \w+)? $|\b(?:where|when|whose)\b[^,;]*$"
)

_THE_APPEAL = re.compile(r"\b[Tt]h(?:e|is|ese) appeals?\b(?! (?:of|by|in|against)\b)")
_EVERY_GROUND = re.compile(
    r"(?i)\b(?:both|all|each)(?: of)?(?: the)?(?: (?!other|rem)\w+)? grounds\b"
)
_NEXT_CLAUSE = re.compile(r"\b(?:and|because|but not|for (?!th)(?:\w+ )?reasons)\b(?! \d)")
_OTHER_HALF = re.compile(
    r"(?:(?!\b(?:and|but) \D).){0,120}(?:and|but) (?:(?:it|is|are|must|be|would) ){0,3}"
    r"(?P<verb>allow|dismiss|refus|grant|succe|fail)\w*(?: it| them)? (?:on|in|as|so|insofar)\b"
)
_PARTLY = re.compile(
    r"(?i)\bin part\b|\bpart(?:ial)?ly\b|\bto (?:th\w+|a|some) (?:\w+ ){0,2}extent|\bsolely\b"
    r"|\bonly (?:in|on|to|as|so|insofar)\b"
)
_EXCEPTED = re.compile(
    r"(?i)\b(?:save|except) (?:in|for|as|to|on|so|insofar)\b|(?<!or )\botherwise\b"
    r"|\ball other (?:respects|grounds)"
)
_CONFINED = re.compile(
    r"(?i)\b(?:on|under|upon|to) (?!all\b|both\b|each\b|the grounds? (?:that|of))"
    r"(?:[\w'’()-]+ ){0,5}?(?:ground|issue|point|question|heading|(?<=er )basis)s?\b"
    r"|\bin (?:relation to|respect of|th\w+ (?:respect|regard))|so ?far as\b|\bas (?:regards|to)\b"
)


def find_rulings(text: str, with_orders: bool = True) -> list[Ruling]:
    """Results of appeals and claims, and orders; failing those, findings."""
    has_verb = _ANY_VERB.search(text.lower())
    if not (with_orders or has_verb):
        return []
    text = re.sub(r" (?=[,.;:)]|'s\b)", "", text)  # as a tokeniser left it
    text = _SHOUTED.sub(lambda verb: verb[0].lower(), text)
    results = list(_results(text)) if has_verb else []
    if not with_orders or any(ruling.matter == "appeal" for ruling in results):
        return results
    result, matter = find_order(text) or (None, None)
    if results:
        return [*results, Ruling(result, matter)] if matter == "below" else results
    merits = [Ruling(each, "merits") for each in find_merits(text)] if result is None else []
    return merits or ([Ruling(result, matter)] if matter else [])


def result_wished_for(text: str) -> str | None:
    """The result in: I would have allowed the appeal."""
    found = _WISHED.search(text)
    if found is None or not is_firm(text, *found.span()):
        return None
    return ALLOWED if found["verb"] == "allow" else DISMISSED


def _results(text: str) -> Iterator[Ruling]:
    stated = sorted([*_active(text), *_passive(text)])
    for place, (start, end, verb, matter, is_negated) in enumerate(stated):
        # Words that limit a ruling lie between it and the next, or open the sentence.
        rest = text[end : stated[place + 1].start if place + 1 < len(stated) else end + REACH]
        scope = (
            text[max(start - 120, 0) if place == 0 else start : end] + _NEXT_CLAUSE.split(rest)[0]
        )
        wins = verb.lower().startswith(_WINNING) != is_negated
        wins = wins != (verb.startswith("uph") and "conviction" in matter)
        is_partial = bool(
            (wins and (_PARTLY.search(scope) or "but only" in rest)) or _EXCEPTED.search(scope)
        )
        if matter.endswith(("application", "applications")):
            matter += " ".join(rest.split(" ")[:4])  # what it is for
        kind = next(name for name, pattern in _MATTERS.items() if pattern.search(matter.strip()))
        if kind == "ground" and _EVERY_GROUND.search(text, max(start - 20, 0), end):
            kind = "appeal"
        # The second half may share the first one's subject: succeeds on one point and fails on
        half = _OTHER_HALF.match(text, end)
        is_mixed = half is not None and half["verb"].startswith(_WINNING) != wins
        result = IN_PART if is_partial or is_mixed else ALLOWED if wins else DISMISSED
        if wins and "to strike" in matter:
            result = OTHER  # "Allowed" would be read of the case that is struck out.
        is_whole = is_partial or is_mixed or not _CONFINED.search(scope)
        is_plain = _THE_APPEAL.search(text, max(start - 6, 0), end + 10) is not None
        step = _STEP.search(text, start, end + 100)
        sought = step[1] if step and step.start() < end and kind != "appeal" else None
        yield Ruling(result, kind, is_whole, is_whole and is_plain, is_partial and not wins, sought)


def _active(text: str) -> Iterator[_Stated]:
    for found in _ACTIVE.finditer(text):
        before, end = text[max(found.start() - REACH, 0) : found.start()], found.end("matter")
        matter = found["matter"]
        if found["pronoun"]:
            matter = "".join(re.findall(rf"(?![Gg]round){_MATTER}", before)[-1:])
        # The past tense tells of earlier steps, unless the appeal was decided at its hearing.
        if not matter or (found["past"] and not matter.endswith(("appeal", "appeals"))):
            continue
        actor = (_DID if found["past"] else _ACTS).search(before)
        if actor and is_firm(text, found.start() - len(actor[0]), end):
            yield _Stated(found.start(), end, found["verb"], matter, bool(_DECLINES.search(before)))


def _passive(text: str) -> Iterator[_Stated]:
    for found in _PASSIVE.finditer(text):
        before = text[max(found.start() - REACH, 0) : found.start()]
        if _GENERAL.search(before) or not is_firm(text, *found.span()):
            continue
        if found["modal"] in ("would", "be") and not _ANNOUNCED.search(before):
            continue
        if found["modal"] in ("had", "was", "were") and not _EXPLAINED.search(before):
            continue
        if found["ends"] in ("succeed", "fail") and not _PLURAL.match(found[0]):
            continue
        part = re.search(rf"{_PART_OF} (?:[\w'’]+ ){{0,2}}$", before)
        matter = (part[0] if part else "") + " ".join(found[0].split()[:4])
        verb = found["verb"] or found["ends"] or found["bare"]
        is_negated = bool(found["negated"]) or found["modal"] == "cannot"
        if _NONE_OF.search(before):
            matter, is_negated = "claim" if "rounds" in matter else matter, True
        yield _Stated(*found.span(), verb, matter, is_negated)
