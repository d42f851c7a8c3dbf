"""The steps of `lawlogic parse`, for a pipeline of the user's own."""

import os
from collections.abc import Iterator
from typing import Any

import apache_beam as beam

from lawlogic.decoding import replace_surrogates
from lawlogic.errors import Failure
from lawlogic.statutes.law import Law
from lawlogic.statutes.readers import read_law
from transforms.io import storage
from transforms.job import Document, attempt, fetch_model
from transforms.statutes import PARSE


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
        return pairs | beam.ParDo(_ParseLaw(self._model)).with_output_types(tuple[Any, Any])


class _ParseLaw(beam.DoFn):
    def __init__(self, model: str | None) -> None:
        self._model = model

    def process(self, pair: tuple[Any, Any]) -> Iterator[tuple[Any, Law | Failure]]:
        name, content = pair
        data = replace_surrogates(content).encode() if isinstance(content, str) else content
        model = fetch_model(PARSE.load_model, self._model)
        document = attempt("Read", Document(name, name), read_law, data, str(name))
        for step, function in PARSE.steps.items():
            document = attempt(step, document, function, document.value, model)
        yield name, document.failure or document.value
