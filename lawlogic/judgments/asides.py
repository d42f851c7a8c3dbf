"""What a judgment holds besides the court's own account: notices, thanks, annexes, arguments."""

import re
from collections.abc import Iterator, Sequence

from lawlogic.judgments.judgment import Sentence

# Certificates, and notices of appeal rights or of handing down.
NOTICE = re.compile(
    r"(?i)certif\w+ that [^.]{0,60}(?:accurate|true)\b[^.]{0,40}(?:record|transcript)"
    r"|^transcri(?:pt|bed) (?:of|from|by) [^.]{0,40}recording|^this transcript (?:is|has been)"
    r"|^this document contains full findings|^the parties are referred to .guidance"
    r"|^(?:an?y?|either|each) (?:party|person)\b[^.]{0,80}\b(?:this|the tribunal.s) "
    r"(?:decision|judgment|order)"
    r"[^.]{0,120}\bappeal|^(?:an?y?|either) (?:party|person) [^.]{0,60}appeal "
    r"[^.]{0,40}this decision"
    r"|^(?:the|an|any(?: such)?) application [^.]{0,80}must (?:be (?:received|made|sent)|arrive)"
    r"[^.]{0,120}"
    r"(?:this|the) decision is sent|^if (?:this|the) tribunal refuses (?:to grant )?permission"
    r"|^this judgment (?:was|has been|will be|is being) handed down|^WARNING: reporting"
)
_THANKS = re.compile(
    r"\b(?:I|[Ww]e|me|us)\b[^.]{0,60}\b(?:grateful|indebted|gratitude|thanks?|pay tribute)\b"
    r"[^.]{0,120}\b(?:[Cc]ounsel|advocates|solicitors|submissions|assistance|representatives)"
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
            last = int(sentence.paragraph) if (sentence.paragraph or "").isdecimal() else last
    return found | set(annex)


def formalities(sentences: Sequence[Sentence]) -> set[int]:
    """Thanks to counsel, and each notice to the end of its paragraph."""
    found: set[int] = set()
    notice = None
    for index, sentence in enumerate(sentences):
        if NOTICE.search(sentence.text):
            notice = sentence.block
        if sentence.block == notice or _THANKS.search(sentence.text):
            found.add(index)
    return found


def rejected_arguments(sentences: Sequence[Sentence]) -> Iterator[tuple[range, int]]:
    """The sentences that set out an argument, and the one that then rejects it."""
    start = None
    for index, sentence in enumerate(sentences):
        if sentence.kind != "text":
            continue
        if _REJECTS.search(sentence.text):
            if start is not None and index - start <= _LONGEST_ARGUMENT:
                yield range(start, index), index
            start = None
        elif _ARGUES.search(sentence.text):
            start = index if start is None or index - start > _LONGEST_ARGUMENT // 2 else start
        elif _OWN_VOICE.search(sentence.text):
            start = None


def unattributed_arguments(sentences: Sequence[Sentence]) -> Iterator[int]:
    """Sentences that go on with a party's argument, and alone would pass for the judge's view."""
    block = None
    for index, sentence in enumerate(sentences):
        if _ARGUES.search(sentence.text):
            block = sentence.block
        elif _OWN_VOICE.search(sentence.text) or _REJECTS.search(sentence.text):
            block = None
        elif sentence.block == block:
            yield index
