"""What a command asks of the shared machinery, and the values that travel through it."""

import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import pyarrow as pa

from lawlogic.errors import Failure, InputError
from schemas.failures import FAILURES
from transforms.io import storage
from transforms.io.inputs import Content, Input


@dataclass(frozen=True, slots=True)
class Document:
    """An input on its way: `value` is the last step's result, unless there is a `failure`."""

    document_id: str
    source: str
    sha256: str = ""
    value: Any = None
    failure: Failure | None = None


@dataclass(frozen=True, slots=True)
class Shard:
    """The inputs whose rows share a file name. `key` changes with all that the rows depend on."""

    name: str
    key: str
    inputs: tuple[Input, ...]

    @property
    def weight(self) -> int:
        return sum(item.weight for item in self.inputs)


@dataclass(frozen=True)
class Job:
    """How one document becomes rows. The functions are sent to workers, so they must pickle."""

    name: str
    tables: Mapping[str, pa.Schema]  # the first has one row per document
    read: Callable[[Content], Any]
    steps: Mapping[str, Callable[[Any, Any], Any]]  # each takes the value so far, and the model
    rows: Callable[[Document, Any], Mapping[str, pa.RecordBatch]]
    load_model: Callable[[Path | None], Any]  # gives something with a `card` and a `fingerprint`
    settings: Mapping[str, Any] = field(default_factory=dict)
    # Counts over one shard's tables, which are added up for the whole run.
    tally: Callable[[Mapping[str, pa.Table]], Mapping[str, int]] | None = None

    @property
    def schemas(self) -> dict[str, pa.Schema]:
        return {**self.tables, "failures": FAILURES}


def attempt(step: str, document: Document, function: Callable[..., Any], *args: Any) -> Document:
    """The one place where a step's error becomes a failure, which travels on with the document."""
    if document.failure:
        return document
    try:
        return replace(document, value=function(*args))
    except InputError as error:
        failure = Failure(error.reason, error.message)
    except MemoryError:
        failure = Failure("out_of_memory", f"Memory ran out at the step {step}.")
    except Exception as error:
        failure = Failure("internal_error", f"A fault in lawlogic, at the step {step}: {error!r}")
    return replace(document, value=None, failure=failure)


@lru_cache(maxsize=2)
def fetch_model(load: Callable[[Path | None], Any], folder: str | None) -> Any:
    """The model in a local or remote folder, or the shipped one; loaded once in each process."""
    if folder is None or not storage.is_url(folder):
        return load(None if folder is None else Path(folder))
    with tempfile.TemporaryDirectory() as copy:
        for file in storage.files_below(folder):
            target = Path(copy, file.path.removeprefix(folder).lstrip("/"))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(storage.read(file.path))
        return load(Path(copy))
