"""A law as JSON in the shape of the Python API, safe to print in a terminal."""

import json
from dataclasses import asdict

from lawlogic.statutes.law import Law
from pipeline.messages import UNPRINTABLE
from schemas import FORMAT_VERSION


def law_json(law: Law) -> str:
    data = asdict(law)
    del data["cues"]
    for paragraph, fields in zip(law.paragraphs, data["paragraphs"], strict=True):
        for index, structure in enumerate(fields["structures"]):
            structure["structure_id"] = paragraph.structure_id(index)
    return printable_json({"format_version": FORMAT_VERSION, **data})


def printable_json(data: object) -> str:
    lines = json.dumps(data, ensure_ascii=False, indent=2, default=str).split("\n")
    return "\n".join(UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", x) for x in lines)
