"""A second stage for tests: each law, with the length of the law whose title it names."""

import os
import signal
from dataclasses import replace

from schemas.columns import DOCUMENT_ID, INTEGER, TEXT, batch, column, table
from transforms import statutes
from transforms.io.inputs import Input
from transforms.io.tables import Tables
from transforms.job import Need, Stage
from transforms.shards import Write
from transforms.steps import Step

CITED = table("", DOCUMENT_ID, column("cited", TEXT, ""), column("characters", INTEGER, ""))


def plan(tables, day):
    ids = {row["title"]: row["document_id"] for row in tables.scan("documents")}
    return {
        row["document_id"]: Need(cited, {})
        for row in tables.scan("sentences", ["document_id", "text"])
        if (cited := [ids[title] for title in ids if title in row["text"]])
    }


class Measure(Step[Input, dict]):
    def __init__(self, work):
        super().__init__(flags=work.flags)
        self.work = work

    def setup(self):
        super().setup()
        self.tables = Tables(self.work.output, self.work.shard_count)

    def apply(self, item):
        if item.document_id == os.environ.get("TOY_DIES_AT"):
            os.kill(os.getpid(), signal.SIGKILL)
        if item.document_id == "faulty.txt":
            raise ValueError("a fault")
        return {name: len(self.tables.rows("sentences", name)[0]["text"]) for name in item.reads}


def rows(lengths, document_id, *_):
    ids = [document_id] * len(lengths)
    return {
        "cited": batch(CITED, document_id=ids, cited=[*lengths], characters=[*lengths.values()])
    }


def steps(work):
    return [Measure(work), Write(work, rows)]


JOB = replace(
    statutes.PARSE,
    stages=(statutes.PARSE.stages[0], Stage("toy_stage", {"cited": CITED}, plan, "toy_")),
)

if __name__ == "__main__":
    import toy_stage

    from pipeline.cli import main

    statutes.PARSE = toy_stage.JOB
    raise SystemExit(main())
