"""A judgment model on disk: card.json and weights.npz. Its words are hashed; it holds no text."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from lawlogic import model_folder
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
    """The model in a folder that `lawlogic train` wrote, or the shipped one."""
    return _shipped() if folder is None else _read(folder)


@cache
def _shipped() -> Model:
    return _read(SHIPPED)


def _read(folder: Path) -> Model:
    with model_folder.opened(folder, KIND, FORMAT_VERSION) as card:
        data = (folder / "weights.npz").read_bytes()
        arrays = {name: _widened(array) for name, array in model_folder.read_arrays(data).items()}
    return Model(arrays, card, hashlib.sha256(data).hexdigest()[:16])


def save_model(model: Model, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    arrays: dict[str, Any] = {name: _narrowed(array) for name, array in model.arrays.items()}
    np.savez_compressed(folder / "weights.npz", **arrays)
    model_folder.write_card(folder, {"kind": KIND, "format_version": FORMAT_VERSION, **model.card})


def _narrowed(array: np.ndarray) -> np.ndarray:
    if array.dtype == np.float32 and np.array_equal(array.astype(np.float16), array):
        return array.astype(np.float16)
    return array


def _widened(array: np.ndarray) -> np.ndarray:
    return array.astype(np.float32) if array.dtype == np.float16 else array
