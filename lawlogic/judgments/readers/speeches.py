"""Where the header ends, and where each judge's speech begins."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lawlogic.judgments.readers.blocks import Block, is_prose

_TITLE = (
    r"(?i:(?:the )?(?:(?:rt\.?|right) )?(?:hon(?:ourable|\.)? )?"
    r"(?:lord|lady|baroness|viscount|earl|sir|dame|master|recorder|hhj|(?:mrs?|ms|miss)\.? justice"
    r"|(?:(?:his|her) honour |(?:deputy |district |employment |upper |tribunal ){1,3})?judge))"
)
_NAME = r"(?:,? (?:[A-Z][\w'’.-]*|of|the|and|&)){1,24}"
# Lord Ash of Elm and Lady Oak (with whom Lord Yew agrees):
_JUDGE = rf"(?P<name>{_TITLE}{_NAME}|[A-Z][\w'’-]+ (?:L\.?J|J|C\.?J)\.?) ?"
_NOTE = r"(?P<note>:? ?\((?i:with|dissent|concurr|deliver|giving|sitting)[^()]*\))?"
_JUDGE_LINE = re.compile(rf"{_JUDGE}{_NOTE} ?(?P<colon>:?)")
# 1. LORD JUSTICE ASH: This is an appeal…     LORD ASH. My Lords, …
_JUDGE_RUN_IN = re.compile(
    rf"(?P<number>\d{{1,4}}\. )?(?P<judge>{_JUDGE}{_NOTE} ?(?::|(?= (?i:my lords,)))) (?=[\dA-Z])"
)
_NEXT_ON_BENCH = re.compile(r"(?<!,)(?<!and) (?:lord|lady|baroness) (?![^(]*\))", re.IGNORECASE)
_SALUTATION = re.compile(r"my lords? ?[,.]?", re.IGNORECASE)
_AGREES = re.compile(r"(?:\d{1,4}\. )?I (?:\w+ )?(?:agree|concur)")

_HEADER_LINE = re.compile(
    r"""(?ix) (?:house\ of\ lords|(?:approved\ )?judge?ment|before|between|b\ e\ t\ w\ e\ e\ n
            |v\.?|-\ ?(?:and|v)\ ?-|\(?(?:appellant|respondent|claimant|defendant)s?\)?) \ ?:? $
        | neutral\ citation | case\ no | hearing\ dates? | heard\ on\ \d | judgment\ given\ on
        | on\ appeal\ from: | crown\ copyright | (?-i:IN\ THE\ [A-Z ]*(?:COURT|TRIBUNAL))
        | royal\ courts\ of\ justice | .{0,200}\(instructed\ by\
        | .{0,200}\((?:appellant|respondent)s?\)$
        | (?-i:\[\d{4}\]\ (?:UK|EW)[A-Z]+\ (?:\w+\ )?\d+$)"""
)
_HANDING_DOWN = re.compile(r"(?:\S+ ){0,5}[Tt]his judgment (?:was|will be) handed down")
_FIRST_PARAGRAPH = re.compile(r"(?:1\.|\[1\]) ")
# A header may hold this many paragraphs of prose: an order, a reporting restriction.
_PROSE_IN_HEADER = 4

_SMALL_WORDS = {"OF", "AND", "THE"}
_POST_NOMINALS = re.compile(r"HHJ|[KQ]C|[DC]BE|VP?|LJ|CJ|D?PSC|JSC|LC|(?:[A-Z]\.)+")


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
        if _opens_speech(blocks, index, first=True) or _JUDGE_RUN_IN.match(text):
            return blocks[:index], blocks[index:]
        if is_prose(text) and not _HANDING_DOWN.match(text):
            break
    return blocks[:end], blocks[end:]


def sole_judge(header: Sequence[Block]) -> str | None:
    """The judge, if the header names just one."""
    names = {judge_name(block.text) for block in header if _JUDGE_LINE.fullmatch(block.text)}
    return names.pop() if len(names) == 1 else None


def mark_speeches(blocks: Sequence[Block]) -> Iterator[Block]:
    """Give each line that opens a speech the kind `author`, in a block of its own."""
    first = True
    for index, block in enumerate(blocks):
        if _is_bench(block.text):
            continue
        if block.kind == "quote":
            yield block
        elif first and _HANDING_DOWN.match(block.text):
            continue
        elif _opens_speech(blocks, index, first):
            yield replace(block, kind="author")
        elif is_salutation(block.text):
            yield replace(block, kind="heading")
        elif (run_in := _JUDGE_RUN_IN.match(block.text)) and (first or run_in["name"].isupper()):
            yield Block(run_in["judge"], "author")
            yield replace(block, text=(run_in["number"] or "") + block.text[run_in.end() :])
        else:
            yield block
        first = False


def is_salutation(text: str) -> bool:
    return _SALUTATION.fullmatch(text) is not None


def judge_name(line: str) -> str:
    """Lord Ash of Elm, from: LORD ASH OF ELM (dissenting):"""
    name = re.split(r"[(:]", line, maxsplit=1)[0].strip(" ,")
    return " ".join(_recase(word) for word in name.split()).removeprefix("the ").rstrip(".")


def _recase(word: str) -> str:
    if word.upper() in _SMALL_WORDS:
        return word.lower()
    if _POST_NOMINALS.fullmatch(word):
        return word
    return word.title() if word.isupper() or word.islower() else word


def _opens_speech(blocks: Sequence[Block], index: int, first: bool) -> bool:
    """A judge's name alone may only head a passage about that judge, so it takes another sign."""
    block = blocks[index]
    if block.kind == "author":
        return True
    line = _JUDGE_LINE.fullmatch(block.text)
    if line is None or _is_bench(block.text):
        return False
    following = next((b for b in blocks[index + 1 : index + 3] if not _is_bench(b.text)), None)
    if following is None:
        return False
    if following.kind == "quote" or following.text[0] in "\"“‘'":
        return False
    if _JUDGE_LINE.fullmatch(following.text):
        return False  # the bench, listed one under another
    return bool(
        first
        or line["name"].isupper()
        or line["note"]
        or line["colon"]
        or _SALUTATION.match(following.text)
        or _AGREES.match(following.text)
    )


def _is_bench(text: str) -> bool:
    """Whether this is a list of judges, with no "and" to make them joint authors."""
    return _JUDGE_LINE.fullmatch(text) is not None and len(_NEXT_ON_BENCH.findall(text)) > 1
