"""The statute model, and its folder of plain data: a card and three files of weights."""

import gzip
import hashlib
import json
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lawlogic import model_folder
from lawlogic.statutes.model.grouping.classifier import PairClassifier
from lawlogic.statutes.model.repeats import Repeats
from lawlogic.statutes.model.tagging.crf import Crf
from lawlogic.statutes.model.tagging.reranking import Reranker

FORMAT_VERSION = 2  # Version 1 has no reranker.
SHIPPED = Path(__file__).with_name("shipped")

_CRF_FIELDS = ("templates", "labels", "keys", "weights", "transitions")


@dataclass(frozen=True)
class Model:
    outer: Crf
    inner: Crf
    pairs: PairClassifier
    card: dict[str, Any]
    reranker: Reranker = field(default_factory=lambda: Reranker({}))

    @cached_property
    def repeats(self) -> Repeats:
        return Repeats()

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the weights: models with the same one give the same rows."""
        digest = hashlib.sha256(json.dumps(self.pairs.weights).encode())
        for array in _arrays(self).values():
            digest.update(array.tobytes())
        if self.reranker.weights:
            digest.update(json.dumps(self.reranker.weights).encode())
        return digest.hexdigest()[:16]


def save_model(model: Model, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / "crf.npz", allow_pickle=False, **_arrays(model))
    for name, weights in (("pairs", model.pairs.weights), ("reranker", model.reranker.weights)):
        text = json.dumps(weights, ensure_ascii=False).encode()
        (folder / f"{name}.json.gz").write_bytes(gzip.compress(text, mtime=0))
    model_folder.write_card(folder, model.card)


def load_model(folder: Path | None = None) -> Model:
    """The model in a folder that `lawlogic train` wrote, or the shipped one."""
    return _shipped() if folder is None else _read(Path(folder))


@cache
def _shipped() -> Model:
    return _read(SHIPPED)


def _read(folder: Path) -> Model:
    with model_folder.opened(folder, "statutes", FORMAT_VERSION) as card:
        pairs = PairClassifier(_weights(folder, "pairs"))
        reranker = Reranker(_weights(folder, "reranker") if int(card["format_version"]) > 1 else {})
        arrays = model_folder.read_arrays((folder / "crf.npz").read_bytes())
        return Model(_crf(arrays, "outer"), _crf(arrays, "inner"), pairs, card, reranker)


def _weights(folder: Path, name: str) -> dict[str, float]:
    return dict(json.loads(gzip.decompress((folder / f"{name}.json.gz").read_bytes())))


def _arrays(model: Model) -> dict[str, np.ndarray]:
    crfs = {"outer": model.outer, "inner": model.inner}
    return {
        f"{name}_{key}": np.asarray(getattr(crf, key))
        for name, crf in crfs.items()
        for key in _CRF_FIELDS
    }


def _crf(arrays: dict[str, np.ndarray], name: str) -> Crf:
    templates, labels, *weights = (arrays[f"{name}_{key}"] for key in _CRF_FIELDS)
    return Crf(tuple(templates.tolist()), tuple(labels.tolist()), *weights)
