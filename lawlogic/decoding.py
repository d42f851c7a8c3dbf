"""Bytes to text or to a tree, for statutes and judgments alike. Bad input raises InputError."""

import codecs
import json
import re
from typing import Any

from lxml import etree

from lawlogic.errors import InputError

MAX_FILE_BYTES = 64 * 2**20
MAX_NESTING = 256  # libxml2's own limit; the JSON reader keeps to it too
MAX_TAGS = 3_000_000  # a tree costs far more memory than its bytes

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16, whose mark it begins with
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_SIGNATURES = {
    b"%PDF-": "a PDF file",
    b"PK\x03\x04": "a ZIP archive or an Office file",
    b"\xd0\xcf\x11\xe0": "an Office file",
    b"{\\rtf": "an RTF file",
    b"\x1f\x8b": "a gzip file",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}
_SAMPLE = 8192
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MULTIBYTE_RUN = re.compile(rb"[\x80-\xff]{3}")
_KANA = re.compile("[ぁ-んァ-ン]")
_SURROGATE = re.compile("[\ud800-\udfff]")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def check_size(size: int) -> None:
    """Refuse an input of this many bytes if it is past the limit."""
    if size > MAX_FILE_BYTES:
        raise InputError(
            "too_large", f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB."
        )


def decode_text(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16, EUC-JP, CP932 or Windows-1252, with \\n line endings.

    The bytes decide. A declared encoding is ignored, as editors leave it behind when they convert.
    """
    check_size(len(data))
    text = _decode(data).lstrip("\ufeff").rstrip("\0\x1a")
    if not text or text.isspace():
        raise InputError("empty", "The file is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def replace_surrogates(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which no file or table can store."""
    return _SURROGATE.sub("\ufffd", text)


def parse_xml_text(text: str) -> etree._Element:
    """The root of an XML document. No entity is expanded and nothing is fetched."""
    if "<!ENTITY" in text:
        raise _entities_refused()
    _check_tags(text)
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise _xml_fault(error, text) from None
    if root.getroottree().docinfo.doctype and next(root.iter(etree.Entity), None) is not None:
        raise _entities_refused()
    return root


def parse_html_text(text: str) -> etree._Element:
    """The root of an HTML page, as an `lxml.html` element."""
    from lxml import html

    _check_tags(text)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(NOT_IN_XML.sub(" ", text).encode(), parser)
    # Past one of its limits the HTML parser drops the rest of the page and raises nothing.
    for error in parser.error_log.filter_from_fatals():
        if "depth" in error.message:
            raise too_deep()
        raise InputError("malformed", f"The HTML cannot be read: {error.message.strip()}")
    if root is None:
        raise InputError("empty", "The page is empty.")
    return root


def parse_json_text(text: str) -> Any:
    """The value in a JSON document."""
    if text.count("{") + text.count("[") + text.count(",") > 3 * MAX_TAGS:
        raise InputError(
            "too_large", f"The file has more than the limit of {3 * MAX_TAGS:,} values."
        )
    try:
        return json.loads(text, strict=False)
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        raise _json_fault(error, text) from None


def too_deep() -> InputError:
    """The refusal of a document that nests past the limit."""
    return InputError(
        "too_deep", f"The document nests deeper than the limit of {MAX_NESTING} levels."
    )


def _decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return _decode_as(data, encoding)
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise InputError("binary", f"The file is {kind}, not text. Save it as text or HTML.")
    sample = data[:_SAMPLE]
    controls = len(_CONTROL_BYTE.findall(sample))
    if controls and (encoding_16 := _unmarked_utf16(sample)):
        return _decode_as(data, encoding_16)
    if controls > 4 + len(sample) // 50:
        raise InputError("binary", "The file holds binary data, not text.")
    try:
        return _decode_as(data, "utf-8")
    except InputError:
        if (text := _decode_legacy(data)) is None:
            raise
        return text


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if error.reason in ("unexpected end of data", "truncated data"):
            raise InputError(
                "truncated", "The file ends in the middle of a character. Fetch it again."
            ) from None
        raise InputError(
            "undecodable",
            f"The file is not valid UTF-8, UTF-16, CP932 or EUC-JP (as {encoding.upper()} it fails"
            f" at byte {error.start}). Save it again as UTF-8.",
        ) from None


def _unmarked_utf16(sample: bytes) -> str | None:
    """UTF-16 shows in the high bytes: 00 for ASCII, 30 for kana and Japanese punctuation."""
    even, odd = (half.count(0) + half.count(0x30) for half in (sample[::2], sample[1::2]))
    if max(even, odd) < len(sample) / 10 or max(even, odd) < 4 * min(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _decode_legacy(data: bytes) -> str | None:
    # EUC-JP goes first: its bytes are often valid CP932, and the reverse is next to impossible.
    japanese = _MULTIBYTE_RUN.search(data) is not None
    for encoding in ("euc_jp", "euc_jis_2004", "cp932") if japanese else ("cp1252",):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not japanese or _KANA.search(text) or "第" in text:
            return text
    return None


def _check_tags(text: str) -> None:
    if len(text) > MAX_TAGS and text.count("<") > MAX_TAGS:
        raise InputError("too_large", f"The file has more than the limit of {MAX_TAGS:,} tags.")


def _entities_refused() -> InputError:
    return InputError(
        "entities", "The XML declares entities, which are refused. Remove its DOCTYPE."
    )


def _xml_fault(error: etree.XMLSyntaxError, text: str) -> InputError:
    if "depth" in error.msg:
        return too_deep()
    at_last_line = error.lineno > text.strip().count("\n")
    is_open = at_last_line and not text.rstrip().endswith(">") and "Extra content" not in error.msg
    if "Premature end" in error.msg or is_open:
        return InputError("truncated", "The XML ends before it is complete. Fetch it again.")
    return InputError("malformed", f"The XML is not well-formed: {error.msg}")


def _json_fault(error: ValueError, text: str) -> InputError:
    if isinstance(error, json.JSONDecodeError):
        if error.msg == "Extra data":
            return InputError(
                "malformed", "The file holds several JSON values. Name a file of records .jsonl."
            )
        if error.msg.startswith("Unterminated") or not text[error.pos :].strip(" \ntruefalsn"):
            return InputError("truncated", "The JSON ends before it is complete. Fetch it again.")
    return InputError("malformed", f"The JSON is not well-formed: {error}")
