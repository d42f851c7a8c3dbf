"""Where the header ends, and where each judge's speech begins."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lawlogic.judgments.names import OFFICE, PLAIN_TITLE, TITLE, judge_name, split_names, surname
from lawlogic.judgments.readers.blocks import DATE, Block, is_prose

_NAME = r"(?:,? (?:[A-Z][\w'’.-]*|of|the|and|&)){1,24}"
_JUDGE = rf"(?P<name>{TITLE}{_NAME}|{OFFICE}|(?:[A-Z][\w'’-]+ ){{1,2}}(?:L\.?J|J|L?C\.?J)\.?) ?"
# Lord Ash of Elm and Lady Oak (Vice-President) (with whom Lord Yew agrees):
_PART = r"(?i:with|who |agree|(?:part\w+ )?dissent|concurr|deliver|giving|sitting)"
_NOTE = (
    rf"(?::? ?\((?!{_PART})[A-Z][^()]*(?:\([^()]*\))?\))?"
    rf"(?P<note>(?::? ?\({_PART}[^()]*\)){{1,2}}"
    r"|,? ?(?i:with wh(?:om|ich) [^:]{0,200}agrees?|sitting as [^:]{0,80}|dissenting"
    r"(?: in part)?))?"
)
_JUDGE_LINE = re.compile(rf"{_JUDGE}{_NOTE} ?(?P<colon>:?)\.?")
# A deputy has no title: Ms Ann Ash KC (sitting as a Deputy High Court Judge):
_PERSON_LINE = re.compile(rf"(?P<name>[A-Z][\w'’.-]*{_NAME}) ?{_NOTE} ?(?P<colon>:?)")
# 1. LORD JUSTICE ASH: This is an appeal…     3 May 2031. LORD ASH. My Lords, …
_JUDGE_RUN_IN = re.compile(
    rf"(?:{DATE}\.? )?(?P<number>\d{{1,4}}\. )?"
    rf"(?P<judge>{_JUDGE}{_NOTE} ?(?::|(?(note)|(?= (?i:my lords,)| \d{{1,3}}\.$)))) (?=[\dA-Z])"
)
_ABOVE_NAME = re.compile(r"(?:DISSENTING|CONCURRING|MAJORITY) JUDGMENTS? ")
_ANY_TITLE = re.compile(rf"(?:{TITLE}|{PLAIN_TITLE}|{OFFICE})\b")
_SENIOR = re.compile(
    r"(?i)\b(?:lord|lady|baroness|viscount|justice|sir|dame|L\.?J|rolls|president)\b"
)
# What follows a name that signs a decision.
_BELOW_SIGNATURE = re.compile(rf"(?i)(?:[\w-]+ ){{0,3}}(?:judges?\b|dated?\b|{DATE}).{{0,40}}")
_NEXT_ON_BENCH = re.compile(r"(?<!,)(?<!and) (?:lord|lady|baroness) (?![^(]*\))", re.IGNORECASE)
_SALUTATION = re.compile(r"my lords? ?[,.]?", re.IGNORECASE)
_AGREES = re.compile(r"(?:\d{1,4}\. )?I (?:\w+ )?(?:agree|concur)")

_HEADER_LINE = re.compile(
    r"""(?ix) (?:house\ of\ lords|(?:approved\ )?judge?ment|before|between|b\ e\ t\ w\ e\ e\ n
            |v\.?|-\ ?(?:and|v)\ ?-|\(?(?:appellant|respondent|claimant|defendant)s?\)?) \ ?:? $
        | neutral\ citation | case\ no | hearing\ dates? | heard\ on\ \d | judgment\ given\ on
        | on\ appeal\ from: | crown\ copyright | (?-i:IN\ THE\ [A-Z ]*(?:COURT|TRIBUNAL))
        | (?:before|decided\ by)\ ?: | (?:decision|ruling)(?:\ and\ reasons)?$ | dated?\ ?:
        | royal\ courts\ of\ justice | .{0,200}\(instructed\ by\
        | .{0,200}\((?:appellant|respondent)s?\)$
        | (?-i:\[\d{4}\]\ (?:UK|EW)[A-Z]+\ (?:\w+\ )?\d+$)"""
)
_HANDING_DOWN = re.compile(r"(?:\S+ ){0,5}[Tt]his judgment (?:was|will be) handed down")
_FIRST_PARAGRAPH = re.compile(r"(?:1\.|\[1\]) ")
# A header may hold this many paragraphs of prose: an order, a reporting restriction.
_PROSE_IN_HEADER = 4


def split_header(blocks: Sequence[Block]) -> tuple[Sequence[Block], Sequence[Block]]:
    """The parties, bench and counsel, and what follows them."""
    end = prose = 0
    for index, block in enumerate(blocks):
        if block.number == "1" or _SALUTATION.match(block.text) or prose > _PROSE_IN_HEADER:
            break
        if _FIRST_PARAGRAPH.match(block.text) and is_prose(block.text):
            break
        if _HEADER_LINE.match(block.text):
            end = index + 1
        elif is_prose(block.text):
            prose += 1
    # What is left of the header lies between its last familiar line and the first speaker.
    for index in range(end, len(blocks)):
        text = blocks[index].text
        if _opens_speech(blocks, index, True, []) or _JUDGE_RUN_IN.match(text):
            return blocks[:index], blocks[index:]
        if is_prose(text) and not _HANDING_DOWN.match(text):
            break
    return blocks[:end], blocks[end:]


def with_first_author(
    header: Sequence[Block], body: Sequence[Block]
) -> tuple[Sequence[Block], Sequence[Block]]:
    """Markup may end its header a line or two after the name that opens the first speech."""
    for index in range(max(len(header) - 2, 0), len(header)):
        text = header[index].text
        line = _JUDGE_LINE.fullmatch(text) or _PERSON_LINE.fullmatch(text)
        if line and line["colon"] and (line["note"] or _ANY_TITLE.match(text)):
            return header[:index], [*header[index:], *body]
    return header, body


def mark_speeches(blocks: Sequence[Block], bench: Sequence[str]) -> Iterator[Block]:
    """Give each line that opens a speech the kind `author`, in a block of its own."""
    first = True
    surnames = [surname(name) for name in bench]
    blocks = [
        replace(b, text=b.text[m.end() :]) if (m := _ABOVE_NAME.match(b.text)) else b
        for b in blocks
    ]
    for index, block in enumerate(blocks):
        if block.kind == "author" and not _ANY_TITLE.match(block.text):
            block = replace(block, kind="heading")
        if _is_bench(block.text):
            continue
        if block.kind == "quote":
            yield block
        elif first and _HANDING_DOWN.match(block.text):
            continue
        elif _opens_speech(blocks, index, first, surnames):
            yield replace(block, kind="author")
        elif is_salutation(block.text):
            yield replace(block, kind="heading")
        elif (run_in := _JUDGE_RUN_IN.match(block.text)) and (
            first or run_in["name"].isupper() or _AGREES.match(block.text, run_in.end())
        ):
            yield Block(run_in["judge"], "author")
            yield replace(block, text=(run_in["number"] or "") + block.text[run_in.end() :])
        else:
            yield block
        first = first and block.kind != "author" and not block.number and _is_label(block.text)


def is_salutation(text: str) -> bool:
    return _SALUTATION.fullmatch(text) is not None


def _is_label(text: str) -> bool:
    """Whether this line, or a notice, may stand above the first speaker's name."""
    return bool(_HEADER_LINE.match(text)) or text.startswith("WARNING")


def _opens_speech(blocks: Sequence[Block], index: int, first: bool, bench: Sequence[str]) -> bool:
    """A judge's name alone may only head a passage about that judge, so it takes another sign."""
    text = blocks[index].text
    if blocks[index].kind == "author" and _ANY_TITLE.match(text):
        return True
    titled = _JUDGE_LINE.fullmatch(text)
    line = titled or _PERSON_LINE.fullmatch(text)
    if line is None or _is_bench(text):
        return False
    following = next((b for b in blocks[index + 1 : index + 3] if not _is_bench(b.text)), None)
    if following is None or following.kind == "quote" or following.text[0] in "\"“‘'":
        return False
    if _JUDGE_LINE.fullmatch(following.text) or _BELOW_SIGNATURE.fullmatch(following.text):
        return False  # the bench, listed one under another, or a signature
    sits = any(surname(name) in bench for name in split_names(judge_name(text)))
    if not titled:
        return "sitting as" in text.lower() or bool(sits and (first or line["colon"]))
    if line["note"] or _SALUTATION.match(following.text) or _AGREES.match(following.text):
        return True
    if not (sits or first) and (len(bench) == 1 or not _SENIOR.search(text)):
        return False  # a judge who is only cited, or the Master Agreement
    return bool(first or line["name"].isupper() or line["colon"] or (sits and following.number))


def _is_bench(text: str) -> bool:
    """Whether this is a list of judges, with no "and" to make them joint authors."""
    return _JUDGE_LINE.fullmatch(text) is not None and len(_NEXT_ON_BENCH.findall(text)) > 1
