"""What the other laws of an output folder have to do with one, gathered for `show` and `report`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from lawlogic.statutes.collection.delegations import Delegation
from lawlogic.statutes.collection.library import Library
from lawlogic.statutes.collection.meanings import Meaning, meanings
from lawlogic.statutes.findings import Definition
from pipeline.dataset import Dataset
from transforms.io.stored import stretches_of

_CITING = ["target_document_id", "target_provision_id", "document_id", "paragraph_id"]


class Place(NamedTuple):
    """A provision of another law."""

    document_id: str
    provision_id: str
    title: str
    citation: str


class Filler(NamedTuple):
    place: Place
    basis: str  # as in the table `delegations`


class Delegated(NamedTuple):
    """A delegating phrase, and what fills it."""

    sentence_index: int
    start_char: int
    end_char: int
    text: str
    fillers: list[Filler]


@dataclass(frozen=True, slots=True)
class _Named:
    provision_id: str
    citation: str


class Across:
    """Make one for a folder, and ask it about any number of laws. It needs `output.is_linked`."""

    def __init__(self, output: Dataset) -> None:
        self._output = output
        self._collection = output.collection

    def library(self) -> Library:
        """A new one each time, since a library keeps all that it has read."""
        return Library(self._collection)

    def title(self, document_id: str) -> str:
        return self._collection.catalogue.entries[document_id].title or document_id

    def delegated(self, document_id: str) -> dict[str, list[Delegated]]:
        """By paragraph."""
        found = defaultdict(list)
        rows = self.library().rows(document_id, "delegations", Delegation)
        phrases = groupby(
            rows, lambda d: (d.paragraph_id, d.sentence_index, d.start_char, d.end_char, d.text)
        )
        for (paragraph_id, *phrase), run in phrases:
            fillers = [
                Filler(Place(order, provision, self.title(order), d.target_citation or ""), d.basis)
                for d in run
                if (order := d.target_document_id) and (provision := d.target_provision_id)
                if d.basis
            ]
            found[paragraph_id].append(Delegated(*phrase, fillers))  # type: ignore[call-arg]
        return dict(found)

    def citing(self, document_id: str, only: Iterable[str] | None = None) -> dict[str, list[Place]]:
        """The paragraphs of other laws that cite each provision, or each of `only`, by its id."""
        rows, stretches = self._citations
        rows = rows.slice(*stretches.get(document_id, (0, 0)))
        if only is not None:
            rows = rows.filter(pc.is_in(rows[_CITING[1]], pa.array(list(only), pa.string())))
        cited: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for target, other, paragraph_id in zip(
            *rows.select(_CITING[1:]).to_pydict().values(), strict=True
        ):
            cited[other][paragraph_id].add(target)
        library, found = self.library(), defaultdict(list)
        for other in sorted(cited.keys() - {document_id}, key=lambda id_: (self.title(id_), id_)):
            for each in library.rows(other, "provisions", _Named, provision_id=cited[other]):
                for target in cited[other][each.provision_id]:
                    found[target].append(
                        Place(other, each.provision_id, self.title(other), each.citation)
                    )
        return dict(found)

    def citing_laws(self, document_id: str) -> list[str]:
        rows, stretches = self._citations
        return rows.slice(*stretches.get(document_id, (0, 0)))["document_id"].unique().to_pylist()

    def meanings(
        self, document_id: str, definitions: Iterable[Definition]
    ) -> dict[Definition, list[Meaning]]:
        """Of those that only point to another law, what they point to."""
        library = self.library()
        followed = {each: list(meanings(library, document_id, each)) for each in definitions}
        return {definition: found for definition, found in followed.items() if found}

    @cached_property
    def _citations(self) -> tuple[pa.Table, dict[str, tuple[int, int]]]:
        """In the order of the cited laws, with where each one's begin and how many they are."""
        batches = self._output.batches("cross_references", _CITING)
        schema = pa.schema(dict.fromkeys(_CITING, pa.string()))
        rows = pa.Table.from_batches([batch.drop_null() for batch in batches], schema)
        rows = rows.sort_by(_CITING[0])
        return rows, stretches_of(rows[_CITING[0]].combine_chunks())
