"""The kinds of instrument, and the phrases that leave something to one."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from lawlogic.statutes.syntax.lexicon import KANJI, KATAKANA


class Rank(IntEnum):
    """An instrument delegates only to those after it."""

    ACT = 0
    CABINET_ORDER = 1
    ORDINANCE = 2  # of a ministry or a commission
    BYLAW = 3
    LOCAL_RULE = 4
    NOTICE = 5


_RANKS = {
    Rank.NOTICE: "告示",
    Rank.BYLAW: "条例",
    Rank.ORDINANCE: "[省府庁房]令|閣令|命令|(?:委員会|院|裁判所)規則",
    Rank.CABINET_ORDER: "[政勅]令|施行令",
    Rank.LOCAL_RULE: "規則",
    Rank.ACT: "法律?",
}
_KIND = re.compile("(?:" + "|".join(f"(?P<{r.name}>{words})" for r, words in _RANKS.items()) + ")$")
_SERIAL = re.compile("第[^第]*号$|(?<=規則)[^規]+$|\\s*抄$")

# From the instrument's last word: 政「令で定める」, 政「令で」、特別の定めをすることができる
_DELEGATES = re.compile(
    "(?:[政勅省府庁房命]令|規則|条例|告示)(?P<parenthesis>（[^（）]*）)?"
    "(?P<verb>(?:で|をも[つっ]て|を以て)、?(?:これを)?(?:定め(?:る|られた|た)?|指定する|規定する)"
    "|の定める|に定める(?=ところ)|[ヲ]以テ(?:之ヲ)?定ムル?|ノ定ムル|に委任する"
    "|で(?![あはなもの]|規定))"
)
_LETTERS = f"[{KANJI}{KATAKANA}・]"
_NAME = re.compile(f"{_LETTERS}{{0,60}}$")
# Words that run into the name: その「他」政令, 「当該」省令, 毎「年」政令
_LEADING = re.compile(
    "(?:.*(?:当該|[他中上際後間内等毎時日月年度回際旨又及]|場合|以[上下]))?(?=..)"
)
_MINISTRIES = re.compile(
    "(?:(?:主務|内閣|総理|総務|法務|外務|財務|大蔵|文部科学|文部|厚生労働|厚生|労働|農林水産|農林|経済産業|通商産業"
    "|国土交通|運輸|建設|郵政|自治|環境|防衛|復興|デジタル)(?:[省府庁]|官房)令?・?)+$"
)
_OF_AN_AUTHORITY = re.compile("(?:委員会|院|裁判所|[都道府県市区町村])規則$|^規則$")


@lru_cache(maxsize=4096)
def rank_of(name: str) -> Rank | None:
    """By a kind, a title or a number: 環境省令, 凧法施行令, 令和九年政令第一号."""
    kind = _KIND.search(_SERIAL.sub("", name))
    return Rank[str(kind.lastgroup)] if kind else None


def own_rank(title: str | None, number: str | None) -> Rank:
    """A law's rank, by its number or else its title. One that shows none counts as an Act."""
    if number and (rank := rank_of(number)) is not None:
        return rank
    rank = rank_of(title or "") or Rank.ACT
    is_national = rank == Rank.LOCAL_RULE and "条例" not in (title or "")
    return Rank.ORDINANCE if is_national else rank


def delegating_phrases(text: str) -> Iterator[tuple[int, int, str]]:
    """The start and end of each 政令で定める and its like, with the instrument."""
    for match in _DELEGATES.finditer(text):
        end = match.start() + 2
        name = _NAME.search(text, max(end - 60, 0), end)
        instrument = _instrument(name[0]) if name else None
        if instrument and not text.endswith(("この", "同", "本"), 0, end - len(instrument)):
            yield end - len(instrument), match.end(), instrument


@lru_cache(maxsize=4096)
def _instrument(compound: str) -> str | None:
    if ministries := _MINISTRIES.search(compound):
        return ministries[0]
    if not compound.endswith("規則"):
        # 業務停止「命令」 is an order to one party.
        return None if compound.endswith("命令") and len(compound) > 3 else compound[-2:]
    leading = _LEADING.match(compound)
    name = compound[leading.end() :] if leading else compound
    return name if _OF_AN_AUTHORITY.search(name) else None
