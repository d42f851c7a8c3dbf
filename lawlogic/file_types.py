"""What a file is, going by its first bytes."""

import filetype
from filetype.types import archive, document, image

HEAD_BYTES = 8192  # as many as `file_type` looks at


class _Parquet(filetype.Type):
    """A type that filetype lacks, added in its own way."""

    def __init__(self) -> None:
        super().__init__("application/vnd.apache.parquet", "parquet")

    def match(self, buf: bytes) -> bool:
        return buf.startswith(b"PAR1")


# Not all of filetype's: by a signature of two letters, "BMW v Smith" would be a picture.
_TYPES = [
    kind()
    for kind in (
        *(archive.Gz, archive.Bz2, archive.Xz, archive.Zip, archive.Tar, _Parquet),
        *(archive.Pdf, archive.Rtf, document.Doc, document.Xls, image.Png, image.Jpeg),
    )
]


def file_type(data: bytes) -> str | None:
    """One of gz, bz2, xz, zip, tar, parquet, pdf, rtf, doc, xls, png and jpg; None for text."""
    found = filetype.match(data, _TYPES)
    return found and found.extension
