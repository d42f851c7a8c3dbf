"""A packed outline gives the answers of the outline itself."""

from itertools import product

import pytest

from lawlogic.statutes.collection.resolving import _cited, positions
from lawlogic.statutes.findings import Reference
from lawlogic.statutes.readers import read_text
from lawlogic.statutes.syntax.addresses import ARTICLE, ITEM, MAIN, THIS_LAW, Address
from lawlogic.statutes.syntax.directory import Directory, pack
from lawlogic.statutes.syntax.outline import Outline

LAW = read_text("""凧法
第一章　総則
（会）
第一条　町に、会を置く。
２　会は、次に掲げる事業を行う。
一　凧の貸出し
イ　大凧
ロ　小凧
二　糸の販売
第二条から第四条まで　削除
第二章　役員
第五条　会に、次の役員を置く。
一　会長
２　会に、次の職員を置く。
一　書記
附　則
第一条　この法律は、公布の日から施行する。
第二条　旧凧法は、廃止する。
附　則　（令和九年三月一日法律第二号）
第一条　この法律は、公布の日から施行する。
別表第一
凧の大きさ
""")
OWN = [each for each in LAW.provisions if not each.amending_law]
OUTLINE, DIRECTORY = Outline(OWN), Directory(pack(Outline(LAW.provisions)))


def test_it_holds_all_but_the_supplements_of_amending_laws():
    assert DIRECTORY.provisions(range(len(DIRECTORY))) == OWN != list(LAW.provisions)
    for at, each in enumerate(OWN):
        assert DIRECTORY.lineage(at) == OUTLINE.lineage(each.provision_id)


@pytest.mark.parametrize("each", [None, "item", "paragraph"])
def test_every_citation_and_range_has_the_same_targets(each):
    short = [((ARTICLE, (article,)), (ITEM, (item,))) for article in (1, 5) for item in (1, 2, 3)]
    steps = [*short, ((ARTICLE, (3,)),), ((ARTICLE, (9,)),)]
    addresses = [Address(THIS_LAW, MAIN, some) for some in steps]
    addresses += map(OUTLINE.address, range(len(OWN)))
    pinpoints = [address.pinpoint for address in addresses if address.steps]
    for first, last in product(pinpoints, [None, *pinpoints]):
        reference = Reference(
            "", 0, 0, 0, "", "external", "", "", None, None, None, first, last, each
        )
        expected = [OWN[at] for at in positions(OUTLINE, reference)]
        assert _cited(DIRECTORY, reference) == expected, reference
