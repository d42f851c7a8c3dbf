"""Reading a collection on behalf of one document, with a record of all that was asked."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from threading import Lock
from typing import Any, Protocol, TypeVar

from cachetools import LRUCache, cached

from lawlogic.statutes.collection.catalogue import Catalogue, Entry, Located, Question
from lawlogic.statutes.cues import Packed
from lawlogic.statutes.law import Provision
from lawlogic.statutes.syntax.directory import Directory
from lawlogic.statutes.syntax.outline import Outline

T = TypeVar("T")

# What a process keeps of the laws last read: the last two come to about 40 MB each.
_DIRECTORY_BYTES_KEPT = 96 * 2**20
_PROVISIONS_KEPT = 40_000
_SENTENCES_KEPT = 80_000


@dataclass(frozen=True, slots=True)
class Passage:
    """A row of `sentences`."""

    paragraph_id: str
    sentence_index: int
    provision_id: str
    text: str


class Read(Protocol):
    def __call__(
        self, document_id: str, table: str, kind: type[T], where: Mapping[str, Iterable[Any]]
    ) -> list[T]: ...


class Collection:
    """A catalogue, and the first stage's rows. All the documents of a process share one."""

    def __init__(self, catalogue: Catalogue, read: Read) -> None:
        self.catalogue = catalogue
        self.read = read
        outlines: Any = LRUCache(_PROVISIONS_KEPT, lambda outline: len(outline.provisions) + 1)
        passages: Any = LRUCache(_SENTENCES_KEPT, lambda found: sum(map(len, found.values())) + 1)
        directories: Any = LRUCache(_DIRECTORY_BYTES_KEPT, lambda directory: directory.size + 2048)
        self.directory = cached(directories, lock=Lock())(self._directory)
        self.outline = cached(outlines, lock=Lock())(self._outline)
        self.passages = cached(passages, lock=Lock())(self._passages)
        views: Any = LRUCache(_PROVISIONS_KEPT, itemgetter(1))
        self.view = cached(views, lock=Lock())(self._view)

    def _view(self, function: Callable[["Library", str], T], document_id: str) -> tuple[T, int]:
        return function(Library(self), document_id), len(self.directory(document_id)) + 1

    def _directory(self, document_id: str) -> Directory:
        (packed,) = self.read(document_id, "directories", Packed, {})
        return Directory(packed)

    def _outline(self, document_id: str, whole: bool) -> Outline:
        where = {} if whole else {"amending_law": [None]}
        return Outline(self.read(document_id, "provisions", Provision, where))

    def _passages(self, document_id: str) -> Mapping[str, Sequence[Passage]]:
        found = defaultdict(list)
        for passage in self.read(document_id, "sentences", Passage, {}):
            found[passage.provision_id].append(passage)
        return dict(found)


class Library:
    """Any document may be read. A rerun redoes whoever would now get another answer.

    So keep nothing that was read through one library for use with another.
    """

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self.asked: set[Question] = set()
        self._kept: dict[object, Any] = {}

    def entry(self, document_id: str) -> Entry:
        self._ask("fingerprint", document_id)
        return self._collection.catalogue.entries[document_id]

    def versions(self, document_id: str) -> list[str]:
        """The documents of the same law, oldest first."""
        return self._ask("versions", document_id)

    def orders(self, document_id: str) -> list[str]:
        return self._ask("orders", document_id)

    def locate(self, citing: str, name: str, number: str | None) -> Located:
        """The document that another means by a law's name and number."""
        return self._ask("locate", name, number, self._ask("standpoint", citing))

    def titles_ending(self, name: str) -> list[str]:
        return self._ask("titles_ending", name)

    def rows(
        self, document_id: str, table: str, kind: type[T], /, **where: Iterable[Any]
    ) -> list[T]:
        """A document's rows as dataclasses, whose fields say which columns are read.

        `rows(id, "links", Link, relation=["penalises"])` keeps those with one of these values.
        """
        self._ask("fingerprint", document_id)
        return self._collection.read(document_id, table, kind, where)

    def once(self, function: Callable[..., T], *arguments: Any) -> T:
        """`function(library, *arguments)`, worked out only the first time."""
        key = function, arguments
        if key not in self._kept:
            self._kept[key] = function(self, *arguments)
        return self._kept[key]

    def view(self, function: Callable[["Library", str], T], document_id: str) -> T:
        """As `once`, for a function that reads only that document. Other libraries share it."""
        key = function, document_id
        if key not in self._kept:
            self.entry(document_id)
            self._kept[key] = self._collection.view(function, document_id)[0]
        return self._kept[key]

    def remember(self, result: T, function: Callable[..., T], *arguments: Any) -> None:
        """Give `once` a result, whose questions the caller answers for."""
        self._kept[function, arguments] = result

    def directory(self, document_id: str) -> Directory:
        return self.once(_directory, document_id)

    def outline(self, document_id: str, provision_id: str | None = None) -> Outline:
        """It has the 附則 of amending laws only if the id needs them.

        It is slow to build, so for a few provisions of another law use `lineage` and `under`.
        """
        outline = self.once(_outline, document_id, False)
        if provision_id is None or provision_id in outline.positions:
            return outline
        return self.once(_outline, document_id, True)

    def lineage(self, document_id: str, provision_id: str) -> list[Provision]:
        """A provision and those around it, from the inside out."""
        directory = self.directory(document_id)
        if provision_id in directory.positions:
            return directory.lineage(directory.positions[provision_id])
        return self.once(_outline, document_id, True).lineage(provision_id)

    def under(self, document_id: str, provision_id: str | None) -> Sequence[Provision]:
        """A provision with all below it, in order. None stands for the main provisions."""
        directory = self.directory(document_id)
        if provision_id is None:
            return [p for p in directory.provisions(range(len(directory))) if p.division == "main"]
        if (position := directory.positions.get(provision_id)) is not None:
            return directory.provisions(range(position, directory.stop(position)))
        outline = self.once(_outline, document_id, True)
        position = outline.positions[provision_id]
        return outline.provisions[position : outline.stops[position]]

    def passages(self, document_id: str, provision_id: str | None) -> list[Passage]:
        """The sentences of a provision and of all below it."""
        passages = self.once(_passages, document_id)
        below = self.under(document_id, provision_id)
        return [each for provision in below for each in passages.get(provision.provision_id, ())]

    def _ask(self, *question: Any) -> Any:
        self.asked.add(question)
        return self._collection.catalogue.answer(question)


def _directory(library: Library, document_id: str) -> Directory:
    library.entry(document_id)
    return library._collection.directory(document_id)


def _outline(library: Library, document_id: str, whole: bool) -> Outline:
    library.entry(document_id)
    return library._collection.outline(document_id, whole)


def _passages(library: Library, document_id: str) -> Mapping[str, Sequence[Passage]]:
    library.entry(document_id)
    return library._collection.passages(document_id)
