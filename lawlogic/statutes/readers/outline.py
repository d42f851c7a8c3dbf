"""The outline that every form is read into, and the ids, citations and hashes that follow."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lawlogic.errors import InputError
from lawlogic.statutes.law import (
    Law,
    Provision,
    Sentence,
    new_paragraph,
    new_provision,
    new_sentence,
    text_hash,
)
from lawlogic.statutes.readers import naming

MAX_CITATION_LENGTH = 1000  # every provision below repeats it

_TAGGED = frozenset({"paragraph", "preamble"})
_PARAGRAPH_LEVELS = _TAGGED | {"table", "quotation", "note", "appendix"}


class Wording(NamedTuple):
    """One sentence as the source has it. `item` is for an item that is no provision of its own."""

    text: str
    column: int = 0
    item: tuple[int, str] | None = None  # its depth and its number
    flat: str | None = None  # where it differs: with scripts on the line, and no formula


@dataclass(slots=True)
class Node:
    """A provision, with its sentences and sub-provisions in document order."""

    level: str
    num: str = ""
    title: str = ""
    caption: str | None = None
    content: list["Node | Wording"] = field(default_factory=list)
    amending_law: str | None = None
    xml_index: int | None = None
    vacant: bool = False  # It only takes up its number, so that the ids after it stay as they are.


def build_law(nodes: list[Node]) -> Law:
    """The provisions and paragraphs of a law whose top-level provisions are `nodes`."""
    builder = _Builder()
    top = _Place(None, "", _Body("main", "", "main", None))
    alone = _has_one_paragraph(nodes)
    for node in nodes:
        builder.add(node, top, [], alone)
    paragraphs = tuple(
        new_paragraph(
            id_,
            citation,
            tuple(sentences),
            node.level in _TAGGED,
            xml_index=node.xml_index,
            flat_sentences=builder.flat_sentences(sentences),
        )
        for id_, citation, node, sentences in builder.paragraphs
        if sentences
    )
    if not paragraphs:
        raise InputError("no_text", "The document has no sentences.")
    return Law(tuple(builder.provisions[id_] for id_ in builder.order), paragraphs)


class _Body(NamedTuple):
    """The main provisions, one 附則 or one appendix: within it, articles are numbered through."""

    id: str
    citation: str
    division: str
    amending_law: str | None


class _Place(NamedTuple):
    id: str | None
    citation: str
    body: _Body
    level: str = ""


class _Builder:
    def __init__(self) -> None:
        self.order: list[str] = []
        self.provisions: dict[str, Provision] = {}
        self.paragraphs: list[tuple[str, str, Node, list[Sentence]]] = []
        self._paths: Counter[str] = Counter()
        self._texts: list[str] = []
        self._flat: dict[Sentence, str] = {}

    def flat_sentences(self, sentences: list[Sentence]) -> tuple[Sentence, ...]:
        if not self._flat or self._flat.keys().isdisjoint(sentences):
            return ()
        flat = (replace(each, text=self._flat.get(each, each.text)) for each in sentences)
        return tuple(each for each in flat if each.text.strip())

    def add(self, node: Node, parent: _Place, sentences: list[Sentence], alone: bool) -> None:
        """Add a provision and all below it. `alone` says that its parent has one paragraph."""
        level = node.level
        num, place = self._locate(node, parent, alone)
        if node.vacant:
            return
        id_, citation = place.id or "", place.citation
        if len(citation) > MAX_CITATION_LENGTH:
            raise InputError(
                "too_large",
                f"A citation is longer than the limit of {MAX_CITATION_LENGTH:,} characters:"
                f" {citation[:40]}…",
            )
        self.order.append(id_)
        if level in _PARAGRAPH_LEVELS:
            sentences = []
            self.paragraphs.append((id_, citation, node, sentences))
        depth = item_depth(level)
        number = node.title if depth else ""
        first_text = len(self._texts)
        alone = not depth and level != "paragraph" and _has_one_paragraph(node.content)
        for entry in node.content:
            if isinstance(entry, Node):
                self.add(entry, place, sentences, alone)
            else:
                self._texts.append(entry.text)
                item = entry.item or (depth, number)
                sentences.append(new_sentence(entry.text, *item, entry.column, id_, citation))
                if entry.flat is not None:
                    self._flat[sentences[-1]] = entry.flat
        self.provisions[id_] = new_provision(
            id_,
            parent.id,
            level,
            num,
            node.title,
            citation,
            node.caption,
            place.body.division,
            place.body.amending_law,
            text_hash(self._texts[first_text:]),
        )

    def _locate(self, node: Node, parent: _Place, alone: bool) -> tuple[str, _Place]:
        level, num, body = node.level, node.num, parent.body
        if level == "supplement":
            id_ = self._unique(naming.supplement_id(node.amending_law))
            citation = f"附則（{node.amending_law}）" if node.amending_law else "附則"
            body = _Body(id_, citation, "supplementary", node.amending_law)
        elif level == "appendix":
            num, step, name = naming.appendix_names(node.title)
            if body.division == "main":
                body = _Body("", "", "appendix", None)
            id_ = self._unique(f"{body.id}.appx.{step}".lstrip("."))
            citation = body.citation + name
        elif level == "preamble":
            id_, citation = self._unique("preamble"), "前文"
        elif level in ("table", "quotation", "note"):
            path = f"{parent.id or body.id}.{level[0]}"
            self._paths[path] += 1
            num = str(self._paths[path])
            id_ = path + num
            citation = (parent.citation or "本則") + ("の表" if level == "table" else "")
        else:
            # Moving an article to another chapter changes neither its id nor its citation.
            above = body if level == "article" else parent
            id_ = self._unique(f"{above.id or body.id}.{naming.id_step(level, num)}")
            unnumbered = level == "paragraph" and alone and num == "1"
            if unnumbered and (parent.level == "article" or not node.title):
                citation = above.citation or "本則"
            else:
                citation = above.citation + naming.citation_step(level, num, node.title)
        return num, _Place(id_, citation, body, level)

    def _unique(self, path: str) -> str:
        seen = self._paths[path] = self._paths.get(path, 0) + 1
        return path if seen == 1 else f"{path}~{seen}"


def _has_one_paragraph(content: Iterable[Node | Wording]) -> bool:
    return sum(isinstance(entry, Node) and entry.level == "paragraph" for entry in content) == 1


def item_depth(level: str) -> int:
    """1 for an item, 2 for a sub-item and so on; 0 for any other level."""
    if level == "item":
        return 1
    return int(level[7:]) + 1 if level.startswith("subitem") else 0
