"""The two calls of the Python API. Each imports its own half, so that neither slows the other."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from lawlogic.decoding import check_size
from lawlogic.errors import InputError
from lawlogic.judgments.judgment import ROLES, Judgment
from lawlogic.statutes.law import Law

_FILE_NAME = re.compile(r".+\.(xml|json|txt|html?)", re.IGNORECASE)


def parse(
    source: str | bytes | os.PathLike[str], *, model: str | os.PathLike[str] | None = None
) -> Law:
    """Read and analyse one law, or any piece of one.

    `source` is the text itself, a file's bytes, or a `Path`. It may be law XML, e-Gov JSON, HTML
    or plain text. `model` is a folder written by `lawlogic train`; the default is the shipped one.

    Raises `InputError` if the source is no readable law, and `OSError` if a file cannot be opened.
    """
    from lawlogic.statutes.analyse import analyse
    from lawlogic.statutes.model.folder import load_model
    from lawlogic.statutes.readers import read_law

    law = read_law(_content(source), os.fspath(source) if isinstance(source, os.PathLike) else "")
    loaded = load_model(None if model is None else Path(model))
    return analyse(law, loaded)


def summarise(
    source: str | bytes | os.PathLike[str],
    *,
    sentences: int | None = None,
    words: int | None = None,
    roles: Iterable[str] | None = None,
    order: str = "text",
    model: str | os.PathLike[str] | None = None,
) -> Judgment:
    """Summarise a judgment in Akoma Ntoso, HTML or plain text.

    The summary, `Judgment.summary`, has 15 sentences unless `sentences` or `words` gives another
    length. `roles` keeps only those rhetorical roles, and `order="role"` groups by them. `source`,
    `model` and the errors are as for `parse`.
    """
    from lawlogic.judgments.features import extract
    from lawlogic.judgments.model import load_model
    from lawlogic.judgments.rating import rate
    from lawlogic.judgments.readers import read_judgment
    from lawlogic.judgments.selection import Shape, select

    if isinstance(roles, str):
        roles = roles.split(",")
    shape = Shape(sentences, words, ROLES if roles is None else tuple(roles), order)
    judgment = read_judgment(_content(source))
    arrays = load_model(None if model is None else Path(model)).arrays
    return select(rate(judgment, extract(judgment), arrays), shape)


def _content(source: str | bytes | os.PathLike[str]) -> str | bytes:
    if isinstance(source, bytes):
        return source
    if not isinstance(source, str):
        check_size(Path(source).stat().st_size)
        return Path(source).read_bytes()
    # A string never opens a file, for it may come from a stranger. But 民法.xml is no provision.
    if _FILE_NAME.fullmatch(source):
        raise InputError(
            "file_name",
            f"{source!r} looks like a file's name, but a string is read as the text itself. "
            "To read the file, pass a pathlib.Path.",
        )
    return source
