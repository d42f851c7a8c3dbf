"""What a document asked in a later stage. Its rows stand for as long as the answers do."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import pyarrow as pa

from schemas.columns import TEXT, TEXTS, batch

Answer = Callable[[tuple[Any, ...]], Any]  # JSON can hold each question and each answer

TRACE = pa.schema({"document_id": TEXT, "questions": TEXTS, "answers": TEXT})


def trace_rows(
    document_id: str, asked: Iterable[tuple[Any, ...]], answer: Answer
) -> pa.RecordBatch:
    answers = dict(sorted((_text(question), _text(answer(question))) for question in asked))
    digest = _digest(answers.values())
    return batch(TRACE, document_id=[document_id], questions=[list(answers)], answers=[digest])


def still_right(traces: Iterable[dict[str, Any]], answer: Answer) -> Iterator[str]:
    """The documents that would be told the same again."""
    ask = cache(lambda question: _text(answer(tuple(json.loads(question)))))
    for trace in traces:
        if _digest(map(ask, trace["questions"])) == trace["answers"]:
            yield trace["document_id"]


_text = json.JSONEncoder(ensure_ascii=False).encode


def _digest(answers: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(answers).encode()).hexdigest()
