// A law's page: the toolbar, following links, and the tips on terms and references.
"use strict";

const data = JSON.parse(byId("data").textContent);
const text = byId("text");
const logicOf = (paragraph) => data.paragraphs[paragraph.parentElement.id];

// The toolbar

function applySwitches() {
  text.classList.toggle("marked", byId("marks").checked);
  text.classList.toggle("folded", byId("fold").checked);
  for (const paren of text.querySelectorAll(".open")) paren.classList.remove("open");
}

function applyFilter() {
  const modality = byId("modality").value;
  const actor = searchable(byId("actor").value);
  const filtering = Boolean(modality || actor);
  const kept = new Set();
  const chips = text.querySelectorAll("[data-rule]");
  let count = 0;
  for (const chip of chips) {
    const rule = logicOf(chip.closest(".paragraph")).rules[chip.dataset.rule];
    chip.hidden =
      (modality && rule.modality !== modality) || !searchable(rule.actor ?? "").includes(actor);
    if (chip.hidden) continue;
    count += 1;
    for (let around = chip; around !== text; around = around.parentElement) kept.add(around);
  }
  for (const section of text.querySelectorAll("section")) {
    section.hidden = filtering && !kept.has(section);
  }
  byId("nothing").hidden = !filtering || count > 0;
  const total = counted(chips.length, "rule");
  byId("count").textContent = filtering ? `${count.toLocaleString("en")} of ${total}` : total;
}

for (const id of ["marks", "fold"]) byId(id).addEventListener("change", applySwitches);
for (const id of ["modality", "actor"]) {
  byId(id).addEventListener("input", () => {
    applyFilter();
    scrollTo(0, 0);
  });
}
// After Back, the browser has put the controls as they were.
addEventListener("pageshow", (event) => {
  if (event.persisted) return;
  applySwitches();
  if (byId("modality").value || byId("actor").value) applyFilter();
});
byId("contents").open = byId("legend").open = matchMedia("(min-width: 1100px)").matches;
const SHORT_CONTENTS = 40;
if (byId("contents").querySelectorAll("a").length <= SHORT_CONTENTS) {
  for (const chapter of byId("contents").querySelectorAll("details")) chapter.open = true;
}
byId("contents").addEventListener("click", ({ target }) => {
  if (target.closest("summary a")) target.closest("details").open = true;
});

const isShortcut = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, [type=search]"));

addEventListener("keydown", (event) => {
  if (!isShortcut(event)) return;
  if (event.key.toLowerCase() === "p") byId("fold").click();
  if (event.key === "/") {
    event.preventDefault();
    byId("actor").focus();
  }
});

// Links. After the # comes a provision's id or, from another law's page, its citation.

function provisionAt(hash) {
  const name = decodeURIComponent(hash.slice(1));
  if (!name) return null;
  const cited = (citation) => text.querySelector(`[data-citation="${CSS.escape(citation)}"]`);
  return byId(name) ?? cited(name) ?? cited(name.replace("第一項", ""));
}

function arriveAt(hash) {
  const provision = provisionAt(hash);
  if (!provision?.matches("#text *")) return;
  if (provision.closest("[hidden]")) {
    byId("modality").value = byId("actor").value = "";
    applyFilter();
  }
  provision.scrollIntoView();
  provision.classList.add("arrived");
}

// An article's height is only guessed until it has been seen, so the scroll position that the
// browser keeps for Back goes stale. The provision that was in view does not.
function rememberPlace() {
  const { left, width } = text.getBoundingClientRect();
  const below = document.elementsFromPoint(left + width / 2, innerHeight / 3);
  const place = below.find((each) => each.matches("#text [id]"));
  history.replaceState(place && { id: place.id, top: place.getBoundingClientRect().top }, "");
}

function returnToPlace() {
  const place = history.state && byId(history.state.id);
  if (!place) return;
  place.scrollIntoView();
  scrollBy(0, place.getBoundingClientRect().top - history.state.top);
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
  rememberPlace();
  if (link.matches("[href^='#']")) setTimeout(arriveAt, 0, link.hash);
});
addEventListener("popstate", () => setTimeout(returnToPlace));
text.addEventListener("animationend", (event) => event.target.classList.remove("arrived"));
const arrival = performance.getEntriesByType("navigation")[0]?.type;
if (arrival === "navigate") arriveAt(location.hash);
if (arrival === "back_forward") addEventListener("load", () => setTimeout(returnToPlace));

// Tips

const LONGEST_TIP = 320;
const tip = byId("tip");
let tipOwner = null;

// A tip is a list of [heading, body].
function tipFor(link) {
  if (link.dataset.definitions) {
    return link.dataset.definitions.split(" ").map((index) => {
      const [citation, term, meaning] = data.definitions[index];
      return [`${term}　${citation}`, meaning];
    });
  }
  const provision = provisionAt(link.hash);
  if (!provision) return null;
  const rows = provision.matches("p") ? [provision] : [...provision.querySelectorAll("p")];
  const more = link.dataset.more ? ` and ${link.dataset.more} more` : "";
  const opening = rows.slice(0, 8).map((row) => row.textContent);
  return [[provision.dataset.citation + more, opening.join("\n")]];
}

function showTip(event) {
  const link = event.target.closest("#text :is(.term, .reference)");
  const content = link && tipFor(link);
  hideTip();
  if (!content) return;
  const cut = (body) => (body.length > LONGEST_TIP ? `${body.slice(0, LONGEST_TIP)}…` : body);
  tip.replaceChildren(...content.flatMap(([name, body]) => [element("span", {}, name), cut(body)]));
  tip.hidden = false;
  tipOwner = link;
  link.setAttribute("aria-describedby", "tip");
  const box = link.getBoundingClientRect();
  const fitsBelow = box.bottom + tip.offsetHeight + 16 < innerHeight;
  const rightmost = document.documentElement.clientWidth - tip.offsetWidth - 16;
  tip.style.left = `${scrollX + Math.max(0, Math.min(box.left, rightmost))}px`;
  tip.style.top = `${scrollY + (fitsBelow ? box.bottom + 8 : box.top - tip.offsetHeight - 8)}px`;
}

function hideTip() {
  tip.hidden = true;
  tip.style.left = 0;
  tipOwner?.removeAttribute("aria-describedby");
}

addEventListener("mouseover", (event) => tip.contains(event.target) || showTip(event));
addEventListener("focusin", showTip);
addEventListener("hashchange", hideTip);
addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
// A finger cannot hover, so a tap on a term shows its meaning and goes nowhere.
text.addEventListener("click", (event) => {
  if (event.pointerType === "touch" && event.target.closest(".term")) {
    event.preventDefault();
    showTip(event);
  }
});
