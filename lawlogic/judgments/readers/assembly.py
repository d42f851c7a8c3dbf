"""From blocks to a judgment, and the checks that it is one."""

import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from lawlogic.errors import InputError
from lawlogic.judgments import names
from lawlogic.judgments.citations import find_citations
from lawlogic.judgments.judgment import Judgment, Sentence
from lawlogic.judgments.readers import header, layout, pages, speeches
from lawlogic.judgments.readers.blocks import Block, is_prose
from lawlogic.judgments.readers.sentences import split_sentences
from lawlogic.judgments.rulings import find_rulings

# The longest judgment of UK-Abs has 367,000 characters, and its longest sentence about 3,000.
MAX_CHARACTERS = 10_000_000
MAX_SENTENCES = 100_000
MAX_PARAGRAPH_CHARACTERS = 1_000_000
MAX_SENTENCE_CHARACTERS = 20_000

_ENDS = 12  # blocks at each end of the text, where notices and signatures stand

_PRESS_SUMMARY = re.compile(r"(?:\S+ ){0,3}press summary\b(?!.{200})", re.IGNORECASE)
_PRESS_NOTE = re.compile(r"(?:NOTE:? )?This summary is provided to assist", re.IGNORECASE)
_SIGNED_ON = re.compile(r"(?i)(?:release date|dated?(?: of issue)?):? .{8,30}$")
_ENGLISH = frozenset({"the", "of", "to", "and", "that", "is", "was", "for", "it", "i", "would"})
_LEGAL = re.compile(
    r"\b(?:appe[al]l|court|judg|tribunal|claim|defendant|plaintiff|pursuer|respondent|applica"
    r"|lord|statut|liab|convict)",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Known:
    """What markup or a record says of a judgment, which goes before what its header says."""

    citation: str | None = None
    title: str | None = None
    date: datetime.date | None = None
    court: str | None = None
    judges: tuple[str, ...] = ()


def from_unmarked(blocks: Sequence[Block], known: Known) -> Judgment:
    """A judgment from the blocks of a whole page or text, whose structure is still to be found."""
    if any(_PRESS_SUMMARY.match(b.text) for b in blocks[:12]) or any(
        _PRESS_NOTE.match(block.text) for block in blocks[-6:]
    ):
        raise press_summary_error()
    head, body = speeches.split_header(list(pages.drop_contents(blocks)))
    return from_parts(head, pages.mend_pages(body), known)


def from_parts(head: Sequence[Block], body: Sequence[Block], known: Known) -> Judgment:
    """A judgment from the blocks of its header and those of its speeches."""
    for block in (*head, *body):
        check_limit("A paragraph", len(block.text), MAX_PARAGRAPH_CHARACTERS, "characters")
    top = [block.text for block in head]
    opening, closing = ([b.text for b in end] for end in (body[:_ENDS], body[-_ENDS:]))
    bench = header.bench(top, closing) or known.judges
    body = layout.mark_numbers(list(speeches.mark_speeches(layout.mark_quotes(body), bench)))
    if not any(block.kind == "author" for block in body):
        # A tribunal may state its result above its reasons, and nowhere else.
        body[:0] = [block for block in head if is_prose(block.text) and _rules(block.text)]
    body = list(layout.mark_headings(pages.drop_notices(body)))
    sentences = tuple(_sentences(body, _unnamed_author(body, bench)))
    citation = known.citation or header.citation(top)
    signed = [
        block.text for block in body if block.kind != "quote" and _SIGNED_ON.match(block.text)
    ]
    marks = {index: dict(block.marks) for index, block in enumerate(body) if block.marks}
    return replace(
        checked(Judgment(sentences, citation, known.title or header.title(top))),
        court=header.court([], citation) or known.court or header.court(top, None),
        date=known.date or header.date(top) or header.date(signed[-1:]),
        bench=bench,
        reporting_restriction=header.restriction(top, opening + closing),
        citations=find_citations(sentences, marks),
    )


def _rules(text: str) -> bool:
    return any(ruling.result for each in split_sentences(text) for ruling in find_rulings(each))


def _unnamed_author(body: Sequence[Block], bench: Sequence[str]) -> str | None:
    """Who speaks until a line names another: the whole panel, or the one who is never named."""
    lines = " ".join(block.text for block in body if block.kind == "author").lower()
    judges = [name for i, name in enumerate(bench) if i == 0 or names.is_judicial(name)]
    silent = [name for name in judges if names.surname(name) not in lines]
    if len(judges) == 1 or (lines and len(silent) == 1):
        return (silent or judges)[0]
    return None if lines or not judges else f"{', '.join(judges[:-1])} and {judges[-1]}"


def _sentences(blocks: Iterable[Block], judge: str | None) -> Iterator[Sentence]:
    paragraph = None
    spellings: dict[tuple[str, ...], str] = {}
    for index, block in enumerate(blocks):
        if block.kind == "author":
            name, paragraph = names.judge_name(block.text), None
            judge = spellings.setdefault(tuple(map(names.surname, names.split_names(name))), name)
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
