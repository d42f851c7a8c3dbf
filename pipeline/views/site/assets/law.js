// A law's page: the buttons under each provision, the switches and the filters.
"use strict";

const data = JSON.parse(byId("data").textContent);
const text = byId("text");
const sections = [...text.querySelectorAll("section")];
const logicOf = (section) => data.paragraphs[section.id] ?? { structures: [], rules: [] };
const SWITCHES = ["marks", "fold"];
const FILTERS = ["modality", "actor"];

function notify(message) {
  byId("notice").textContent = message;
  byId("notice").hidden = false;
  clearTimeout(notify.timer);
  notify.timer = setTimeout(() => (byId("notice").hidden = true), 5000);
}

// The buttons

function ruleChip(rule, index) {
  const labels = rule.lines.map((at) => data.lines[at][0]);
  const unsure = rule.confidence < data.unsureBelow;
  return element(
    "button",
    { "data-rule": index, class: unsure ? "unsure" : "" },
    rule.item && element("span", {}, `${rule.item} `),
    say(rule.modality),
    rule.actor && element("span", {}, ` ${rule.actor}`),
    labels.includes("except") && element("i", {}, say("exceptions")),
    labels.includes("penalty") && element("i", { class: "penalty" }, say("penalty")),
    unsure && element("i", {}, say("unsure")),
  );
}

function noteChip([kind, groups]) {
  const count = groups.reduce((sum, [, , entries]) => sum + entries.length, 0);
  const counted = `${say(kind)} ${count || `(${say("nothing found")})`}`;
  const label = kind === "since the version before" ? say(groups[0][1]) : counted;
  return element("button", { "data-note": kind }, label);
}

const ruleChips = [];
for (const section of sections) {
  const paragraph = section.querySelector(":scope > .paragraph");
  const { structures, rules } = logicOf(section);
  const notes = Object.entries(data.notes[section.id] ?? {});
  if (!paragraph && !notes.length) continue;
  const chips = element("div", { class: "chips", lang: document.documentElement.lang });
  rules.forEach((rule, index) => {
    ruleChips.push([chips.appendChild(ruleChip(rule, index)), rule, section]);
  });
  // A table is long, so its notes stand above it, like an article's.
  const isAbove = !paragraph || paragraph.matches(".untagged");
  const above = isAbove && notes.length ? chips.cloneNode() : chips;
  above.append(...notes.map(noteChip));
  if (above !== chips) section.insertBefore(above, section.querySelector("section, .paragraph"));
  if (structures.length > rules.length) {
    const label = say("{0} structure(s)", structures.length);
    chips.append(element("button", { class: "structures" }, label));
  }
  if (paragraph) {
    chips.append(element("button", { class: "copy" }, say("copy link")));
    paragraph.append(chips);
  }
}

// The switches and the filters

function applySwitches() {
  text.classList.toggle("marked", byId("marks").checked);
  text.classList.toggle("folded", byId("fold").checked);
  for (const paren of text.querySelectorAll(".open")) paren.classList.remove("open");
}

// An actor is matched by its whole name, or by that of a kind that it belongs to.
function matches(rule, modality, actor) {
  return Object.entries(rule.filters).some(
    ([own, actors]) =>
      (!modality || own === modality) &&
      (!actor || actors.some((each) => searchable(each) === actor)),
  );
}

// What a link has led to is shown whatever the filters say, so that they need not be lost.
function applyFilter(revealed = null) {
  const modality = byId("modality").value;
  const actor = searchable(byId("actor").value).trim();
  const filtering = Boolean(modality || actor);
  const kept = new Set();
  const keepWhole = (section) => {
    for (const inner of section.querySelectorAll("section")) kept.add(inner);
    for (let around = section; around !== text; around = around.parentElement) kept.add(around);
  };
  const opened = revealed?.closest("section");
  let count = 0;
  for (const [chip, rule, section] of ruleChips) {
    const isKept = matches(rule, modality, actor);
    chip.hidden = !isKept && !opened?.contains(section);
    count += isKept;
    if (isKept && filtering) keepWhole(section);
  }
  if (opened && filtering) keepWhole(opened);
  for (const section of sections) section.hidden = filtering && !kept.has(section);
  byId("nothing").hidden = !filtering || count > 0;
  byId("count").textContent = filtering
    ? say("{0} of {1} rule(s)", count, ruleChips.length)
    : say("{0} rule(s)", count);
}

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
  if (!isShortcut(event) || !event.key) return;
  const key = event.key.toLowerCase();
  if (key === "p") byId("fold").click();
  if (key === "/" || key === "g") {
    event.preventDefault();
    byId(key === "g" ? "go" : "actor").focus();
  }
});
