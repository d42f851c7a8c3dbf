import bz2
import gzip
import lzma

import pytest

from lawlogic.file_types import file_type


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (gzip.compress(b"a"), "gz"),
        (bz2.compress(b"a"), "bz2"),
        (lzma.compress(b"a"), "xz"),
        (b"PK\x05\x06" + bytes(18), "zip"),
        (b"PAR1\x15\x04", "parquet"),
        (b"%PDF-1.7", "pdf"),
        (b"BMW v Smith", None),
        (b"MZ v Secretary of State", None),
        ("第一条".encode("utf-16"), None),
        (b"", None),
    ],
)
def test_a_type_is_known_by_the_first_bytes_and_text_has_none(data, expected):
    assert file_type(data) == expected
