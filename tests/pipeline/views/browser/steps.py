"""What the browser's tests do again and again."""


def expect(found):
    from playwright import sync_api  # Without it, the fixture `tab` has skipped the test.

    return sync_api.expect(found)


def follow(page, name, within=None, exact=False):
    with page.expect_event("load"):
        (within or page).get_by_role("link", name=name, exact=exact).first.click()
    return page


def provision(page, provision_id):
    return page.locator(f'[id="{provision_id}"]')


def go_to(page, typed):
    page.locator("#go").fill(typed)
    page.keyboard.press("Enter")


def search(page, typed):
    """The results' citations, once they have all come."""
    page.locator("#search").fill(typed)
    page.wait_for_selector('#results[aria-busy="false"]', state="attached")
    return page.locator("#results p > a").all_inner_texts()
