"""Bytes to text or to a tree, for statutes and judgments alike. Bad input raises InputError."""

import json
import re
from typing import Any, NamedTuple

from charset_normalizer import CharsetMatch, from_bytes
from lxml import etree

from lawlogic.errors import InputError
from lawlogic.file_types import file_type

MAX_FILE_BYTES = 64 * 2**20
MAX_NESTING = 256  # libxml2's own limit; the JSON reader keeps to it too
MAX_TAGS = 3_000_000  # a tree costs far more memory than its bytes
# libxml2 refuses a longer node, such as a law or picture in Base64, unless its limits are lifted.
_LONGEST_NODE = 9_000_000


class Encodings(NamedTuple):
    """What charset-normalizer chooses from, and how much noise it lets a text have."""

    names: tuple[str, ...]
    noise: float


_UNICODE = ("utf_8", "utf_16", "utf_32")
_JAPANESE = (*_UNICODE, "cp932", "euc_jp", "euc_jis_2004")
# Without CP932, in which ’s is a kanji
ENGLISH_ENCODINGS = Encodings((*_UNICODE, "utf_16_le", "utf_16_be", "cp1252"), noise=0.5)
# Full-width Latin letters count as noise, so any amount must pass. UTF-16 then needs its byte
# order mark, since nearly any bytes are kanji in it.
JAPANESE_ENCODINGS = Encodings(_JAPANESE, noise=10)
ENCODINGS = Encodings((*_JAPANESE, "cp1252"), noise=10)

_SURROGATE = re.compile("[\ud800-\udfff]")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def check_size(size: int) -> None:
    """Refuse an input of this many bytes if it is past the limit."""
    if size > MAX_FILE_BYTES:
        raise InputError(
            "too_large", f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB."
        )


def decode_text(data: bytes, encodings: Encodings = ENCODINGS) -> str:
    """The text of a file in UTF-8, UTF-16, EUC-JP, CP932 or Windows-1252, with \\n line endings."""
    check_size(len(data))
    if kind := file_type(data):
        raise InputError(
            "binary", f"The file is not text: its type is {kind.upper()}. Save it as text or HTML."
        )
    return _tidied(str(_decoded(data, encodings)))


def as_text(source: str | bytes, encodings: Encodings = ENCODINGS) -> str:
    """As `decode_text`, but text that is already text is never decoded."""
    if not isinstance(source, str):
        return decode_text(source, encodings)
    check_size(len(source))
    text = replace_surrogates(source)
    check_size(len(text.encode()))
    return _tidied(text)


def _tidied(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if not text or text.isspace():
        raise InputError("empty", "The file is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def encoding_of(data: bytes) -> str:
    """Python's name for the encoding of these bytes, which must end with a whole character."""
    return _decoded(data, ENCODINGS).encoding


def replace_surrogates(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which no file or table can store."""
    return _SURROGATE.sub("\ufffd", text)


def parse_xml_text(text: str) -> etree._Element:
    """The root of an XML document. No entity is expanded and nothing is fetched."""
    if "<!ENTITY" in text:
        raise _entities_refused()
    _check_tags(text)
    data = text.lstrip().encode()
    huge = len(data) > _LONGEST_NODE
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
        huge_tree=huge,
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise _xml_fault(error, text) from None
    if huge:
        _check_depth(root)
    if root.getroottree().docinfo.doctype and next(root.iter(etree.Entity), None) is not None:
        raise _entities_refused()
    return root


def parse_html_text(text: str) -> etree._Element:
    """The root of an HTML page, as an `lxml.html` element."""
    from lxml import html

    _check_tags(text)
    data = NOT_IN_XML.sub(" ", text).encode()
    huge = len(data) > _LONGEST_NODE
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=huge
    )
    root = etree.fromstring(data, parser)
    # Past one of its limits the HTML parser drops the rest of the page and raises nothing.
    for error in parser.error_log.filter_from_fatals():
        if "depth" in error.message:
            raise too_deep()
        raise InputError("malformed", f"The HTML cannot be read: {error.message.strip()}")
    if root is None:
        raise InputError("empty", "The page is empty.")
    if huge:
        _check_depth(root)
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


def _best_match(data: bytes, encodings: Encodings) -> CharsetMatch | None:
    # A declared encoding is ignored, as editors leave it behind when they convert.
    return from_bytes(
        data,
        cp_isolation=list(encodings.names),
        preemptive_behaviour=False,
        threshold=encodings.noise,
    ).best()


def _decoded(data: bytes, encodings: Encodings) -> CharsetMatch:
    """The bytes as text, or else a refusal that names the cause."""
    if (match := _best_match(data, encodings)) is not None:
        return match
    if any(_best_match(data[:-cut], encodings) for cut in (1, 2, 3)):
        raise InputError("truncated", "The file ends in the middle of a character. Fetch it again.")
    if re.search(rb"[\x00-\x08]", data):
        raise InputError(
            "binary",
            "The file holds binary data, or UTF-16 with no byte order mark. Save it as UTF-8 text.",
        )
    raise InputError(
        "undecodable",
        "The file mixes encodings, is damaged, or is in an encoding that is not supported."
        " Save it again as UTF-8.",
    )


def _check_depth(root: etree._Element) -> None:
    if root.xpath(f"boolean({'/'.join('*' * MAX_NESTING)})"):
        raise too_deep()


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
