"""The index behind the search for words: which paragraphs hold each pair of characters.

An entry is one number: a character, the low bits of the next, and the paragraph's number. Sorted,
the entries are cut into shards of about equal size, so a word needs only a few small files, and
one character is a range of entries too. The index can only say where a word may be: search.js
then looks in the text.
"""

import unicodedata
from base64 import b64encode
from collections.abc import Sequence
from typing import IO

import numpy as np
from numpy.typing import NDArray

from lawlogic.errors import LawlogicError
from pipeline.views.site.folder import Folder
from pipeline.views.site.texts import Text

# With a character's 16, these make the 53 bits that a number holds in JavaScript.
_NEXT_BITS = 12
_PARAGRAPH_BITS = 25

_RUN = 2**21  # entries kept in memory
_SHARD = 2**16
_SAMPLES = 16  # of entries in each shard, by which its bounds are chosen

_Entries = NDArray[np.int64]


class SearchIndex:
    """Sorts runs of entries into the file `scratch`, so that memory stays flat."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._documents: list[tuple[str, int]] = []
        self._paragraphs = 0
        self._waiting: list[_Entries] = []
        self._waiting_count = 0
        self._run_ends = [0]
        self._samples: list[int] = []

    def add(self, stem: str, paragraphs: Sequence[Text]) -> None:
        first, self._paragraphs = self._paragraphs, self._paragraphs + len(paragraphs)
        if self._paragraphs > 2**_PARAGRAPH_BITS:
            raise LawlogicError(
                f"A report holds at most {2**_PARAGRAPH_BITS:,} paragraphs. Choose some with --law."
            )
        self._documents.append((stem, len(paragraphs)))
        texts = [_searchable(paragraph) for paragraph in paragraphs]
        units = np.frombuffer(b"".join(texts), "<u2").astype(np.int64)
        numbers = np.repeat(np.arange(first, self._paragraphs), [len(text) // 2 for text in texts])
        pairs = units[:-1] << _NEXT_BITS | units[1:] % 2**_NEXT_BITS
        self._waiting.append((pairs << _PARAGRAPH_BITS | numbers[:-1])[units[:-1] > ord(" ")])
        self._waiting_count += len(units)
        if self._waiting_count >= _RUN:
            self._write_run()

    def write(self, folder: Folder) -> None:
        self._write_run()
        bounds = [0, *sorted(self._samples)[_SAMPLES::_SAMPLES], 2**53]
        cuts = np.array(
            [
                start + np.searchsorted(self._read(start, end), bounds)
                for start, end in zip(self._run_ends, self._run_ends[1:], strict=False)
            ]
        )
        for shard in range(len(bounds) - 1):
            entries = np.concatenate([self._read(*run[shard : shard + 2]) for run in cuts])
            folder.write_data(f"search/{shard}.js", _packed(np.sort(entries)))
        sizes = {"next": 2**_NEXT_BITS, "paragraphs": 2**_PARAGRAPH_BITS}
        folder.write_data(
            "search/index.js", {"sizes": sizes, "bounds": bounds, "documents": self._documents}
        )

    def _write_run(self) -> None:
        run = np.sort(np.concatenate([np.empty(0, np.int64), *self._waiting]))
        run = run[np.diff(run, prepend=-1) > 0]
        self._waiting, self._waiting_count = [], 0
        self._scratch.write(run.tobytes())
        self._run_ends.append(self._run_ends[-1] + len(run))
        self._samples += run[:: _SHARD // _SAMPLES].tolist()

    def _read(self, start: int, end: int) -> _Entries:
        self._scratch.seek(8 * start)
        return np.frombuffer(self._scratch.read(8 * (end - start)), np.int64)


def _searchable(paragraph: Text) -> bytes:
    """As `searchable` in common.js makes it, in JavaScript's units, and with a line's end."""
    text = "".join([f"{words}\n" for _, _, words in paragraph])
    return unicodedata.normalize("NFKC", text).lower().encode("utf-16-le", "surrogatepass")


def _packed(entries: _Entries) -> str:
    """The gaps between them in base 128, lowest digit first, with 128 added to all but the last."""
    rests = np.diff(entries, prepend=0)[:, None] >> np.arange(0, 56, 7)
    digits = (rests & 127 | (rests > 127) << 7).astype(np.uint8)
    is_needed = rests > 0
    is_needed[:, 0] = True
    return b64encode(digits[is_needed].tobytes()).decode()
