"""The one call that takes a law from its source to its rules."""

import os
import re
from dataclasses import replace
from pathlib import Path

from lawlogic.decoding import check_size, replace_surrogates
from lawlogic.errors import InputError
from lawlogic.statutes.analysis import analyse
from lawlogic.statutes.derive import derive
from lawlogic.statutes.law import Law
from lawlogic.statutes.model import load_model
from lawlogic.statutes.readers import read_law

_FILE_NAME = re.compile(r".+\.(xml|json|txt|html?)", re.IGNORECASE)


def parse(
    source: str | bytes | os.PathLike[str], *, model: str | os.PathLike[str] | None = None
) -> Law:
    """Read and analyse one law, or any piece of one.

    `source` is the text itself, a file's bytes, or a `Path`. It may be law XML, e-Gov JSON, HTML
    or plain text. `model` is a folder written by `lawlogic train`; the default is the shipped one.

    Raises `InputError` if the source is no readable law, and `OSError` if a file cannot be opened.
    """
    law = _read(source)
    loaded = load_model(None if model is None else Path(model))
    return derive(replace(law, paragraphs=analyse(law.paragraphs, loaded)))


def _read(source: str | bytes | os.PathLike[str]) -> Law:
    if isinstance(source, bytes):
        return read_law(source)
    if not isinstance(source, str):
        check_size(Path(source).stat().st_size)
        return read_law(Path(source).read_bytes(), os.fspath(source))
    # A string never opens a file, for it may come from a stranger. But 民法.xml is no provision.
    if _FILE_NAME.fullmatch(source):
        raise InputError(
            "file_name",
            f"{source!r} looks like a file's name, but a string is read as the law's own text. "
            "To read the file, pass a pathlib.Path.",
        )
    return read_law(replace_surrogates(source).encode())
