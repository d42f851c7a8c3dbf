"""Where the words before a defining parenthesis begin.

The tagger is least sure of this edge. Grammar settles some of its mistakes.
"""

import re

from lawlogic.statutes.wording import NOUN, masked

# These link two nouns, so their に asks for no verb: 第三条に規定する計画
_LINKS = re.compile(
    "に(?:規定する|掲げる|係る|関する|よる|対する|おける|基づく|定める|ついての|よつての)|並びに|又は|若しくは|我が"
)
_VERB = re.compile(
    f"(?:[るたいうくむすだつぶぐなぬき]|[てと]の)(?=[、（「]|{NOUN}|[もこそあ]|ため|まで|と[きこ畜]|よう)"
)
# A phrase that belongs to a verb: 町長に対し、 その経営を
_NEEDS_A_VERB = re.compile(
    f"(?<=[^ぁ-ん])(?:を|に(?:対して?|ついて|より|おいて|代わ[つっ]て|基づき)?|[がは]|として)、?(?={NOUN}|そ|こ)"
    f"|(?:ために?|ところにより)、?(?={NOUN}|そ|こ)"
)
# No phrase begins with these.
_BOUND_FORM = re.compile(
    "に(?:規定|掲|係|関|よ|対|お|基|定)|[のをがはと、]|及び|又は|若しくは|並びに"
)
# The first nouns of a list, which the tagger took for an earlier phrase: 飼料の買入、|保管及び売渡
_LIST_GOES_ON = re.compile(
    f"(?:{NOUN}|の|、|から|まで|（＿*）){{1,80}}(?:及び|又は|若しくは|その他)"
)
_LISTED = re.compile(f"{NOUN}(?:{NOUN}|の|から)*(?:(?<![際後間上中時合日年内のら])|まで)、$")
_CITED_TERM = re.compile("に規定する([^。]+?)を(?:いう|いい)")


def meaning_start(before: str, start: int) -> int:
    """Where the phrase that a short name stands for begins, given the tagger's `start`.

    `before` runs from the start of the sentence, or of the parenthesis around, to the （.
    """
    words = masked(before)
    if start and _BOUND_FORM.match(words, start):
        start = words.rfind("、", 0, start - 1) + 1
    while _LIST_GOES_ON.match(words, start) and (listed := _LISTED.search(words[:start][-60:])):
        start -= len(listed[0])
    plain = _LINKS.sub(lambda match: "の" * len(match[0]), words[start:])
    verbs_end = max((match.end() for match in _VERB.finditer(plain)), default=0)
    dangling = [m.end() for m in _NEEDS_A_VERB.finditer(plain, verbs_end)]
    if dangling and not plain.endswith(("もの", "こと")) and "応じ" not in plain:
        return start + dangling[-1]
    return start + 1 if words.startswith("で", start) and words[start + 1] != "き" else start


def term_of(before: str, tagged: str, said: str) -> str:
    """The term of （…をいう。）. Where that says 第二条に規定するXをいう and follows X, it is X."""
    cited = _CITED_TERM.findall(masked(said))
    if cited and before.endswith(cited[-1]) and cited[-1].endswith(tagged):
        return str(cited[-1])
    return tagged.strip("「」")
