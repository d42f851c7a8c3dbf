"""The statute model, and its folder of plain data: a card and two files of weights."""

import gzip
import hashlib
import io
import json
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lawlogic.errors import LawlogicError
from lawlogic.statutes.grouping.classifier import PairClassifier
from lawlogic.statutes.tagging.crf import Crf

FORMAT_VERSION = 1
SHIPPED = Path(__file__).with_name("shipped")

_CRF_FIELDS = ("templates", "labels", "keys", "weights", "transitions")


@dataclass(frozen=True)
class Model:
    outer: Crf
    inner: Crf
    pairs: PairClassifier
    card: dict[str, Any]

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the weights: models with the same one give the same rows."""
        digest = hashlib.sha256(json.dumps(self.pairs.weights).encode())
        for array in _arrays(self).values():
            digest.update(array.tobytes())
        return digest.hexdigest()[:16]


def save_model(model: Model, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / "crf.npz", allow_pickle=False, **_arrays(model))
    pairs = json.dumps(model.pairs.weights, ensure_ascii=False).encode()
    (folder / "pairs.json.gz").write_bytes(gzip.compress(pairs, mtime=0))
    card = json.dumps(model.card, ensure_ascii=False, indent=2)
    (folder / "card.json").write_text(card + "\n", encoding="utf-8")


def load_model(folder: Path | None = None) -> Model:
    """The model in a folder that `lawlogic train` wrote, or the shipped one."""
    return _shipped() if folder is None else _read(Path(folder))


@cache
def _shipped() -> Model:
    return _read(SHIPPED)


def _read(folder: Path) -> Model:
    try:
        card = json.loads((folder / "card.json").read_bytes())
        if card["format_version"] > FORMAT_VERSION:
            raise LawlogicError(
                f"{folder} holds a model of format version {card['format_version']}, and this "
                f"lawlogic reads up to version {FORMAT_VERSION}: upgrade lawlogic"
            )
        pairs = json.loads(gzip.decompress((folder / "pairs.json.gz").read_bytes()))
        with np.load(io.BytesIO((folder / "crf.npz").read_bytes()), allow_pickle=False) as arrays:
            return Model(_crf(arrays, "outer"), _crf(arrays, "inner"), PairClassifier(pairs), card)
    except (
        OSError,
        EOFError,
        ValueError,
        KeyError,
        TypeError,
        zipfile.BadZipFile,
        zlib.error,
    ) as e:
        message = f"{folder} is not a statute model that `lawlogic train` wrote: {e}"
        raise LawlogicError(message) from e


def _arrays(model: Model) -> dict[str, np.ndarray]:
    crfs = {"outer": model.outer, "inner": model.inner}
    return {
        f"{name}_{field}": np.asarray(getattr(crf, field))
        for name, crf in crfs.items()
        for field in _CRF_FIELDS
    }


def _crf(arrays: Any, name: str) -> Crf:
    templates, labels, *weights = (arrays[f"{name}_{field}"] for field in _CRF_FIELDS)
    return Crf(tuple(templates.tolist()), tuple(labels.tolist()), *weights)
