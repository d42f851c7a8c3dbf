"""Build the site of an output folder, and time its first page and some searches in Chromium.

python benchmarks/report.py out site
python benchmarks/report.py out site --built --links 労働基準法
"""

import argparse
import shutil
import statistics
import sys
from pathlib import Path
from typing import Any

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# A rare word, common ones, two at once, a phrase, one character, and words that no law has
SEARCHES = ["産業医", "個人情報", "届出", "廃棄物 委託", "遅滞なく、その旨を", "鯨", "事業者の大臣"]
TRIES = 3

# From the start of a navigation to the first frame after `load`, in seconds
_OPENED = """() => new Promise((done) =>
  requestAnimationFrame(() => setTimeout(() => done(performance.now() / 1000))))"""
# The seconds until the first result and until all of the first ten, without the pause after typing
_SEARCHED = """async (words) => {
  byId("search").value = words;
  const start = performance.now();
  let first = null;
  const watcher = new MutationObserver(() => (first ??= performance.now()));
  watcher.observe(byId("results"), { childList: true });
  await searchText();
  const end = performance.now();
  return [((first ?? end) - start) / 1000, (end - start) / 1000, byId("progress").textContent];
}"""
# Follows every contents link, in an order that jumps about, and some of those in the text.
# Gives their number, and those whose target does not then begin in view, below the toolbar.
STRAY_LINKS = """async (others) => {
  const frame = () => new Promise(requestAnimationFrame);
  const inText = [...document.querySelectorAll('main a[href^="#"]')];
  const step = Math.ceil(inText.length / others);
  const sample = inText.filter((_, at) => at % step === 0);
  const links = [...document.querySelectorAll("nav a"), ...sample];
  const order = [...links.keys()].sort((a, b) => ((a * 0.618) % 1) - ((b * 0.618) % 1));
  const stray = [];
  for (const link of order.map((at) => links[at])) {
    link.click();
    await frame();
    await frame();
    const { top } = byId(decodeURIComponent(link.hash.slice(1))).getBoundingClientRect();
    const toolbar = document.querySelector(".toolbar").getBoundingClientRect().bottom;
    if (top < toolbar || top > innerHeight * 0.6) stray.push(link.hash);
  }
  return [links.length, stray];
}"""


def main() -> None:
    from measuring import LAWLOGIC, measure
    from playwright.sync_api import sync_playwright

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("output", type=Path, help="the output folder of `lawlogic parse`")
    parser.add_argument("site", type=Path, help="a folder for the site")
    parser.add_argument("--built", action="store_true", help="the site is there already")
    parser.add_argument(
        "--links", action="append", default=[], metavar="TITLE", help="also follow this law's links"
    )
    args = parser.parse_args()
    if not args.built:
        print("report:", measure(LAWLOGIC, "report", args.output, "--output", args.site))
    _print_sizes(args.site)
    program = shutil.which("chromium") or sys.exit("Timing the pages needs chromium on the PATH.")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program, args=OFFLINE).new_page()
        page.set_default_timeout(300_000)
        first_page = (args.site / "index.html").resolve().as_uri()
        print(f"first page: {statistics.median(_opened(page, first_page) for _ in range(5)):.2f} s")
        for words in SEARCHES:
            tries = []
            for _ in range(TRIES):  # A new page has loaded nothing of the index.
                _opened(page, first_page)
                tries.append(page.evaluate(_SEARCHED, words))
            first, ten, found = sorted(tries, key=lambda each: each[1])[TRIES // 2]
            print(f"{words}: first result {first:.2f} s, all shown {ten:.2f} s ({found})")
        for title in args.links:
            page.goto(f"{first_page}?q={title}")
            seconds = _opened(page, page.locator("#documents a").first.evaluate("a => a.href"))
            count, stray = page.evaluate(STRAY_LINKS, 100)
            print(f"{title}: opens in {seconds:.2f} s; {len(stray)} of {count} links stray", *stray)


def _opened(page: Any, address: str) -> float:
    page.goto("about:blank")
    page.goto(address)
    return float(page.evaluate(_OPENED))


def _print_sizes(site: Path) -> None:
    for part in [*sorted(site.iterdir()), site]:
        sizes = [each.stat().st_size for each in [part, *part.rglob("*")] if each.is_file()]
        name = "in all" if part == site else part.name
        print(f"{name:>12} {sum(sizes) / 1e6:9.1f} MB {len(sizes):7,} files")


if __name__ == "__main__":
    main()
