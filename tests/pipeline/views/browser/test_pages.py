"""Reading a law's page, and a judgment's."""

from dataclasses import replace

import pyarrow as pa
import pytest

from lawlogic.errors import Failure
from lawlogic.statutes.analyse import derive
from schemas.failures import FAILURES
from schemas.judgments import TABLES as JUDGMENT_TABLES
from tests.pipeline.views.browser.steps import expect, follow, provision, search

SCRIPT = """"'></script><script>window.ran = 1</script><img src=x onerror="window.ran = 1">"""


@pytest.fixture
def page(visit, output):
    return follow(visit(output), "みどり町図書館条例")


def test_the_list_of_laws_is_searched(visit, output):
    page = visit(output)
    page.get_by_role("searchbox").fill("図書条例 ５０１ac")
    expect(page.locator("#documents a:visible")).to_have_text(["みどり町図書館条例"])
    page.keyboard.press("Enter")
    expect(page).to_have_title("みどり町図書館条例")


def test_picking_a_part_lights_its_structure_across_items(page):
    lead = ["館長は、", "次の各号のいずれかに該当すると認めるときは、", "入館を拒むことができる。"]
    page.locator(".part", has_text="他人に危害").click()
    expect(page.locator(".lit")).to_have_text([*lead, "他人に危害を及ぼすおそれがあるとき。"])
    page.locator(".part .part", has_text="資料室").click()
    expect(page.locator(".lit")).to_have_text(["施設", "資料室"])
    expect(page.locator("#picked h2")).to_contain_text("inclusion")


def test_rules_and_structures_are_reached_by_keyboard(page):
    chip = provision(page, "main.a2").get_by_role("button").first
    provision(page, "main.a1").get_by_role("button").last.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".lit")).to_have_count(5)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".lit")).to_have_text(["施設", "資料室"])
    page.keyboard.press("Escape")
    expect(page.locator(".lit")).to_have_count(0)
    expect(chip).to_be_focused()


def test_parentheses_fold_and_open_again(page):
    item = provision(page, "main.a2.p1.i2")
    page.keyboard.press("p")
    expect(item).to_contain_text("施設（）の管理上支障があるとき。", use_inner_text=True)
    item.locator(".paren").click()
    expect(item).to_contain_text("（資料室を含む。）", use_inner_text=True)


def test_a_duty_shows_its_exception_and_leads_to_its_penalty(page):
    page.get_by_role("button", name="obligation").click()
    expect(page.locator('[data-label="except"] + dd')).to_contain_text("災害による場合")
    expect(page.locator('[data-label="penalty"] + dd')).to_contain_text("50,000 yen")
    page.locator("#panel").get_by_role("link", name="第四条").click()
    expect(provision(page, "main.a4.p1")).to_be_in_viewport()


def test_a_term_shows_its_meaning_and_only_whole_words_are_terms(page):
    expect(provision(page, "main.a2").locator(".term")).to_have_count(0)  # It has only 資料室.
    provision(page, "main.a3.p1").locator(".term").focus()
    expect(page.get_by_role("tooltip")).to_contain_text("図書及び記録")


def test_references_lead_within_the_law_and_to_another(page):
    provision(page, "main.a4").get_by_role("link", name="第三条第一項").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("十四日以内")
    follow(page, "南町公民館条例")
    expect(page).to_have_title("南町公民館条例")
    expect(page.locator(".arrived")).to_contain_text("町に、公民館を置く。")


def test_filters_keep_the_matching_rules_and_what_a_link_leads_to(page):
    shown = page.locator('[data-level="paragraph"]:visible')
    page.get_by_label("Modality").select_option("permission")
    expect(shown).to_contain_text(["入館を拒む", "受け取る"])
    expect(page.locator("#count")).to_contain_text("2 of")
    page.get_by_label("Actor").fill("利用者")
    expect(shown).to_have_count(0)
    page.get_by_label("Modality").select_option("")
    expect(shown).to_have_count(1)
    shown.locator(".term").click()
    expect(provision(page, "main.a1")).to_be_in_viewport()


def test_type_and_doubt_are_shown_without_colour(page):
    look = "part => [getComputedStyle(part, '::before').content, getComputedStyle(part).borderBottomStyle]"
    sure, unsure = (
        provision(page, each).locator(".part").first for each in ("main.a2", "main.a3_2")
    )
    assert sure.evaluate(look) == ['"T3\u2060"', "solid"]
    assert unsure.evaluate(look) == ['"C?\u2060"', "dashed"]


