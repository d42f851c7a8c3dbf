"""A judgment model on disk: card.json and weights.npz. Its words are hashed; it holds no text."""

import hashlib
import io
import json
import zipfile
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from lawlogic.errors import LawlogicError
from lawlogic.judgments.network import Arrays

FORMAT_VERSION = 1
SHIPPED = Path(__file__).with_name("shipped")
KIND = "judgments"


@dataclass(frozen=True, slots=True)
class Model:
    arrays: Arrays
    card: dict[str, Any]
    fingerprint: str = ""


def load_model(folder: Path | None = None) -> Model:
    """The model in a folder, or the shipped one. It is read again only if it has changed."""
    folder = Path(folder or SHIPPED)
    try:
        return _load(folder, (folder / "card.json").stat().st_mtime_ns)
    except (FileNotFoundError, NotADirectoryError):
        raise LawlogicError(
            f"{folder} holds no judgment model: card.json or weights.npz is missing."
            " `lawlogic train` makes one."
        ) from None
    except (ValueError, EOFError, zipfile.BadZipFile) as error:
        raise LawlogicError(f"The model in {folder} is damaged: {error}") from None


@lru_cache(maxsize=2)
def _load(folder: Path, _modified: int) -> Model:
    card = json.loads((folder / "card.json").read_bytes())
    if not isinstance(card, dict) or card.get("kind") != KIND:
        raise LawlogicError(f"The model in {folder} is not for judgments.")
    if card.get("format_version") != FORMAT_VERSION:
        raise LawlogicError(
            f"The model in {folder} has format version {card.get('format_version')}, and this"
            f" lawlogic reads version {FORMAT_VERSION}. Upgrade lawlogic, or train it again."
        )
    data = (folder / "weights.npz").read_bytes()
    with np.load(io.BytesIO(data), allow_pickle=False) as file:
        arrays = {name: _widened(file[name]) for name in file.files}
    return Model(arrays, card, hashlib.sha256(data).hexdigest()[:16])


def save_model(model: Model, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    arrays: dict[str, Any] = {name: _narrowed(array) for name, array in model.arrays.items()}
    np.savez_compressed(folder / "weights.npz", **arrays)
    card = {"kind": KIND, "format_version": FORMAT_VERSION, **model.card}
    (folder / "card.json").write_text(json.dumps(card, indent=2) + "\n", encoding="utf-8")


def _narrowed(array: np.ndarray) -> np.ndarray:
    if array.dtype == np.float32 and np.array_equal(array.astype(np.float16), array):
        return array.astype(np.float16)
    return array


def _widened(array: np.ndarray) -> np.ndarray:
    return array.astype(np.float32) if array.dtype == np.float16 else array
