"""The steps of `lawlogic parse`, for a pipeline of the user's own."""

import os
from typing import Any

import apache_beam as beam

from lawlogic.decoding import replace_surrogates
from transforms.io import storage
from transforms.io.inputs import Content
from transforms.statute_steps import analysis
from transforms.steps import Batch, chain, keyed_batch


class ParseLaws(beam.PTransform):
    """Turns `(name, content)` pairs into `(name, Law)` pairs.

    `content` is a law in any form that lawlogic reads, as `bytes` or `str`. A `name` like e-Gov's
    file names supplies `law_id` and `in_force_from`. An input that cannot be read comes out as
    `(name, Failure)`, in the same collection, because not every runner has tagged outputs.

    `model` is a folder or URL, written by `lawlogic train`, that every worker can read. The
    default is the shipped model.
    """

    def __init__(self, model: str | os.PathLike[str] | None = None) -> None:
        super().__init__()
        self._model = None if model is None else storage.absolute(os.fspath(model))

    def expand(self, pairs: beam.PCollection) -> beam.PCollection:
        batches = pairs | "Batches" >> beam.Map(_batch).with_output_types(keyed_batch(Any, Content))
        # A narrower hint would make Beam refuse a next step that is typed for laws alone.
        return chain(batches, analysis(self._model)) | "Pairs" >> beam.MapTuple(
            lambda name, batch: (name, batch.documents[0])
        ).with_output_types(tuple[Any, Any])


def _batch(pair: tuple[Any, Any]) -> tuple[Any, Batch[Content]]:
    """A law alone, which so keeps its own timestamp and window."""
    name, content = pair
    data = replace_surrogates(content).encode() if isinstance(content, str) else content
    size = len(data) if isinstance(data, bytes) else 0
    return name, Batch((Content(str(name), str(name), data),), size)
