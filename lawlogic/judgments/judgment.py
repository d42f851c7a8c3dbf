"""A judgment as data. Readers fill in its text; each later step returns a copy that holds more."""

import datetime
from dataclasses import dataclass

# HOLJ's rhetorical roles, in the order in which a summary grouped by role shows them.
ROLES = ("fact", "proceedings", "background", "framing", "disposal", "textual", "none")
# Of the appeal, claim or application. Other is an order that neither grants nor refuses one.
OUTCOMES = ("allowed", "allowed_in_part", "dismissed", "other")
ALLOWED, IN_PART, DISMISSED, OTHER = OUTCOMES


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, where it stands, and what the model makes of it."""

    text: str
    judge: str | None = None
    paragraph: str | None = None  # the printed number; older judgments have none
    block: int = 0  # sentences of one unbroken run of text share it
    kind: str = "text"  # text, quote or heading
    role: str = "none"
    relevance: float = 0.0  # p(yes): that a reporter's summary would use the sentence
    rank: int | None = None  # its turn to enter a summary, from 1; None if it never does
    selected: bool = False
    in_dissent: bool = False


@dataclass(frozen=True, slots=True)
class Citation:
    """A case or an enactment, where a sentence cites it."""

    sentence_index: int
    start_char: int
    end_char: int
    text: str
    kind: str  # case or enactment
    normalised: str


@dataclass(frozen=True, slots=True)
class Judgment:
    """The speeches of one case, and what its header says of it."""

    sentences: tuple[Sentence, ...]
    citation: str | None = None
    title: str | None = None
    order: str = "text"  # of the summary: text or role
    court: str | None = None
    date: datetime.date | None = None
    outcome: str | None = None  # one of OUTCOMES; None when unsure
    outcome_sentence_index: int | None = None
    dissenting: tuple[str, ...] = ()
    vote: str | None = None  # unanimous, a count such as 2-1, or majority
    bench: tuple[str, ...] = ()
    reporting_restriction: str | None = None  # in the judgment's own words
    citations: tuple[Citation, ...] = ()

    @property
    def judges(self) -> tuple[str, ...]:
        """Who speaks, in order."""
        return tuple(dict.fromkeys(s.judge for s in self.sentences if s.judge))

    @property
    def summary(self) -> tuple[Sentence, ...]:
        """The selected sentences, in the text's order or grouped by role."""
        selected = [sentence for sentence in self.sentences if sentence.selected]
        if self.order == "role":
            selected.sort(key=lambda sentence: ROLES.index(sentence.role))
        return tuple(selected)
