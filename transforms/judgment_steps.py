"""The DoFns of `lawlogic summarise`."""

import apache_beam as beam

from lawlogic.judgments.features import Features, extract
from lawlogic.judgments.judgment import Judgment
from lawlogic.judgments.model import Model, load_model
from lawlogic.judgments.rating import rate
from lawlogic.judgments.readers import read_judgment, read_record
from lawlogic.judgments.selection import Shape, select
from schemas.judgments import judgment_rows
from transforms.io.inputs import Content
from transforms.job import Work, fetch_model
from transforms.shards import Fetch, Write
from transforms.steps import Step


class Read(Step[Content, Judgment]):
    def apply(self, content: Content) -> Judgment:
        if content.record is None:
            return read_judgment(content.data)
        return read_record(content.record)


class ExtractFeatures(Step[Judgment, tuple[Judgment, Features]]):
    def apply(self, judgment: Judgment) -> tuple[Judgment, Features]:
        return judgment, extract(judgment)


class RateSentences(Step[tuple[Judgment, Features], Judgment]):
    def setup(self) -> None:
        super().setup()
        self._model: Model = fetch_model(load_model, self.model_folder)

    def apply(self, extracted: tuple[Judgment, Features]) -> Judgment:
        return rate(*extracted, self._model.arrays)


class SelectSummary(Step[Judgment, Judgment]):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self._shape = shape

    def apply(self, judgment: Judgment) -> Judgment:
        return select(judgment, self._shape)


def steps(work: Work) -> list[beam.DoFn]:
    return [
        Fetch(work),
        Read(),
        ExtractFeatures(),
        RateSentences(work.model, work.flags),
        SelectSummary(Shape(**work.settings)),
        Write(work, judgment_rows),
    ]
