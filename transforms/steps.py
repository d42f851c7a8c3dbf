"""What all DoFns of analysis share: each takes keyed batches of documents one step further."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar, get_args

import apache_beam as beam

from lawlogic.errors import Failure
from lawlogic.frozen import collector_paused
from transforms.io import storage
from transforms.io.tables import DamagedOutput

Key = TypeVar("Key")
A = TypeVar("A")
B = TypeVar("B")


@dataclass(frozen=True)
class Batch(Generic[A]):
    """Documents at one step. Failures stay among them: not every runner has tagged outputs."""

    documents: tuple[A | Failure, ...]
    size: int  # of the inputs, in bytes


class BatchCoder(beam.coders.Coder):
    """Beam samples the size of elements by encoding them, which costs more than most steps."""

    def encode(self, value: Batch[A]) -> bytes:
        return pickle.dumps(value)

    def decode(self, encoded: bytes) -> Batch[object]:
        return pickle.loads(encoded)

    def estimate_size(self, value: Batch[A]) -> int:
        return value.size


def keyed_batch(key: object, document: object) -> object:
    """Beam's type hint for a key with a batch of such documents."""
    batch = Batch[document]  # type: ignore[valid-type]
    beam.coders.registry.register_coder(batch, BatchCoder)
    return tuple[key, batch]  # type: ignore[valid-type]


class Step(beam.DoFn, Generic[A, B]):
    """From `(key, Batch[A])` to `(key, Batch[B])`, by `apply` on each document.

    `model` is a folder or URL, or None for the shipped model. `flags` are Beam's options.
    """

    def __init__(self, model: str | None = None, flags: Sequence[str] = ()) -> None:
        self.model_folder = model
        self._flags = flags
        # Beam does not fill in a generic class's variables, so tell it what the subclass says.
        takes, gives = get_args(self.__orig_bases__[0])  # type: ignore[attr-defined]
        self.with_input_types(keyed_batch(Key, takes)).with_output_types(keyed_batch(Key, gives))

    def setup(self) -> None:
        if self._flags:  # Dask does not pass options, such as an S3 endpoint, to its workers.
            storage.use_options(self._flags)

    def apply(self, document: A) -> B:
        raise NotImplementedError

    def apply_to_all(self, documents: Sequence[A | Failure]) -> Sequence[B | Failure]:
        return [attempt(type(self).__name__, self.apply, each) for each in documents]

    def process(self, element: tuple[Key, Batch[A]]) -> Iterator[tuple[Key, Batch[B]]]:
        key, batch = element
        # Where the runner fuses the steps, the later ones run inside this yield, and so the
        # collector next looks when most of their objects are gone.
        with collector_paused():
            yield key, Batch(tuple(self.apply_to_all(batch.documents)), batch.size)


def chain(elements: beam.PCollection, steps: Sequence[beam.DoFn]) -> beam.PCollection:
    for step in steps:
        elements |= type(step).__name__ >> beam.ParDo(step)
    return elements


def attempt(step: str, function: Callable[..., B], document: object, *args: object) -> B | Failure:
    """The one place where a step's error becomes a failure, which takes the document's place."""
    if isinstance(document, Failure):
        return document
    try:
        return function(document, *args)
    except DamagedOutput:
        raise  # It is no fault of this document, so its shard must not count as done.
    except Exception as error:
        return Failure.of(error, step)
