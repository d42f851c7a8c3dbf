"""Law XML inside a reply of e-Gov's API, version 1 or 2, and version 2's JSON."""

import base64
from dataclasses import replace
from datetime import date
from typing import Any

from lxml import etree
from lxml.etree import _Element as Element

from lawlogic import decoding
from lawlogic.errors import InputError
from lawlogic.statutes.law import Law
from lawlogic.statutes.readers.law_xml import ROOT_TAGS, read_law_element

_LAW_HOLDERS = ("LawFullText", "LawContents", "law_full_text")
_PENDING = {
    "UnEnforced": True,
    "CurrentEnforced": False,
    "PreviousEnforced": False,
    "Repeal": False,
}
_REPEALED = {
    "None": False,
    **dict.fromkeys(["Repeal", "Expire", "Suspend", "LossOfEffectiveness"], True),
}


def read_xml(root: Element) -> Law:
    """The law in an XML document: bare, a fragment, or a reply."""
    if root.tag.startswith("{"):
        for element in root.iter("{*}*"):
            element.tag = element.tag.rpartition("}")[2]
    if root.tag in ROOT_TAGS:
        return read_law_element(root)
    facts = {
        "law_id": root.findtext("ApplData/LawId") or root.findtext("law_info/law_id"),
        **{fact.tag: fact.text for fact in root.iterfind("revision_info/*")},
    }
    holder = next(root.iter(*_LAW_HOLDERS), None)
    laws = list(root.iter("Law"))
    if len(laws) > 1:
        raise InputError("not_a_law", f"The XML holds {len(laws)} laws. Put each in its own file.")
    if laws or (holder is not None and len(holder)):
        return _with_facts(read_law_element(laws[0] if laws else holder), facts)
    if holder is not None and (holder.text or "").strip():
        return _with_facts(_read_encoded(holder.text), facts)
    if message := root.findtext("Result/Message") or root.findtext("message"):
        raise _error_reply(message)
    raise InputError(
        "not_a_law", f"The XML is not e-Gov law XML: it has <{root.tag[:60]}> and no <Law>."
    )


def read_json(text: str) -> Law:
    """The law in a reply to `law_data`, or in its `law_full_text` alone."""
    reply = decoding.parse_json_text(text)
    if isinstance(reply, list) and len(reply) == 1:
        reply = reply[0]
    if not isinstance(reply, dict):
        reply = {}
    if "tag" in reply or "law_full_text" in reply:
        facts = {**_mapping(reply.get("revision_info")), **_mapping(reply.get("law_info"))}
        return _with_facts(_read_encoded(reply.get("law_full_text", reply)), facts)
    if "laws" in reply or "revisions" in reply:
        raise InputError(
            "not_a_law", "The JSON is a list of laws without their text. Fetch each by law_data."
        )
    if "message" in reply:
        raise _error_reply(str(reply["message"]))
    raise InputError("not_a_law", "The JSON is no reply of e-Gov's API: it has no law_full_text.")


def _read_encoded(law: Any) -> Law:
    """A law as a JSON tree, or in Base64 as when a reply and its law differ in format."""
    if isinstance(law, str):
        try:
            source = law if law.lstrip()[:1] in "<{" else base64.b64decode(law)
        except ValueError:
            raise InputError("malformed", "law_full_text is neither a law nor Base64.") from None
        text = decoding.as_text(source, decoding.JAPANESE_ENCODINGS)
        return read_json(text) if text[0] == "{" else read_xml(decoding.parse_xml_text(text))
    builder = etree.TreeBuilder()
    try:
        _build(law, builder, depth=1)
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(
            "malformed",
            "law_full_text is not a tree of tag, attr and children. Fetch it in the full format.",
        ) from None
    return read_xml(builder.close())


def _build(node: dict[str, Any], builder: etree.TreeBuilder, depth: int) -> None:
    if depth > decoding.MAX_NESTING:
        raise decoding.too_deep()
    attributes = {name: _storable(str(value)) for name, value in (node.get("attr") or {}).items()}
    builder.start(node["tag"], attributes)
    for child in node.get("children") or ():
        if isinstance(child, str):
            builder.data(_storable(child))
        else:
            _build(child, builder, depth + 1)
    builder.end(node["tag"])


def _storable(text: str) -> str:
    return decoding.NOT_IN_XML.sub("\ufffd", decoding.replace_surrogates(text))


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _with_facts(law: Law, facts: dict[str, Any]) -> Law:
    texts = {name: _storable(fact).strip() for name, fact in facts.items() if isinstance(fact, str)}
    day = texts.get("amendment_enforcement_date") or texts.get(
        "amendment_scheduled_enforcement_date"
    )
    return replace(
        law,
        law_id=texts.get("law_id") or None,
        title=law.title or texts.get("law_title") or None,
        in_force_from=parse_date(day),
        pending=_PENDING.get(status := texts.get("current_revision_status", "")),
        repealed=status == "Repeal" or _REPEALED.get(texts.get("repeal_status", "")),
        in_force_note=texts.get("amendment_enforcement_comment") or None,
    )


def parse_date(day: str | None) -> date | None:
    """The date written 2028-04-01 or 20280401, or None for anything else."""
    try:
        return date.fromisoformat(day or "")
    except ValueError:
        return None


def _error_reply(message: str) -> InputError:
    return InputError(
        "not_a_law", f"The file is an error reply, not a law: {_storable(message).strip()[:200]}"
    )
