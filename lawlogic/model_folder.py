"""A model on disk, of statutes or of judgments: card.json, beside weights that are plain data."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from lawlogic.errors import LawlogicError, UsageError
from lawlogic.formats import check_version

CARD = "card.json"

_DAMAGE = (OSError, EOFError, ValueError, KeyError, TypeError, zipfile.BadZipFile, zlib.error)


@contextmanager
def opened(folder: Path, kind: str, version: int) -> Iterator[dict[str, Any]]:
    """Gives the card of a model of this kind. Read the weights inside, for a clear error."""
    if not (folder / CARD).is_file():
        problem = f"has no {CARD}" if folder.exists() else "does not exist"
        raise UsageError(f"{folder} {problem}: a model is a folder that `lawlogic train` wrote")
    try:
        card = json.loads((folder / CARD).read_bytes())
        check_version(f"the model in {folder}", card["format_version"], version)
        if card["kind"] != kind:
            raise UsageError(f"the model in {folder} is for {card['kind']}, not for {kind}")
        yield card
    except _DAMAGE as error:
        raise LawlogicError(f"the model in {folder} is damaged: {error}") from error


def check_replaceable(folder: Path, kind: str) -> None:
    """A new model may replace one of its own kind, and no other card."""
    if folder.is_file():
        raise UsageError(f"a model must be a folder, and {folder} is a file")
    if (folder / CARD).exists():
        with suppress(*_DAMAGE):
            if json.loads((folder / CARD).read_bytes())["kind"] == kind:
                return
        raise UsageError(f"{folder / CARD} is not of a model for {kind}: choose another folder")


def read_arrays(data: bytes) -> dict[str, np.ndarray]:
    with np.load(io.BytesIO(data), allow_pickle=False) as file:
        return {name: file[name] for name in file.files}


def write_card(folder: Path, card: dict[str, Any]) -> None:
    text = json.dumps(card, ensure_ascii=False, indent=2) + "\n"
    (folder / CARD).write_text(text, encoding="utf-8")
