"""The cue phrase features, by rules over part-of-speech tags (the BNC's C5 set).

The paper had a chunker and clause finder. Here the main verb group is the first finite one
outside brackets and subordinate clauses, and its subject is the first noun phrase before it.
"""

from collections.abc import Sequence
from typing import NamedTuple

_FINITE = {"VM0", *(verb + form for verb in ("VB", "VD", "VH", "VV") for form in "BDZ")}
_SUBORDINATORS = {"CJS", "CJT", "DTQ", "PNQ", "AVQ"}
_NOMINAL = ("NN", "NP", "PN")
NONE = "none"


class Token(NamedTuple):
    word: str
    lemma: str
    tag: str
    entity: tuple[str, str] | None = None


def cue_features(tokens: Sequence[Token]) -> dict[str, str]:
    start, end = _main_verb_group(tokens)
    verbs = [token for token in tokens[start:end] if token.tag.startswith("V")]
    subject = _subject(tokens[:start]) if verbs else None
    entity = (subject and subject.entity) or (NONE, NONE)
    return {
        **_verb_features(verbs),
        "negation": str(any(t.tag == "XX0" or t.lemma == "never" for t in tokens[start:end])),
        "tag_after_verb": tokens[end].tag if verbs and end < len(tokens) else NONE,
        "first_word": tokens[0].word.lower() if tokens else NONE,
        "first_tag": tokens[0].tag if tokens else NONE,
        "subject": subject.lemma.lower() if subject else NONE,
        "subject_type": entity[0],
        "subject_subtype": entity[1],
    }


def _verb_features(verbs: Sequence[Token]) -> dict[str, str]:
    if not verbs:
        return dict.fromkeys(("lemma", "voice", "tense", "aspect", "modality"), NONE)
    first, last = verbs[0], verbs[-1]
    auxiliaries = [verb.lemma for verb in verbs[:-1]]
    is_progressive = any(verb.tag.endswith("G") for verb in verbs[1:])
    aspects = ["perfect"] * ("have" in auxiliaries) + ["progressive"] * is_progressive
    return {
        "lemma": last.lemma.lower(),
        "voice": "passive" if auxiliaries[-1:] == ["be"] and last.tag[-1] in "ND" else "active",
        "tense": "modal" if first.tag == "VM0" else "past" if first.tag[-1] in "DN" else "present",
        "aspect": " ".join(aspects) or "simple",
        "modality": first.word.lower() if first.tag == "VM0" else NONE,
    }


def _main_verb_group(tokens: Sequence[Token]) -> tuple[int, int]:
    groups = []
    depth = waiting = index = 0
    while index < len(tokens):
        tag = tokens[index].tag
        depth = max(depth + (tag == "PUL") - (tag == "PUR"), 0)
        waiting += depth == 0 and tag in _SUBORDINATORS
        if depth == 0 and tag in _FINITE:
            groups.append((index, _end_of_group(tokens, index)))
            if not waiting:
                return groups[-1]
            waiting -= 1
            index = groups[-1][1] - 1
        index += 1
    return groups[0] if groups else (0, 0)


def _end_of_group(tokens: Sequence[Token], start: int) -> int:
    """Auxiliaries and adverbs run on to a lexical verb: "would not have been allowed"."""
    end = start + 1
    for index in range(start + 1, len(tokens)):
        token = tokens[index]
        if tokens[end - 1].tag.startswith("VV"):
            break
        if token.tag.startswith("V") or token.tag == "XX0":
            end = index + 1
        elif token.tag != "AV0":
            break
    return end


def _subject(before: Sequence[Token]) -> Token | None:
    """The last noun of the first run of nouns that no preposition governs."""
    commas = [index for index, token in enumerate(before[:-1]) if token.word == ","]
    if commas and before[0].tag in _SUBORDINATORS:
        before = before[commas[-1] + 1 :]
    head, governed = None, False
    for token in before:
        if token.tag.startswith(_NOMINAL) or token.tag == "EX0":
            if not governed or token.tag == "PNP":
                head = token
        elif head:
            return head
        elif token.tag in ("PRP", "PRF") or token.word == ",":
            governed = token.word != ","
    return head or next((t for t in reversed(before) if t.tag.startswith((*_NOMINAL, "DT"))), None)
