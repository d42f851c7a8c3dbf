"""A law as data. Readers fill in its text; each later step returns a copy that holds more."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from lawlogic.errors import Failure
from lawlogic.frozen import quick
from lawlogic.statutes.cues import Cues
from lawlogic.statutes.findings import Definition, Link, Reference, Rule

PART_TYPES = ("A", "C", "T1", "T2", "T3", "EL", "ER", "Ob", "RepO", "RepR")
TOPIC_TYPES = frozenset({"T1", "T2", "T3"})


@dataclass(frozen=True, slots=True)
class Provision:
    """A node of the law's outline, from a 編 down to a sub-item, table or appendix."""

    provision_id: str
    parent_id: str | None
    # part, chapter, section, subsection, division, article, paragraph, item, subitem1, subitem2…,
    # preamble, supplement (one whole 附則), table, quotation, note or appendix
    level: str
    num: str  # as in e-Gov's Num: "12_2" is 第十二条の二, "15:18" a deleted range
    title: str  # as printed: 第一章　総則, 第十二条の二, ２, イ; empty for a first paragraph
    citation: str
    caption: str | None
    division: str  # main, supplementary or appendix
    amending_law: str | None
    text_sha256: str


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and its place in the paragraph's list of items."""

    text: str
    depth: int = 0  # 0 in the paragraph itself, 1 in an item, 2 in a sub-item…
    number: str = ""  # the item's title: 一, イ
    column: int = 0  # from 1 in an item with columns, and in a table
    provision_id: str = ""
    citation: str = ""


@dataclass(frozen=True, slots=True)
class Part:
    """A logical part: `text` is `sentences[sentence].text[start:end]`."""

    type: str
    sentence: int
    start: int
    end: int
    text: str
    layer: int = 1
    parent: int | None = None  # an index into the paragraph's parts
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Structure:
    """Parts that make one statement together, as ascending indexes into the paragraph's parts."""

    parts: tuple[int, ...]
    kind: str
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A 項 with its items, or a table, appendix or preamble. The unit that is analysed.

    Parts are in reading order, an outer part before those inside it.
    """

    paragraph_id: str
    citation: str
    sentences: tuple[Sentence, ...]
    tagged: bool = True  # false for tables, forms and appendices, and after a failure
    parts: tuple[Part, ...] = ()
    structures: tuple[Structure, ...] = ()
    failure: Failure | None = None
    xml_index: int | None = None  # among the XML's Paragraph elements, as labels count them
    # Where they differ, the sentences with scripts on the line (103 for 10³) and no formulas.
    # Stand-off labels may hold the hash and offsets of these. Only a reader fills it in.
    flat_sentences: tuple[Sentence, ...] = field(default=(), repr=False, compare=False)

    def part_id(self, index: int) -> str:
        return f"{self.paragraph_id}#p{index + 1}"

    def structure_id(self, index: int) -> str:
        return f"{self.paragraph_id}#s{index + 1}"

    @property
    def sha256(self) -> str:
        """The hash by which labels find their paragraph."""
        return text_hash(sentence.text for sentence in self.sentences)


@dataclass(frozen=True, slots=True)
class Law:
    """One version of a law. Provisions and paragraphs are in document order."""

    provisions: tuple[Provision, ...] = field(repr=False)
    paragraphs: tuple[Paragraph, ...] = field(repr=False)
    title: str | None = None
    abbreviations: tuple[str, ...] = ()
    law_id: str | None = None
    law_number: str | None = None
    law_type: str | None = None
    in_force_from: date | None = None
    pending: bool | None = None
    rules: tuple[Rule, ...] = field(default=(), repr=False)
    links: tuple[Link, ...] = field(default=(), repr=False)
    definitions: tuple[Definition, ...] = field(default=(), repr=False)
    references: tuple[Reference, ...] = field(default=(), repr=False)
    repealed: bool | None = None
    in_force_note: str | None = None
    cues: Cues = field(default=Cues(), repr=False, compare=False)  # private: for the second stage


def text_hash(texts: Iterable[str]) -> str:
    """The first 16 hex digits of the SHA-256 of the texts, joined by newlines."""
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]


new_provision, new_sentence, new_paragraph = quick(Provision), quick(Sentence), quick(Paragraph)
new_part, new_structure = quick(Part), quick(Structure)
