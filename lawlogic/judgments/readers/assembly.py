"""From blocks to a judgment, and the checks that it is one."""

import re
from collections.abc import Iterable, Iterator, Sequence

from lawlogic.errors import InputError
from lawlogic.judgments.judgment import Judgment, Sentence
from lawlogic.judgments.readers import layout, pages, speeches
from lawlogic.judgments.readers.blocks import Block
from lawlogic.judgments.readers.sentences import split_sentences

# The longest judgment of UK-Abs has 367,000 characters, and its longest sentence about 3,000.
MAX_CHARACTERS = 10_000_000
MAX_SENTENCES = 100_000
MAX_PARAGRAPH_CHARACTERS = 1_000_000
MAX_SENTENCE_CHARACTERS = 20_000

# [2031] UKSC 4, [2031] EWCA Civ 12, [2031] EWHC 345 (Comm)
NEUTRAL_CITATION = re.compile(
    r"\[\d{4}\] (?:UK|EW|NI|CS|HCJ|IE|EAT)[A-Za-z]* (?:(?:Civ|Crim|Admin) )?\d+(?: \([A-Za-z]+\))?"
)
_PRESS_SUMMARY = re.compile(r"(?:\S+ ){0,3}press summary\b(?!.{200})", re.IGNORECASE)
_PRESS_NOTE = re.compile(r"(?:NOTE:? )?This summary is provided to assist", re.IGNORECASE)
_ENGLISH = frozenset({"the", "of", "to", "and", "that", "is", "was", "for", "it", "i", "would"})
_LEGAL = re.compile(
    r"\b(?:appe[al]l|court|judg|tribunal|claim|defendant|plaintiff|pursuer|respondent|applica"
    r"|lord|statut|liab|convict)",
    re.IGNORECASE,
)


def from_unmarked(
    blocks: Sequence[Block], citation: str | None = None, title: str | None = None
) -> Judgment:
    """A judgment from the blocks of a whole page or text, whose structure is still to be found."""
    if any(_PRESS_SUMMARY.match(b.text) for b in blocks[:12]) or any(
        _PRESS_NOTE.match(block.text) for block in blocks[-6:]
    ):
        raise press_summary_error()
    header, body = speeches.split_header(list(pages.drop_contents(blocks)))
    body = layout.mark_quotes(pages.mend_pages(body))
    body = layout.mark_numbers(list(speeches.mark_speeches(body)))
    if citation is None:
        own = (b.text for b in header if "appeal from" not in b.text.lower())
        found = NEUTRAL_CITATION.search("\n".join(own))
        citation = found[0] if found else None
    return from_marked(body, speeches.sole_judge(header), citation, title)


def from_marked(
    body: Sequence[Block], judge: str | None, citation: str | None, title: str | None
) -> Judgment:
    """A judgment from the blocks of its speeches. `judge` speaks until a block names another."""
    sentences = tuple(_sentences(layout.mark_headings(body), judge))
    return checked(Judgment(sentences, citation, title))


def _sentences(blocks: Iterable[Block], judge: str | None) -> Iterator[Sentence]:
    paragraph = None
    for index, block in enumerate(blocks):
        check_limit("A paragraph", len(block.text), MAX_PARAGRAPH_CHARACTERS, "characters")
        if block.kind == "author":
            judge, paragraph = speeches.judge_name(block.text), None
        paragraph = block.number or paragraph
        if block.kind in ("author", "heading"):
            yield Sentence(block.text, judge, None, index, "heading")
        elif block.text:
            # A sentence from the middle of a quotation would pass for the judge's own words.
            in_quote, marks_pair_up = False, not layout.is_quote_open(block.text, False)
            for text in split_sentences(block.text):
                yield Sentence(text, judge, paragraph, index, "quote" if in_quote else block.kind)
                in_quote = marks_pair_up and layout.is_quote_open(text, in_quote)


def checked(judgment: Judgment) -> Judgment:
    """The judgment, if it is English legal prose within the limits."""
    texts = [s.text for s in judgment.sentences]
    check_limit("The judgment", len(texts), MAX_SENTENCES, "sentences")
    longest = max(map(len, texts), default=0)
    check_limit("A sentence", longest, MAX_SENTENCE_CHARACTERS, "characters")
    sample = " ".join(texts[:: len(texts) // 200 + 1])
    words = sample.lower().split()
    if not words:
        raise InputError("empty", "There is no text of a judgment in it.")
    if sum(word in _ENGLISH for word in words) < len(words) / 20:
        hint = " For a Japanese statute, use `lawlogic parse`." if "条" in sample else ""
        raise InputError("not_english", f"The text is not English prose: {sample[:80]!r}.{hint}")
    if all(s.kind == "heading" for s in judgment.sentences) or not _LEGAL.search(sample):
        raise InputError("not_a_judgment", f"It does not read as a judgment: {sample[:80]!r}")
    return judgment


def check_limit(what: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError("too_large", f"{what} has {size:,} {unit}; the limit is {limit:,}.")


def press_summary_error() -> InputError:
    return InputError(
        "press_summary", "This is a press summary, not a judgment. Give the judgment itself."
    )
