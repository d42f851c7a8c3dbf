"""Inputs of each form, made in memory, and what listing makes of them."""

import io
import json
import tarfile
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq

from transforms.io.listing import read_inputs

RECORDS = [{"id": "a", "text": "町に凧の会を置く。"}, {"id": 7, "text": "会に長を置く。"}]


LINES = "".join(json.dumps(record, ensure_ascii=False) + "\r\n" for record in RECORDS)


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def tarred(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return buffer.getvalue()


def parquet(records):
    buffer = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(records), buffer)
    return buffer.getvalue()


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def read(*patterns):
    """Contents by id, and reasons of failure by the last step of the source."""
    failures = []
    contents = read_inputs(
        list(map(str, patterns)),
        lambda source, failure: failures.append((source.rpartition("/")[2], failure.reason)),
    )
    return {c.document_id: c.record or c.data for c in contents}, failures
