"""Judges' names: their titles, their spelling, and lists of them."""

import re
from itertools import pairwise

_HONOUR = r"(?:the )?(?:(?:rt\.?|right) )?(?:hon(?:ourable|\.)? )?"
_GRADE = (
    r"(?:acting|deputy|senior|chief|district|circuit|employment|upper|first.tier|tribunal|regional"
    r"|principal|immigration|costs|icc|high court|insolvency (?:and|&) companies court|admiralty"
    r"|hh|h(?:is|er) honour|mrs?\.?|ms|miss)"
)
TITLE = (
    rf"(?i:{_HONOUR}(?:lord|lady|baroness|viscount|earl|sir|dame|hhj|(?:mrs?|ms|miss)\.? justice"
    rf"|(?:{_GRADE} ){{0,4}}(?:judge|master|recorder|registrar|sheriff)))"
)
OFFICE = (
    r"(?i:(?:the )?(?:master of the rolls|(?:lord|lady) chief justice"
    r"(?: of england (?:and|&) wales)?"
    r"|chancellor of the high court|judges? of the (?:[\w-]+ ){1,2}(?:tribunal|court)"
    r"|(?:deputy |vice.|senior |chamber ){0,2}president"
    r"(?: of (?:tribunals|[\w ,'’(]{1,50}?(?:division\)?|chamber|tribunal)))?))"
)
# How deputies and a tribunal's lay members are called.
PLAIN_TITLE = r"(?i:(?:tribunal )?member:?|mrs?\.?|ms\.?|miss|dr\.?|professor)"

_LETTERS = r"HHJ?|ICC|[KQ]C|[DCOM]BE|VP?|L?CJ|LJ|J|D?PSC|JSC|LC|FRICS|(?:[A-Z]\.)+[A-Z]?"
_KEPT_IN_CAPITALS = re.compile(_LETTERS)
_NO_SURNAME = re.compile(rf"{_LETTERS}|MR|[A-Z]")
_START = re.compile(rf"\b(?:{TITLE}|{PLAIN_TITLE})(?= |$)")
_OFFICE = re.compile(rf",? ?\b{OFFICE}\b")
_SMALL_WORDS = {"OF", "AND", "THE"}


def judge_name(line: str) -> str:
    """Lord Ash of Elm, from: THE RT HON LORD ASH OF ELM (dissenting):"""
    name = re.split(r"(?i)[(:]|\bwith wh|\bdissenting|\bsitting as", line, maxsplit=1)[0].strip(
        " ,"
    )
    words = re.sub(rf"(?i)^{_HONOUR}", "", name).split()
    # MR is Mr before a name, and the Master of the Rolls after one.
    spelt = [
        word if word.rstrip(".,") == "MR" and following in ("", "and") else _recase(word)
        for word, following in pairwise([*words, ""])
        for following in [following.lower() if not word.endswith(",") else ""]
    ]
    return re.sub(r"(?<!\.\w)\.$", "", " ".join(spelt))


def _recase(word: str) -> str:
    if word.upper() in _SMALL_WORDS:
        return word.lower()
    if _KEPT_IN_CAPITALS.fullmatch(word.rstrip(",")):
        return word
    if word.isupper() or word.islower():
        return re.sub(r"(?<=^Mc)\w", lambda m: m[0].upper(), word.title()).replace("’S", "’s")
    return word


def split_names(text: str) -> list[str]:
    """Each judge of: Lord Ash, President, Lady Oak and Lord Yew"""
    text = _OFFICE.sub("", text).strip(" ,") or text
    starts = [0]
    for title in _START.finditer(text):
        # A title straight after another is a name, as in Lord Judge.
        before = text[starts[-1] : title.start()].strip()
        if before and not _START.fullmatch(before) and title.end() < len(text):
            starts.append(title.start())
    pieces = [text[start:end] for start, end in pairwise([*starts, len(text)])]
    if not _START.match(text):
        pieces[:1] = re.split(r"(?i) and (?=\S)", pieces[0])
    names = (judge_name(re.sub(r"(?i)^and |[ ,;]*(?:\band|&)? ?$", "", piece)) for piece in pieces)
    return [name for name in names if name]


def surname(name: str) -> str:
    """What the forms of one name share: Mr Justice Ash, Ash J, Lord Ash of Elm."""
    words = re.split(r"(?<=\w) of (?!the)", name)[0].replace(",", " ").split()
    kept = [word for word in words if not _NO_SURNAME.fullmatch(word)] or [name]
    return re.split("[-‑]", kept[-1])[-1].lower().replace("’", "'")


def is_judicial(name: str) -> bool:
    return re.match(TITLE, name) is not None
