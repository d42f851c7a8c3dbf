"""The job of `lawlogic summarise`: each step takes one judgment a little further."""

from dataclasses import asdict
from functools import partial

import pyarrow as pa

from lawlogic.judgments.features import Features, extract
from lawlogic.judgments.judgment import Judgment
from lawlogic.judgments.model import Model, load_model
from lawlogic.judgments.rating import rate
from lawlogic.judgments.readers import read_judgment, read_record
from lawlogic.judgments.selection import Shape, select
from schemas.judgments import TABLES, judgment_rows
from transforms.io.inputs import Content
from transforms.job import Document, Job


def read(content: Content) -> Judgment:
    return read_judgment(content.data) if content.record is None else read_record(content.record)


def extract_features(judgment: Judgment, _: Model) -> tuple[Judgment, Features]:
    return judgment, extract(judgment)


def rate_sentences(extracted: tuple[Judgment, Features], model: Model) -> Judgment:
    return rate(*extracted, model.arrays)


def select_summary(shape: Shape, judgment: Judgment, _: Model) -> Judgment:
    return select(judgment, shape)


def rows(document: Document, judgment: Judgment) -> dict[str, pa.RecordBatch]:
    return judgment_rows(judgment, document.document_id, document.source, document.sha256)


def summarise_job(shape: Shape) -> Job:
    return Job(
        name="summarise",
        tables=TABLES,
        read=read,
        steps={
            "Features": extract_features,
            "Rate": rate_sentences,
            "Select": partial(select_summary, shape),
        },
        rows=rows,
        load_model=load_model,
        settings={**asdict(shape), "roles": list(shape.roles)},
    )
