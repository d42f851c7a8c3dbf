"""Sentence splitting, by nupunkt with the abbreviations of British law reports added."""

import re
from functools import cache

from nupunkt import PunktSentenceTokenizer, load_default_model

_ABBREVIATIONS = """
    cmnd cmd cm sch sched para paras subs sub-s ss reg regs cl ord r rr art arts pp ibid cit ed
    edn vol ch cas app rep exch messrs bros viz seq l.j l.jj m.r v.-c l.c c.j q.c k.c cf vs etc
    al op loc subss sect eg ie
""".split()  # noqa: SIM905
# No sentence ends with these: they wait for a name or a number.
_NEVER_LAST = re.compile(r"(?:^|[\s(])(?:v|Mrs?|Messrs|Dr|cf|viz|e\.g|i\.e)\.$")
_BEFORE_NUMBER = re.compile(
    r"(?:^|[\s(])(?:ss?|pp?|paras?|arts?|regs?|sch(?:ed)?|cl|rr?|ord|nos?|cmn?d|vol|ch|cas|figs?"
    r"|tab)\.$",
    re.IGNORECASE,
)
# A series of reports, before its page or the rest of its name: 2 W.L.R. / 1 Esp. / N.Z. L.R.
_REPORTS = re.compile(r"(?:\b[A-Z]\w{0,3}\.){2}$|\d [A-Z]\w{0,4}\.$")
_PAGE = re.compile(r"\(?\d|[A-Z]\.[A-Z]\.")
_NUMBER = re.compile(r"\(?\d|[IVX]+\b(?! [a-z])")
# The rest of a citation or of an elided sentence: [1990] 2 A.C. 1, (No. 2), . . . and so
_CONTINUATION = re.compile(r"[\s.…]*(?:[a-z,;:]|[\[(]\d{4}[\])]|\((?:No|supra)\b|Ltd\b)")
# nupunkt takes "so." and "bank." for names of law reports, even without their capitals.
_PLAIN_END = re.compile(r"(?<= )([a-z]{2,})\. (?=[A-Z])")
# It also misses a stop after an initial or a number, and one that a footnote's mark follows.
_OPENER = (
    r"(?:The|He|She|It|They|We|I(?= [a-z])|This|That|There|These|Those|His|Her|In|But"
    r"|No(?:body|thing|ne|r))\b"
)
_HIDDEN_END = re.compile(
    rf"(?:\b(?:[A-Z]|L?C?J|[KQ]C|MR)\.|[a-z]\. \d{{1,3}}\.) (?={_OPENER})"
    r"|[a-z]{5}\.[”’]?(?:\d{1,3}|\[\d{1,3}\]) (?=[A-Z])"
)
_CONTEXT = 200  # characters
_WORD = re.compile(r"(?<![(\w])(?![ivx]+[.)])[^\W\d]{2}")


def split_sentences(text: str) -> list[str]:
    """The sentences of one paragraph. Joined by its spaces, they give the paragraph back."""
    starts = [0]
    found = {start for start, _ in _tokenizer().span_tokenize(text)}
    found.update(m.end() for m in _PLAIN_END.finditer(text) if m[1] not in _ABBREVIATIONS)
    found.update(m.end() for m in _HIDDEN_END.finditer(text))
    for start in sorted(found - {0}):
        before = text[max(starts[-1], start - _CONTEXT) : start].rstrip()
        is_mark = text[start - 1] == "." and text[start] == "["
        if not is_mark and _is_boundary(before, text[start : start + _CONTEXT]):
            starts.append(start)
    if len(starts) > 1 and not _WORD.search(text, starts[-1]):
        starts.pop()  # A closing mark or a page reference belongs to the sentence before it.
    ends = [*starts[1:], len(text)]
    return [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]


def awaits_number(text: str) -> bool:
    """Whether a number after this text would belong to a citation: at p. / 2 W.L.R."""
    return bool(_BEFORE_NUMBER.search(text[-10:]) or _REPORTS.search(text[-10:]))


def _is_boundary(before: str, after: str) -> bool:
    end = before[-10:]
    return not (
        _CONTINUATION.match(after)
        or _NEVER_LAST.search(end)
        or (_BEFORE_NUMBER.search(end) and _NUMBER.match(after))
        or (_REPORTS.search(end) and _PAGE.match(after))
        or not _WORD.search(before)  # an item's number
    )


@cache
def _tokenizer() -> PunktSentenceTokenizer:
    tokenizer = load_default_model()
    tokenizer.add_abbreviations(_ABBREVIATIONS)
    return tokenizer
