"""An invented law is edited at random, and the comparison must give back exactly those edits."""

import random
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count, product

import pytest

from lawlogic.statutes.syntax.numerals import to_kanji

ACTORS = ["製造業者", "販売業者", "貸出業者", "管理者", "所有者", "主催者"]
THINGS = [
    a + b
    for a, b in product(
        "凧糸竹紙骨尾籠旗笛鈴傘扇簾樽桶縄", ["台帳", "倉庫", "標識", "見本", "工房", "名簿"]
    )
]
TEMPLATES = [
    "{actor}は、{cited}{thing}を{event}したときは、{days}日以内に、{other}の状況を町長に{verb}{ending}。",
    "{actor}は、{cited}{thing}が{event}された場合には、{days}日以内に、{other}の写しを組合に{verb}{ending}。",
]
CHOICES = {
    "actor": ("actor", ACTORS),
    "event": ("condition", ["廃止", "移転", "改造", "譲渡"]),
    "days": ("deadline", ["五", "十", "二十", "三十"]),
    "verb": ("effect", ["報告", "提出", "通知"]),
    "ending": ("modality", ["しなければならない", "するよう努めなければならない"]),
}
# It stands in many articles, so only its place tells one from another.
BOILERPLATE = "この条の手続は、書面により行うものとする。"


@dataclass(eq=False)
class Paragraph:
    key: int
    words: dict | None  # None for the boilerplate
    cites: "Paragraph | None" = None


@dataclass(eq=False)
class Article:
    chapter: int
    paragraphs: list = field(default_factory=list)  # none if it is 削除
    is_branch: bool = False


class Drafter:
    def __init__(self, seed, size):
        self.random = rng = random.Random(seed)
        self.keys, self.aspects, self.edited = count(), {}, set()
        self.things = iter(rng.sample(list(product(THINGS, THINGS)), 4 * size + 40))
        self.articles = [self.article(3 * at // size) for at in range(size)]
        plain = [each for each in self.paragraphs() if each.words]
        for paragraph in rng.sample(plain, size // 2):
            paragraph.cites = rng.choice([each for each in plain if each is not paragraph])

    def paragraphs(self):
        return [each for article in self.articles for each in article.paragraphs]

    def paragraph(self, like=None):
        words = {name: self.random.choice(values) for name, (_, values) in CHOICES.items()}
        words["thing"], words["other"] = next(self.things)
        words["template"] = self.random.choice(TEMPLATES)
        return Paragraph(
            next(self.keys), like.words | {"thing": f"特{words['thing']}"} if like else words
        )

    def article(self, chapter):
        paragraphs = [self.paragraph() for _ in range(self.random.randint(1, 3))]
        if self.random.random() < 0.3:
            paragraphs.append(self.paragraph(like=paragraphs[-1]))
        if self.random.random() < 0.4:
            paragraphs.append(Paragraph(next(self.keys), None))
        return Article(chapter, paragraphs)

    def edit(self, kind):
        """An article is edited once, so that no two edits can be mistaken for a third."""
        rng, articles = self.random, self.articles
        article, other = rng.sample([a for a in articles if a not in self.edited], 2)
        self.edited |= {article, other}
        paragraph = rng.choice([each for each in article.paragraphs if each.words])
        cited = {each.cites for each in self.paragraphs()}
        if kind == "insert paragraph":
            new = self.paragraph(like=rng.choice([None, paragraph]))
            article.paragraphs.insert(rng.randint(0, len(article.paragraphs)), new)
        elif kind == "insert article":
            self.edited.add(new := self.article(article.chapter))
            new.is_branch = rng.random() < 0.5
            articles.insert(articles.index(article) + 1, new)
        elif kind == "reword":
            name = rng.choice(list(CHOICES))
            aspect, values = CHOICES[name]
            value = rng.choice([each for each in values if each != paragraph.words[name]])
            paragraph.words = paragraph.words | {name: value}
            self.aspects[paragraph.key] = (aspect,)
        elif kind == "move article":
            articles.remove(article)
            articles.insert(articles.index(other) + 1, article)
            article.chapter = other.chapter
        elif kind == "move paragraph" and article.paragraphs[1:] and article.paragraphs[1].words:
            article.paragraphs.remove(paragraph)
            other.paragraphs.insert(rng.randint(0, len(other.paragraphs)), paragraph)
        elif (
            kind == "delete paragraph"
            and paragraph not in cited
            and paragraph is not article.paragraphs[0]
        ):
            article.paragraphs.remove(paragraph)
        elif kind == "delete article" and cited.isdisjoint(article.paragraphs):
            if rng.random() < 0.5:
                articles.remove(article)
            article.paragraphs = []


def printed(articles):
    """The law's text, and each paragraph's id and words."""
    titles, places, number, branch = {}, {}, 0, 1
    for article in articles:
        number, branch = (number, branch + 1) if article.is_branch and number else (number + 1, 1)
        titles[article] = f"第{to_kanji(number)}条" + f"の{to_kanji(branch)}" * (branch > 1)
        for at, paragraph in enumerate(article.paragraphs, 1):
            step = f"第{to_kanji(at)}項" * (len(article.paragraphs) > 1)
            places[paragraph] = (
                f"main.a{number}{f'_{branch}' * (branch > 1)}.p{at}",
                titles[article] + step,
            )
    lines, found, chapter = ["凧揚げ条例"], {}, None
    for article in articles:
        if article.chapter != chapter:
            chapter = article.chapter
            lines.append(f"第{to_kanji(chapter + 1)}章　{['製造', '販売', '競技'][chapter]}")
        lines += [f"{titles[article]}　削除"] * (not article.paragraphs)
        for at, paragraph in enumerate(article.paragraphs, 1):
            words, cited = (
                paragraph.words,
                f"{places[paragraph.cites][1]}の" if paragraph.cites else "",
            )
            text = words["template"].format(cited=cited, **words) if words else BOILERPLATE
            lines.append(f"{titles[article] if at == 1 else at}　{text}")
            found[paragraph.key] = places[paragraph][0], text
    return "\n".join(lines), found


KINDS = ["insert paragraph", "insert article", "reword", "reword", "move article", "move paragraph", "delete paragraph", "delete article"]  # fmt: skip


def expected_and_found(compared, seed):
    drafter = Drafter(seed, size=30 if seed % 4 == 0 else 14)
    old_text, old = printed(deepcopy(drafter.articles))
    for kind in drafter.random.choices(KINDS, k=5):
        drafter.edit(kind)
    new_text, new = printed(drafter.articles)
    expected = {("removed", old[key][0], None, ()) for key in old.keys() - new}
    expected |= {("added", None, new[key][0], ()) for key in new.keys() - old}
    for key in old.keys() & new:
        (old_id, was), (new_id, now) = old[key], new[key]
        if was != now:
            expected.add(("reworded", old_id, new_id, drafter.aspects.get(key, ("citation_only",))))
        elif old_id != new_id:
            expected.add(("moved", old_id, new_id, ()))
    rows = compared(old_text, new_text)
    return expected, {(r.change, r.old_paragraph_id, r.new_paragraph_id, r.aspects) for r in rows}


@pytest.mark.parametrize("seed", range(30))
def test_the_edits_come_back(compared, seed):
    expected, found = expected_and_found(compared, seed)

    assert expected
    assert found == expected
