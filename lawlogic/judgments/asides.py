"""What a judgment holds besides the court's own account: notices, thanks, annexes, arguments."""

import re
from collections.abc import Iterator, Sequence

from lawlogic.judgments.judgment import Sentence

_CERTIFICATE = re.compile(
    r"certif\w+ that [^.]{0,60}(?:accurate|true)\b[^.]{0,40}(?:record|transcript)"
)
# How notices of appeal rights, of handing down and of transcription begin.
_NOTICE = re.compile(
    r"(?i)transcri(?:pt|bed) (?:of|from|by) [^.]{0,40}recording|this transcript (?:is|has been)"
    r"|this document contains full findings|the parties are referred to .guidance"
    r"|(?:an?y?|either|each) (?:party|person)\b[^.]{0,80}"
    r"\b(?:this|the tribunal.s) (?:decision|judgment|order)[^.]{0,120}\bappeal"
    r"|(?:an?y?|either) (?:party|person) [^.]{0,60}appeal [^.]{0,40}this decision"
    r"|(?:the|an|any(?: such)?) application [^.]{0,80}must (?:be (?:received|made|sent)|arrive)"
    r"[^.]{0,120}(?:this|the) decision is sent|if (?:this|the) tribunal refuses "
    r"(?:to grant )?permission"
    r"|this judgment (?:was|has been|will be|is being) handed down|WARNING: reporting"
    r"|(?:\d+\. )?I (?:have |must |now )?(?:remind|inform|advise)[^.]{0,60} right (?:of|to) appeal"
)
_THANKS = re.compile(r"grateful|indebted|gratitude|thank|pay tribute|my appreciation")
_THANKED = re.compile(
    r"\b(?:I|[Ww]e|me|us|[Mm]y|[Oo]ur)\b.{0,200}"
    r"\b(?:[Cc]ounsel|advocates|solicitors|submissions|assistance|representatives|legal teams)"
)
_ANNEX = re.compile(
    r"(?i)(?:annex(?:e|ure)?|appendix)\b|schedule(?: \w{1,3})?(?: to th\w+ judgment)?$"
)
_SPEAKER = re.compile(r"(?:MRS?|MISS|MS) [A-Z'’-]+: ")  # counsel, in a transcript after judgment

_ARGUES = re.compile(
    r"\b(?:submit(?:s|ted)?|argue[sd]?|contend(?:s|ed)?|urge[sd])(?:,| that| on| as| us|$)"
    r"|\b(?:[Ii]t (?:is|was) (?:\w+ )?(?:said|suggested) (?:that|on|for))"
    r"|\b(?:submission|argument|contention|case) (?:\w+ ){0,5}(?:is|was|runs|ran|goes) "
    r"(?:that|as|in this|thus)"
    r"|\b(?:pressed|advance[sd]|put forward|raise[sd]) (?:\w+ ){1,3}"
    r"(?:argument|submission|contention)"
)
_REJECTS = re.compile(
    r"\b(?:I|[Ww]e) (?:\w+ ){0,2}(?:reject|disagree|(?:cannot|not|unable to) (?:accept|agree)"
    r"|(?:not |un)(?:persuaded|convinced))\b"
    r"|\b(?:[Tt]h(?:is|at|ese|ose|e)) (?:\w+ )?(?:argument|submission|contention)s? "
    r"(?:[\w,]+ ){0,6}"
    r"(?:fallacious|misconceived|wrong|unsound|untenable|hopeless|fails?|rejected|unpersuasive"
    r"|flawed|without merit|cannot (?:succeed|be (?:right|accepted|sustained)))\b"
    r"|\b(?:no (?:merit|substance|force)|nothing) in th(?:is|at|ese) (?:argument|submission|point)"
    r"|^Th(?:is|at) (?:cannot be|is not) (?:right|correct|so)\b"
)
_OWN_VOICE = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur)\b")
_LONGEST_ARGUMENT = 8  # sentences


def is_notice(text: str) -> bool:
    return bool(_NOTICE.match(text) or ("certif" in text and _CERTIFICATE.search(text)))


def annexed(sentences: Sequence[Sentence]) -> set[int]:
    """From an annex's heading to the next speech, unless the judge's numbering goes on."""
    found: set[int] = set()
    annex: list[int] = []
    last, spoken = None, 0
    for index, sentence in enumerate(sentences):
        if index and sentence.judge != sentences[index - 1].judge:
            found.update(annex)
            annex, spoken = [], 0
        opens = sentence.kind == "heading" and _ANNEX.match(sentence.text)
        if annex and last and sentence.paragraph == str(last + 1) != sentences[annex[-1]].paragraph:
            restarted = any(sentences[i].paragraph == "1" for i in annex) and last > 1
            annex = annex if restarted else []
        if annex or (spoken > 1 and opens) or (spoken > 20 and _SPEAKER.match(sentence.text)):
            annex.append(index)
        elif sentence.kind == "text":
            spoken += 1
            last = int(n) if (n := sentence.paragraph or "").isdecimal() else last
    return found | set(annex)


def formalities(sentences: Sequence[Sentence]) -> set[int]:
    """Thanks to counsel, and each notice to the end of its paragraph."""
    found: set[int] = set()
    notice = None
    for index, sentence in enumerate(sentences):
        if is_notice(sentence.text):
            notice = sentence.block
        if sentence.block == notice or (
            _THANKS.search(sentence.text) and _THANKED.search(sentence.text)
        ):
            found.add(index)
    return found


def rejected_arguments(sentences: Sequence[Sentence]) -> dict[int, int]:
    """For each sentence that sets out an argument, the one that then rejects it."""
    rejections: dict[int, int] = {}
    start = None
    for index, sentence in enumerate(sentences):
        if sentence.kind != "text":
            continue
        if start is not None and index - start > _LONGEST_ARGUMENT:
            start = None
        if start is not None and _REJECTS.search(sentence.text):
            rejections |= dict.fromkeys(range(start, index), index)
            start = None
        elif _argues(sentence.text):
            start = index if start is None or index - start > _LONGEST_ARGUMENT // 2 else start
        elif start is not None and _OWN_VOICE.search(sentence.text):
            start = None
    return rejections


def unattributed_arguments(sentences: Sequence[Sentence]) -> Iterator[int]:
    """Sentences that go on with a party's argument, and alone would pass for the judge's view."""
    block = None
    for index, sentence in enumerate(sentences):
        if _argues(sentence.text):
            block = sentence.block
        elif (
            sentence.block != block
            or _OWN_VOICE.search(sentence.text)
            or _REJECTS.search(sentence.text)
        ):
            block = None
        else:
            yield index


def _argues(text: str) -> bool:
    is_likely = any(
        stem in text for stem in ("submi", "argu", "conten", "urge", "t is s", "t was s", "case is")
    )
    return is_likely and _ARGUES.search(text) is not None and not _REJECTS.search(text)
