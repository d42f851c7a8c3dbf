"""The site's folder, in which only files that a report wrote are replaced or deleted.

Each such file opens with a comment that holds its own path. So ownership needs no list that a
crash could leave behind, and a user's renamed copy of a page is the user's.
"""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from lawlogic.errors import LawlogicError

_SUBFOLDERS = ("assets", "pages")


def prepare(site: Path, names: Collection[str]) -> None:
    """Make the folders, or refuse before anything is written if a name is someone else's."""
    for name in names:
        if os.path.lexists(site / name) and not _is_ours(site, name):
            raise LawlogicError(
                f"{site / name} was not written by `lawlogic report`, and will not be replaced. "
                "Move it, or choose another --output."
            )
    for subfolder in _SUBFOLDERS:
        (site / subfolder).mkdir(parents=True, exist_ok=True)


def write(site: Path, name: str, pieces: Iterable[str]) -> None:
    """Write one file, whole or not at all."""
    partial = site / f"{name}.{os.getpid()}.partial"
    with partial.open("x", encoding="utf-8", errors="replace", newline="\n") as file:
        try:
            file.write(_stamp(name))
            file.writelines(pieces)
            file.close()
            partial.replace(site / name)
        finally:
            partial.unlink(missing_ok=True)


def remove_stale(site: Path, names: Collection[str]) -> None:
    """Delete what an earlier report wrote and this one did not."""
    for subfolder in _SUBFOLDERS:
        for path in (site / subfolder).iterdir():
            name = f"{subfolder}/{path.name}"
            if name not in names and _is_ours(site, name):
                path.unlink()


def _stamp(name: str) -> str:
    text = f"{name}: written by lawlogic report, which will replace it"
    return f"<!-- {text} -->\n" if name.endswith(".html") else f"/* {text} */\n"


def _is_ours(site: Path, name: str) -> bool:
    path, stamp = site / name, os.fsencode(_stamp(name))
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(stamp)) == stamp
