"""The site's folder, in which only files that a report wrote are replaced or deleted.

Each such file opens with a comment that holds its own path. So ownership needs no list that a
crash could leave behind, and a user's renamed copy of a page is the user's.
"""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from lawlogic.errors import LawlogicError

_SUBFOLDERS = ("assets", "pages", "registers", "changes", "texts", "search")


class Folder:
    def __init__(self, path: Path, names: Iterable[str]) -> None:
        """Make the folders, or refuse before anything is written if a name is someone else's."""
        self.path = path
        self._written: set[str] = set()
        for name in names:
            self._check(name)
        for subfolder in _SUBFOLDERS:
            (path / subfolder).mkdir(parents=True, exist_ok=True)

    def write(self, name: str, pieces: Iterable[str]) -> None:
        """Write one file, whole or not at all."""
        self._check(name)
        partial = self.path / f"{name}.{os.getpid()}.partial"
        with partial.open("x", encoding="utf-8", errors="replace", newline="\n") as file:
            try:
                file.write(_stamp(name))
                file.writelines(pieces)
                file.close()
                partial.replace(self.path / name)
            finally:
                partial.unlink(missing_ok=True)
        self._written.add(name)

    def write_data(self, name: str, data: object) -> None:
        """A page on a disk may fetch nothing, but it may load a script: see `load` in common.js."""
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        self.write(name, ["loaded(", text, ");\n"])

    def remove_stale(self) -> None:
        """Delete what an earlier report wrote and this one did not."""
        for subfolder in _SUBFOLDERS:
            for path in (self.path / subfolder).iterdir():
                name = f"{subfolder}/{path.name}"
                if name not in self._written and self._is_ours(name):
                    path.unlink()

    def _check(self, name: str) -> None:
        if os.path.lexists(self.path / name) and not self._is_ours(name):
            raise LawlogicError(
                f"{self.path / name} was not written by `lawlogic report`, and will not be "
                "replaced. Move it, or choose another --output."
            )

    def _is_ours(self, name: str) -> bool:
        path, stamp = self.path / name, os.fsencode(_stamp(name))
        if path.is_symlink() or not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(stamp)) == stamp


def _stamp(name: str) -> str:
    text = f"{name}: written by lawlogic report, which will replace it"
    return f"<!-- {text} -->\n" if name.endswith(".html") else f"/* {text} */\n"
