// The first page: one box finds documents by their names, and paragraphs by their words.
"use strict";

const LISTED = 30;
const LISTED_ABOVE_RESULTS = 6;
const RESULTS_AT_A_TIME = 10;
const LOADED_AHEAD = 3;
const HITS_SHOWN = 3;
const AROUND_A_HIT = 60;
const TYPING_PAUSE = 200;
const NAME_AND_CITATION = /^(.+?)\s*((?:附則|別表|第[\d一二三四五六七八九十百千]+[編章条]|\d+条).*)$/;

const noun = byId("found").dataset.noun;
const items = new Map([...byId("documents").children].map((item) => [item.id, item]));
const nameOf = (item) => item.firstElementChild.textContent;
const isOther = (item) => Number(item.classList.contains("other"));
let names = null;
// The search whose results are on the page. An earlier one that is still loading stops.
let current = null;

function named(typed) {
  const words = wordsOf(typed);
  if (!words.length) return [...items.values()];
  names ??= [...items.values()].map((item) => [item, searchable(item.textContent)]);
  // Shortest first, so that a code comes before the many laws that name it in their titles.
  return names
    .filter(([, all]) => words.every((word) => all.includes(word)))
    .map(([item]) => item)
    .sort((a, b) => nameOf(a).length - nameOf(b).length || isOther(a) - isOther(b));
}

// After a law's name may come a citation, at which its link then opens it.
function listDocuments() {
  const typed = searchable(byId("search").value).trim();
  let found = named(typed);
  const [, name, citation] = (!found.length && typed.match(NAME_AND_CITATION)) || [];
  if (name) found = named(name);
  const most = history.state?.all ? Infinity : typed ? LISTED_ABOVE_RESULTS : LISTED;
  const shown = document.createDocumentFragment();
  for (const item of found.slice(0, most)) {
    item.hidden = false;
    item.firstElementChild.href = `pages/${item.id}.html${citation ? `#${citation}` : ""}`;
    shown.append(item);
  }
  byId("documents").replaceChildren(shown);
  byId("all-documents").hidden = found.length <= most;
  byId("found").textContent = say(`{0} ${noun}(s)`, found.length) + (name ? ` → ${citation}` : "");
}

function snippet(text, words) {
  const first = Math.max(text.indexOf(words[0]), 0) || searchable(text).indexOf(words[0]);
  const start = Math.max(first - AROUND_A_HIT, 0);
  const part = text.slice(start, first + words[0].length + 2 * AROUND_A_HIT);
  const pieces = [start ? "…" : ""];
  let done = 0;
  for (const [from, to] of placesOf(words, part)) {
    pieces.push(part.slice(done, from), element("mark", {}, part.slice(from, to)));
    done = to;
  }
  return [...pieces, part.slice(done), start + part.length < text.length ? "…" : ""];
}

function result(stem, hits, words) {
  const page = `pages/${stem}.html?q=${encodeURIComponent(words.join(" "))}`;
  const line = ([id, citation, text]) =>
    element(
      "p",
      {},
      element("a", { href: `${page}#${encodeURIComponent(id)}` }, citation || "→"),
      ...snippet(text, words),
    );
  const heading = element("h3", {}, ...items.get(stem).cloneNode(true).childNodes);
  const block = element("div", {}, heading, ...hits.slice(0, HITS_SHOWN).map(line));
  const rest = element("button", {}, say("All {0} paragraph(s)", hits.length));
  const open = () => {
    rest.remove();
    for (const hit of hits.slice(HITS_SHOWN)) block.append(line(hit));
    keep({ [stem]: "open" });
  };
  rest.addEventListener("click", open);
  if (hits.length > HITS_SHOWN) block.append(rest);
  if (history.state?.[stem]) open();
  return block;
}

// First the versions in force, and among them those named by a word, then those that use it most.
function ranked(candidates, words) {
  const key = ({ stem, size, paragraphs }) => {
    const item = items.get(stem);
    const isNamed = words.some((word) => searchable(nameOf(item)).includes(word));
    return [isOther(item), -isNamed, -paragraphs.length / Math.sqrt(size + 100)];
  };
  return candidates
    .map((each) => [key(each), each])
    .sort(([a], [b]) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2])
    .map(([, each]) => each);
}

async function showResults(search, count) {
  const { words } = search;
  byId("more-results").hidden = true;
  byId("results").ariaBusy = "true";
  byId("progress").textContent = say("searching…");
  let outcome;
  try {
    search.waiting ??= ranked(await candidatesFor(words), words);
    while (search === current && search.waiting.length && search.shown < count) {
      const candidate = search.waiting.shift();
      const looking = hitsIn(candidate, words);
      // A file that fails to load is reported when its turn comes.
      Promise.allSettled(search.waiting.slice(0, LOADED_AHEAD).map(textOf));
      const hits = await looking;
      if (search !== current || !hits.length) continue;
      byId("results").append(result(candidate.stem, hits, words));
      search.shown += 1;
    }
    const left = search.waiting.length;
    outcome = left
      ? say(`{0} of at most {1} ${noun}(s)`, search.shown, search.shown + left)
      : say(`{0} ${noun}(s)`, search.shown);
  } catch (error) {
    outcome = error.message;
  }
  if (search !== current) return;
  byId("progress").textContent = outcome;
  byId("more-results").hidden = !search.waiting?.length;
  byId("results").ariaBusy = "false";
  keep({ shown: search.shown });
}

async function searchText(count = RESULTS_AT_A_TIME) {
  const words = wordsOf(byId("search").value);
  current = { words, waiting: null, shown: 0 };
  byId("results").replaceChildren();
  byId("in-text").hidden = !words.length;
  if (words.length) await showResults(current, count);
}

let pause;
byId("search").addEventListener("input", () => {
  current = null;
  byId("results").ariaBusy = "true";
  const query = byId("search").value && `?${new URLSearchParams({ q: byId("search").value })}`;
  history.replaceState(null, "", query || location.pathname);
  listDocuments();
  clearTimeout(pause);
  pause = setTimeout(searchText, TYPING_PAUSE);
});
// Enter opens a document only if the words can mean nothing else: it may also end a search.
onEnter(byId("search"), () => {
  const links = byId("documents").querySelectorAll("a");
  const typed = searchable(byId("search").value).trim();
  const isWhole = links.length && searchable(links[0].textContent) === typed;
  const isName = links.length === 1 && !searchable(links[0].textContent).includes(typed);
  if (typed && (isWhole || isName || links[0]?.hash)) links[0].click();
});
byId("all-documents").addEventListener("click", () => {
  keep({ all: true });
  listDocuments();
});
byId("more-results").addEventListener("click", () => {
  if (current) showResults(current, current.shown + RESULTS_AT_A_TIME);
});
// Results come after the browser has tried to put the page back where it was.
addEventListener("click", ({ target }) => target.closest("a") && keep({ scrolled: scrollY }));

byId("search").value = new URLSearchParams(location.search).get("q") ?? "";
listDocuments();
searchText(Math.max(history.state?.shown ?? 0, RESULTS_AT_A_TIME)).then(() => {
  if (history.state?.scrolled) scrollTo(0, history.state.scrolled);
});
