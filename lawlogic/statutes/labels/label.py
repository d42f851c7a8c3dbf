"""The labels of one paragraph, whatever form of file they came from, and their checks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lawlogic.errors import LawlogicError
from lawlogic.formats import check_version
from lawlogic.statutes.law import PART_TYPES, Paragraph, Sentence, Structure
from lawlogic.statutes.model.parts import nest_parts, structure_kind

FORMAT_VERSION = 1
_FAULTS_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Fault:
    """What is wrong at a line of a label file."""

    line: int
    message: str


class LabelError(LawlogicError):
    """A label file with faults. The message names each as `file:line: fault`."""

    def __init__(self, file: str, faults: Sequence[Fault]) -> None:
        super().__init__(file, faults)
        self.file = file
        self.faults = sorted(dict.fromkeys(faults), key=lambda fault: fault.line)

    def __str__(self) -> str:
        lines = [f"{self.file}:{fault.line}: {fault.message}" for fault in self.faults]
        if len(lines) == 1:
            return lines[0]
        more = [f"and {len(lines) - _FAULTS_SHOWN} more"] if len(lines) > _FAULTS_SHOWN else []
        return "\n".join([f"{len(lines)} faults in the labels:", *lines[:_FAULTS_SHOWN], *more])


@dataclass(frozen=True, slots=True)
class Mark:
    """A part as a label file gives it."""

    type: str
    sentence: int
    start: int
    end: int
    line: int = 0

    def __str__(self) -> str:
        return f"{self.type} at {self.start}-{self.end} of sentence {self.sentence}"


@dataclass(frozen=True, slots=True)
class Label:
    """The parts and structures of the paragraph with this hash. Stand-off has no sentences."""

    sha256: str
    sentences: tuple[Sentence, ...]
    marks: tuple[Mark, ...]
    structures: tuple[tuple[int, ...], ...]  # indexes into marks
    law_id: str | None = None
    paragraph_index: int | None = None
    citation: str = ""
    file: str = ""
    line: int = 0

    @classmethod
    def of(cls, paragraph: Paragraph, law_id: str | None = None) -> "Label":
        """The parts and structures that a paragraph has, as a label."""
        return cls(
            paragraph.sha256,
            paragraph.sentences,
            tuple(Mark(p.type, p.sentence, p.start, p.end) for p in paragraph.parts),
            tuple(structure.parts for structure in paragraph.structures),
            law_id,
            paragraph.xml_index,
            paragraph.citation,
        )

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line} {self.law_id or ''}".strip()

    @property
    def paragraph(self) -> Paragraph:
        """The labelled paragraph of a label that has its text."""
        index = self.paragraph_index
        return self.on(Paragraph(self.sha256, self.citation, self.sentences, xml_index=index))

    def on(self, paragraph: Paragraph) -> Paragraph:
        """A paragraph with this label's hash, given the labelled parts and structures."""
        sentences = paragraph.sentences
        if faults := list(_offset_faults(self.marks, sentences)):
            raise LabelError(self.file, faults)
        parts = nest_parts(sentences, ((m.sentence, m.start, m.end, m.type, 1) for m in self.marks))
        place = {(part.sentence, part.start, part.end): i for i, part in enumerate(parts)}
        moved = [place[mark.sentence, mark.start, mark.end] for mark in self.marks]
        structures = tuple(
            Structure(members, structure_kind(sentences, [parts[i] for i in members]))
            for members in sorted(tuple(sorted({moved[i] for i in s})) for s in self.structures)
        )
        return replace(paragraph, parts=parts, structures=structures, tagged=True, failure=None)

    def faults(self) -> Iterator[Fault]:
        """Where the label breaks the rules of form in the labelling guide."""
        for mark in self.marks:
            if mark.type not in PART_TYPES:
                known = ", ".join(PART_TYPES)
                yield Fault(mark.line, f"unknown type {mark.type!r}; the types are {known}")
            if mark.start >= mark.end:
                yield Fault(mark.line, f"{mark} is empty")
            if min(mark.sentence, mark.start) < 0:
                yield Fault(mark.line, f"{mark} is outside the text: positions count from 0")
        if self.sentences:
            yield from _offset_faults(self.marks, self.sentences)
        yield from self._nesting_faults()
        yield from self._structure_faults()

    def _nesting_faults(self) -> Iterator[Fault]:
        around: list[Mark] = []
        for mark in sorted(self.marks, key=lambda mark: (mark.sentence, mark.start, -mark.end)):
            around = [o for o in around if o.sentence == mark.sentence and o.end > mark.start]
            for outer in around:
                if outer.end < mark.end:
                    yield Fault(mark.line, f"crossing parts: {outer} and {mark}")
                elif (outer.start, outer.end) == (mark.start, mark.end):
                    yield Fault(mark.line, f"two parts have the same span: {outer} and {mark}")
            around.append(mark)

    def _structure_faults(self) -> Iterator[Fault]:
        structures = Counter(map(frozenset, self.structures))
        used = frozenset().union(*structures)
        if unknown := used - set(range(len(self.marks))):
            count = len(self.marks)
            yield Fault(self.line, f"a structure lists part {min(unknown)} of {count} (from 0)")
            return
        for index, mark in enumerate(self.marks):
            if index not in used:
                yield Fault(mark.line, f"{mark} is in no structure")
        for members in structures:
            if not members:
                yield Fault(self.line, "a structure has no parts")
            elif structures[members] > 1 or any(members < other for other in structures):
                marks = [self.marks[index] for index in sorted(members)]
                types = ", ".join(mark.type for mark in marks)
                yield Fault(marks[-1].line, f"the structure {{{types}}} is a subset of another")


def version_faults(version: object, line: int) -> Iterator[Fault]:
    """The fault, if any, in the format version that a file states."""
    try:
        check_version("the file", version, FORMAT_VERSION)
    except LawlogicError as error:
        yield Fault(line, str(error))


def _offset_faults(marks: Sequence[Mark], sentences: Sequence[Sentence]) -> Iterator[Fault]:
    for mark in marks:
        if mark.sentence >= len(sentences):
            reason = f"the paragraph's last sentence is {len(sentences) - 1}"
        elif mark.sentence >= 0 and mark.end > len(sentences[mark.sentence].text):
            reason = f"the sentence has {len(sentences[mark.sentence].text)} characters"
        else:
            continue
        yield Fault(mark.line, f"{mark} is outside the text: {reason}")
