"""A judgment as data. Readers fill in its text; each later step returns a copy that holds more."""

from dataclasses import dataclass

# HOLJ's rhetorical roles, in the order in which a summary grouped by role shows them.
ROLES = ("fact", "proceedings", "background", "framing", "disposal", "textual", "none")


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
    rank: int | None = None  # its turn to enter a summary, from 1; a heading never does
    selected: bool = False


@dataclass(frozen=True, slots=True)
class Judgment:
    """The speeches of one case, without the header."""

    sentences: tuple[Sentence, ...]
    citation: str | None = None
    title: str | None = None
    order: str = "text"  # of the summary: text or role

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
