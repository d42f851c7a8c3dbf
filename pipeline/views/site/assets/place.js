// A law's page: going to a provision, saying which is on the screen, and coming back to it.
//
// The height of an article is only guessed until it has been near the screen. So no position in
// pixels can be trusted, the browser's own included: a place is a provision and its offset.
"use strict";

const lazyBlocks = sections.filter((section) => section.classList.contains("lazy"));
const contentsLinks = new Map(
  [...byId("contents").querySelectorAll("a")].map((link) => [nameIn(link.hash), link]),
);
const SCREENS_LAID_OUT = 3;
let revealed = null;

// Lay out what is around the target first, so that nothing moves once it is there.
function bring(target, top) {
  const follows = (block) => target.compareDocumentPosition(block) & Node.DOCUMENT_POSITION_FOLLOWING;
  const found = lazyBlocks.findIndex(follows);
  const after = found < 0 ? lazyBlocks.length : found;
  // What was laid out before keeps its height, and need not slow down every frame from now on.
  for (const block of text.querySelectorAll(".laid")) block.classList.remove("laid");
  const own = target.closest(".lazy");
  own?.classList.add("laid");
  for (const step of [-1, 1]) {
    let room = SCREENS_LAID_OUT * innerHeight;
    for (let at = step > 0 ? after : after - 1; lazyBlocks[at] && room > 0; at += step) {
      if (lazyBlocks[at] === own || lazyBlocks[at].hidden) continue;
      lazyBlocks[at].classList.add("laid");
      room -= lazyBlocks[at].offsetHeight;
    }
  }
  scrollBy(0, target.getBoundingClientRect().top - top);
}

function placeInView() {
  const { left, width } = text.getBoundingClientRect();
  const below = document.elementsFromPoint(left + width / 2, toolbarHeight() + 32);
  const place = below.find((each) => text.contains(each))?.closest("#text [data-citation]");
  return place ? { id: place.id, top: place.getBoundingClientRect().top } : null;
}

function sayWhere(place) {
  const block = place && (byId(place.id).closest(".lazy") ?? byId(place.id));
  const caption = block?.querySelector(":scope > :is(h2, h3, h4, h5, h6) span");
  byId("where").textContent = block ? block.dataset.citation + (caption?.textContent ?? "") : "";
  for (const link of byId("contents").querySelectorAll("[aria-current]")) link.ariaCurrent = null;
  for (let around = block; around && around !== text; around = around.parentElement) {
    contentsLinks.get(around.id)?.setAttribute("aria-current", "location");
  }
}

function remember() {
  const place = placeInView();
  sayWhere(place);
  keep({ place, revealed: revealed?.id, ...valuesOf([...SWITCHES, ...FILTERS]) });
}

// The words of the search that led here. Returns where the first of them is.
function highlight(provision) {
  const words = wordsOf(new URLSearchParams(location.search).get("q") ?? "");
  if (!words.length) return null;
  const within = provision.closest(".paragraph") ?? provision;
  const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  const letters = [];
  let all = "";
  for (let node; (node = walker.nextNode()); ) {
    if (node.parentElement.closest(".chips")) continue;
    letters.push([node, all.length]);
    all += node.data;
  }
  let at = 0;
  const point = (offset) => {
    while (letters[at][1] + letters[at][0].length < offset) at += 1;
    return [letters[at][0], offset - letters[at][1]];
  };
  const ranges = placesOf(words, all).map(([start, end]) => {
    const range = new Range();
    range.setStart(...point(start));
    range.setEnd(...point(end));
    return range;
  });
  CSS.highlights?.set("found", ranges.reduce((marks, each) => marks.add(each), new Highlight()));
  return ranges.find((range) => provision.contains(range.endContainer));
}

function arrive() {
  const name = nameIn(location.hash);
  const target = provisionNamed(name);
  if (name && !target) notify(say("This law has no {0}.", name));
  if (target?.matches("#text *")) {
    if (target.closest("[hidden]") || target.querySelector("section[hidden]")) {
      applyFilter((revealed = target));
    }
    bring(target, toolbarHeight() + 12);
    const word = highlight(target)?.getBoundingClientRect();
    if (word?.bottom > innerHeight) scrollBy(0, word.top - innerHeight / 3);
    target.classList.add("arrived");
  } else target?.scrollIntoView();
  remember();
}

function goTo(hash) {
  remember();
  if (hash !== location.hash) history.pushState(null, "", hash);
  arrive();
}

function comeBack(state) {
  putBack([...SWITCHES, ...FILTERS]);
  applySwitches();
  applyFilter((revealed = state?.revealed ? byId(state.revealed) : null));
  if (!state) return arrive();
  const place = state.place && byId(state.place.id);
  if (place) bring(place, state.place.top);
  else scrollTo(0, 0);
  sayWhere(placeInView());
}

history.scrollRestoration = "manual";
const firstState = history.state;
putBack([...SWITCHES, ...FILTERS]);
applyFilter();
// The browser goes to the address's fragment by itself until the page has loaded.
addEventListener("pageshow", (event) => event.persisted || comeBack(firstState));
addEventListener("popstate", (event) => comeBack(event.state));
addEventListener("beforeunload", remember);
let resting;
addEventListener("scroll", () => {
  sayWhere(placeInView());
  clearTimeout(resting);
  resting = setTimeout(remember, 300);
});
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.pathname !== location.pathname || !link.hash || link.matches(".skip")) return remember();
  event.preventDefault();
  goTo(link.hash);
});
text.addEventListener("animationend", (event) => event.target.classList.remove("arrived"));

for (const id of SWITCHES) {
  byId(id).addEventListener("change", () => {
    const place = placeInView();
    applySwitches();
    if (place) bring(byId(place.id), place.top);
    remember();
  });
}
for (const id of FILTERS) {
  byId(id).addEventListener("input", () => {
    applyFilter((revealed = null));
    scrollTo(0, 0);
    remember();
  });
}

onEnter(byId("go"), () => {
  const typed = byId("go").value.trim();
  const provision = provisionNamed(typed);
  if (provision?.matches("#text section, #text p")) goTo(`#${encodeURIComponent(provision.id)}`);
  else if (isCitation(typed)) notify(say("This law has no {0}.", typed));
  else if (typed) location.assign(`../index.html?${new URLSearchParams({ q: typed })}`);
});

text.addEventListener("click", async ({ target }) => {
  if (!target.matches(".copy")) return;
  const hash = `#${encodeURIComponent(target.closest("section").id)}`;
  history.replaceState(history.state, "", location.pathname + hash);
  try {
    await navigator.clipboard.writeText(location.href);
    notify(say("The link is copied."));
  } catch {
    notify(say("The link is in the address bar.")); // A page served over http has no clipboard.
  }
});
