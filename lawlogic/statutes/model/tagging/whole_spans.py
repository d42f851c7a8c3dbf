"""Features of a whole span, which the reranker sees and a chain of segments cannot.

Stored models have weights for these strings. So give a changed feature a new name.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import combinations

from lawlogic.statutes.model.tagging.bunsetsu import Bunsetsu, bunsetsu_of
from lawlogic.statutes.syntax.brackets import around
from lawlogic.statutes.syntax.sentence import Phrase

_EDGE = Bunsetsu(-1, "^", "", "^", "")
_NAME = re.compile("「([^「」]+)」と(?:い[うい]|総?称|略称)")
_CONJUNCTION = re.compile("及び|又は|若しくは|並びに|その他")
# A particle that asks for a verb
_CASE = re.compile(
    "(?:[がをにではもへと]|から|まで[に]|より|として|に(?:よ[りつっ]|対し|つ[いき]|おい|関し|基づき|際し)て?"
    "|のために?|の際|のほか|で定めるところにより)[はも]?、?"
)
_AMENDED = re.compile("改正[前後]|廃止前")


class Setting:
    """The words around the end of a part. The features of each possible start are read from it."""

    def __init__(self, type_: str, before: Phrase, after: Phrase) -> None:
        self.type = type_
        self.words, self.after = bunsetsu_of(before) or [_EDGE], bunsetsu_of(after)[:12]
        self.starts = [word.start for word in self.words]
        self.text, self.said = before.sentence.text, ""
        if after.text.startswith("（"):
            bracket = around(after.sentence.brackets, after.start + 1)
            self.said = after.sentence.phrase(bracket.start + 1, bracket.end - 1).bare
        self.name = "".join(_NAME.findall(self.said)[-1:])

    def features(self, start: int) -> list[str]:
        at = max(bisect_right(self.starts, start) - 1, 0)
        if start > self.starts[at]:
            edge = self.text[start - 1], self.text[start]
            facts = ["within", f"within {edge[0]}", f"within> {edge[1]}", f"within {edge}"]
            if self.name:
                facts += [f"within name {self.text.startswith(self.name[:2], start)}"]
        else:
            left, span = self.words[:at], self.words[at:]
            facts = list(_joint(left, span, self.after))
            if self.type == "ER":
                facts += _naming(left, span, self.name, self.said)
            elif self.type == "EL":
                facts += _echoing(left, span, self.said)
        return [f"{self.type} {fact}" for fact in facts]


def _joint(left: list[Bunsetsu], span: list[Bunsetsu], after: list[Bunsetsu]) -> Iterator[str]:
    """Whether the bunsetsu before the span depends on a word within it, or on one beyond."""
    out, earlier = ([_EDGE, _EDGE, *left])[:-3:-1]
    first, head, link = span[0], span[-1], out.link
    verbs = [at for at, word in enumerate(span) if word.verb]
    own = span[: verbs[0]] if verbs else span
    verb = _verb(span[verbs[0]]) if verbs else ""
    beyond = next((at for at, word in enumerate(after) if word.verb), len(after))
    links = [word.link for word in span[:-1]]
    loose = [each for each in links[verbs[-1] + 1 if verbs else 0 :] if _CASE.fullmatch(each)]
    joiners = [match[0] for word in span if (match := _CONJUNCTION.search(word.tail))]
    case = link.rstrip("、")
    repeated = any(word.link.rstrip("、") == case for word in own)
    wanted = any(word.link.rstrip("、") == case for word in after[:beyond])
    count, commas = min(len(verbs), 3), min(sum(each.endswith("、") for each in links), 3)
    conjunct = next((word for word in span if not word.verb and word.link[0] != "の"), head)
    facts = {
        "out": out.noun[-4:] + out.verb,
        "out1": out.noun[-1:],
        "earlier": earlier.link,
        "first": first.noun[:2] or first.verb,
        "first-": first.noun[-2:],
        "first>": first.link,
        "links": " ".join(links[:2]),
        "links3": " ".join(links[:3]),
        "size": min(len(span), 8),
        "head": head.noun[-2:],
        "head>": head.link,
        "verb": verb,
        "verb>": span[verbs[0]].link if verbs else "",
        "last verb": _verb(span[verbs[-1]]) if verbs else "",
        "verbs": count,
        "cases": (repeated, wanted, min(count, 2)),
        "own": " ".join(sorted({word.link for word in own if _CASE.fullmatch(word.link)})),
        "commas": (commas, min(count, 1)),
        "joiners": " ".join(joiners[:2]),
        "after": after[0].link if after else "",
        "verb after": _verb(after[beyond]) if beyond < len(after) else "",
        "rhymes": (_alike(out.noun, head.noun), _alike(out.noun, conjunct.noun)),
        "opens alike": any(word.noun[:2] == first.noun[:2] for word in left[-6:]),
        "noun again": any(len(out.noun) > 1 and out.noun in word.noun for word in span),
        "said": ("「" in out.said, out.said[-3:], "「" in first.said),
        "left": min(len(left), 3),
    }
    yield f"link {link}"
    for name, fact in facts.items():
        yield f"{name}={fact}"
        yield f"{link} {name}={fact}"
    yield f"{link} {out.noun[-2:]}{out.verb} {count > 0}"
    yield f"{link} {first.link} {count}"
    yield f"loose {len(loose)}"
    yield from sorted({f"loose {each} {head.noun in ('もの', 'こと')}" for each in loose})
    yield from sorted({f"holds {each}" for each in links})
    yield from sorted(
        {f"holds {word.noun[-2:]}{word.link}" for word in span[:-1] if "、" in word.tail}
    )
    if head.noun in ("もの", "者"):
        qualifies = [
            any(word.link.startswith(("であ", "のうち", "で、", "vで")) for word in side)
            for side in (left[-12:], span)
        ]
        yield f"qualified {head.noun} {qualifies}"


def _naming(left: list[Bunsetsu], span: list[Bunsetsu], name: str, said: str) -> Iterator[str]:
    """How well the span accounts for its name, against one a little longer or shorter."""
    out, first, head = left[-1] if left else _EDGE, span[0], span[-1]
    words, rest, nearby = _words(span), _words(span[1:]), _words(left[-4:])
    link = out.link
    missing = [pair for pair in _letter_pairs(name) if pair not in words]
    unmet = [letter for letter in name if letter not in words]
    gains = min(
        sum(pair in _words([first]) and pair not in rest for pair in _letter_pairs(name)), 2
    )
    joined = any(_CONJUNCTION.search(word.tail) for word in span)
    kind = "等" if name.endswith("等") else "総称" if "総称" in said else ""
    is_law = head.noun.endswith(("法", "法律", "令", "規則", "条例", "条約"))
    named = [word.link for word in span[:-1] if _NAME.search(word.said)]
    facts = {
        "gains": gains,
        "would gain": min(sum(pair in out.noun for pair in missing), 2),
        "nearby": min(sum(pair in nearby for pair in missing), 2),
        "letters": (any(x in out.noun for x in unmet), any(x in nearby for x in unmet)),
        "opens": (first.noun[:1] == name[:1], first.noun[:2] == name[:2], out.noun[:2] == name[:2]),
        "collective": (kind, joined),
        "law": (is_law, name[:1] in "新旧改", bool(_AMENDED.search(words))),
    }
    ending = "same" if name == head.noun else _alike(name.rstrip("等"), head.noun)
    more = {
        "name-": name[-1:],
        "name": name[:2],
        "ending": (ending, min(len(span), 4)),
        "out is name": (_alike(name.rstrip("等"), out.noun), ending, kind),
        "out named": ("「" in out.said, kind),
        "unmet": (min(len(unmet), 3), min(len(span), 2)),
        "amended": (name[:1] if name[:1] in "新旧改" else "", bool(_AMENDED.search(nearby))),
        "law first": (is_law, first.noun[:1] == "第", first.link),
        "law out": (is_law, out.noun[-1:]),
    }
    for key, fact in (facts | more).items():
        yield f"{key}={fact}"
        yield f"{link} {key}={fact}"
    yield from (f"{one} {other}" for one, other in combinations(facts.items(), 2))
    yield from sorted({f"holds name {each} {kind}" for each in named})
    yield from sorted(
        {f"holds law {w.link} {is_law} {kind}" for w in span[:-1] if w.said.endswith("号")}
    )
    yield f"whole name {name} {first.noun[:3]}"
    yield f"joined {joined} {name[-1:]}"
    yield f"amended {name[:1]} {bool(_AMENDED.search(words))}"


def _echoing(left: list[Bunsetsu], span: list[Bunsetsu], said: str) -> Iterator[str]:
    """A term's words often come again in its meaning, and a mere modifier's do not."""
    out, first, head = left[-1] if left else _EDGE, span[0], span[-1]
    words, size = _words(span), min(len(span), 3)
    facts = {
        "whole": (words in said, words + "をい" in said, "規定する" + words + "を" in said),
        "longer": (_words([out]) + words in said, _words([out]) + words + "をい" in said),
        "first": (first.noun in said, first.noun[:2] in said, first.link),
        "out": (out.noun in said, out.noun[:2] in said, out.link),
        "head": (min(len(head.noun), 4), head.noun + "をい" in said, "同じ" in said),
        "head is": head.noun,
    }
    for key, fact in facts.items():
        yield f"echo {key}={fact} {size}"
        yield f"echo {key}={fact} {size} {out.link}"
    yield from (f"{one} {other} {size}" for one, other in combinations(facts.items(), 2))


def topic_features(topic: Phrase, conditions: Sequence[Phrase]) -> list[str]:
    """Is the topic the unspoken subject of one of its sentence's conditions?"""
    words = bunsetsu_of(topic) or [_EDGE]
    head = words[-1]
    kind = head.link.rstrip("、")
    facts = [f"topic {kind}", f"topic {head.noun[-1:]} {kind}", f"topic {head.noun[-3:]}"]
    facts += [f"conditions {len(conditions)} {kind}", f"topic opens {words[0].noun[:2]}"]
    facts += [f"topic size {min(len(words), 3)} {kind}"]
    free = []
    for condition in conditions:
        side = "after" if condition.start > topic.start else "before"
        adjacent = condition.start == topic.end or condition.end == topic.start
        said = bunsetsu_of(condition)
        again = any(word.noun.endswith(head.noun[-3:]) for word in said)
        facts += [f"{side} {adjacent} {kind}", f"again {again} {side} {head.noun[:2] == '当該'}"]
        facts += [f"again {w.link} {side}" for w in said if w.noun.endswith(head.noun[-3:])]
        facts += [f"opens {w.noun[:2]} {side}" for w in said[:1]]
        facts += [f"ends {condition.text[-size:]} {side} {kind}" for size in (2, 5, 9)]
        for clause in _clauses(said):
            verb, form = _verb(clause[-1]), clause[-1].verb[-3:]
            cases = [word.tail.rstrip("、") for word in clause[:-1]]
            has = f"{'が' in cases} {'を' in cases}"
            last = cases[-1] if cases else ""
            subject = next((word for word in clause if word.tail.startswith("が")), _EDGE)
            said_of = [
                verb,
                f"{verb} {has}",
                f"{form} {has}",
                f"{last} {has}",
                has,
                f"{last} {verb}",
            ]
            facts += [f"clause {each}" for each in said_of]
            facts += [f"clause {has} {side} {kind}", f"clause {verb} {side}"]
            facts += [f"subject {subject.noun[-1:]}", f"subject {subject.noun[-2:]} {verb}"]
            facts += [f"clause {has} {head.noun[-1:]}", f"clause {form} {head.noun[-1:]}"]
            free.append("が" not in cases)
            facts += [f"clause opens {clause[0].noun[:2]}{clause[0].link} {has}"]
            facts += [f"clause has {case} {has}" for case in cases]
            facts += [f"clause verb {_verb(word)}" for word in clause[:-1] if word.verb]
            if len(clause) > 1:
                facts += [f"object {clause[-2].noun[-2:]} {last} {verb}"]
            if "が" in cases:
                later = clause[cases.index("が") + 1 : -1]
                facts += [f"verbs after が {min(sum(bool(w.verb) for w in later), 2)} {has} {form}"]
    facts += [f"free {any(free)} {all(free)} {kind}", f"free {any(free)} {head.noun[-1:]}"]
    return sorted(set(facts))


def _clauses(words: list[Bunsetsu]) -> Iterator[list[Bunsetsu]]:
    """A condition's joined clauses, each through its verb."""
    start = 0
    for at, word in enumerate(words):
        closes = at + 1 < len(words) and words[at + 1].noun.startswith(("とき", "場合", "トキ"))
        if word.verb and (closes or "、" in word.tail or at + 1 == len(words)):
            yield words[start : at + 1]
            start = at + 1


def _verb(word: Bunsetsu) -> str:
    return word.noun[-2:] + word.verb[:2]


def _words(words: list[Bunsetsu]) -> str:
    return "".join([word.noun + word.verb + word.tail for word in words])


def _letter_pairs(word: str) -> list[str]:
    return [word[at : at + 2] for at in range(len(word) - 1)]


def _alike(one: str, other: str) -> int:
    """How many of their last three characters two words share."""
    return sum([bool(one) and one[-size:] == other[-size:] for size in (1, 2, 3)])