def test_a_narrow_screen_does_not_scroll_sideways(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.get_by_role("button", name="obligation").click()
    expect(page.locator("#panel")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    follow(page, "All laws")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def assert_nothing_ran(page):
    assert page.evaluate("window.ran") is None
    assert page.locator("img, body script:not(#data)").count() == 0


def test_markup_in_a_title_a_sentence_and_a_file_name_stays_text(
    visit, tmp_path, write_laws, ordinance
):
    def infected(paragraph):
        sentences = [replace(each, text=each.text + SCRIPT) for each in paragraph.sentences]
        parts = [
            replace(part, end=part.end + len(SCRIPT), text=part.text + SCRIPT)
            if part.text.endswith("。")
            else part
            for part in paragraph.parts
        ]
        return replace(paragraph, sentences=tuple(sentences), parts=tuple(parts))

    *paragraphs, last = map(infected, ordinance.paragraphs)
    last = replace(last, parts=(), structures=(), tagged=False, failure=Failure("x", SCRIPT))
    law = derive(replace(ordinance, title=f"条例{SCRIPT}", paragraphs=(*paragraphs, last)))
    output = write_laws(tmp_path / "out", {f"../{SCRIPT}.xml": law})
    (output / "evaluation.md").write_text(f"# Evaluation\n{SCRIPT} ![x](x.png)")
    page = visit(output)
    expect(page.locator("#failures")).to_contain_text(f"{SCRIPT}.xml")
    expect(page.locator("#evaluation")).to_contain_text(SCRIPT)
    assert_nothing_ran(page)

    assert len(search(page, "onerror")) == 3
    assert_nothing_ran(page)

    follow(page, "条例")
    expect(page.locator("h1")).to_have_text(f"条例{SCRIPT}")
    expect(provision(page, "main.a1")).to_contain_text(SCRIPT)
    provision(page, "main.a2").get_by_role("button").first.click()
    expect(page.locator("#panel")).to_contain_text(SCRIPT)
    provision(page, "main.a4").locator(".reference").focus()
    expect(page.get_by_role("tooltip")).to_contain_text(SCRIPT)
    assert_nothing_ran(page)


def test_the_slider_and_the_roles_shape_a_judgments_summary(visit, tmp_path, write_tables):
    fact, framing = f"The tenant kept bees. {SCRIPT}", "A hive is no fixture."
    outcome, history = "I would dismiss the appeal.", "The county court found for her."
    sentences = [
        {"text": "My Lords,", "role": "none", "rank": None},
        {"text": framing, "role": "framing", "rank": 3},
        {"text": fact, "role": "fact", "rank": 2},
        {"text": history, "role": "proceedings", "rank": 4},
        {"text": outcome, "role": "disposal", "rank": 1},
    ]
    for index, row in enumerate(sentences):
        row.update(document_id="a", sentence_index=index, block=index, paragraph=str(index))
        row.update(judge="Lord Elm", kind="text", selected=row["rank"] in (1, 2))
    particulars = {"outcome": "dismissed", "outcome_sentence_index": 4, "dissenting": ["Lady Yew"]}
    particulars["reporting_restriction"] = "The tenant must not be named."
    cited = {"kind": "enactment", "normalised": "Hives Act 2060"}
    rows = {
        "judgments": [{"document_id": "a", "title": "Ash v Oak"} | particulars],
        "judgment_citations": [cited | {"document_id": "a", "sentence_index": 1}],
        "judgment_sentences": sentences,
    }
    schemas = JUDGMENT_TABLES | {"failures": FAILURES}
    tables = {key: pa.RecordBatch.from_pylist(rows.get(key, []), schemas[key]) for key in schemas}
    page = follow(visit(write_tables(tmp_path / "out", {"a": tables})), "Ash v Oak")
    expect(page.locator("#facts dd")).to_have_text(["dismissed", "Lady Yew"])
    expect(page.locator("#restriction")).to_contain_text("must not be named")
    expect(page.locator(".cited div")).to_have_text("Hives Act 2060 ¶1")
    expect(page.locator("main > header")).to_contain_text("A model gave each sentence its role")
    summary = page.locator("#summary q")
    expect(summary).to_have_text([fact, outcome])
    expect(page.locator("#summary a").last).to_have_text("Lord Elm, para. 4")
    page.get_by_role("slider").press("ArrowRight")
    expect(summary).to_have_text([framing, fact, outcome])
    page.get_by_role("combobox").select_option("role")
    expect(summary).to_have_text([fact, framing, outcome])
    assert_nothing_ran(page)
    page.get_by_role("checkbox", name="fact").uncheck()
    expect(summary).to_have_text([history, framing, outcome])
    expect(page.locator(".sentence.selected")).to_have_count(3)
