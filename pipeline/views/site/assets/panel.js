// A law's page: picking a rule or a structure lights up its parts and describes it in the panel.
"use strict";

const panel = byId("panel");
// {section, structure, opener}. The structure is null while a whole rule is picked.
let picked = null;

const structuresOf = (part) => part.dataset.in.split(" ").filter(Boolean).map(Number);

function unfoldAround(node) {
  for (let paren = node.closest(".paren"); paren; paren = paren.parentElement.closest(".paren")) {
    paren.classList.add("open");
  }
}

function light(section, structures) {
  const paragraph = section.querySelector(".paragraph");
  const parts = [...paragraph.querySelectorAll(".part")].filter((part) =>
    structuresOf(part).some((index) => structures.includes(index)),
  );
  paragraph.classList.add("picked");
  for (const part of parts) {
    part.classList.add("lit");
    unfoldAround(part);
  }
  return parts;
}

// A line is [label, text, cited provisions, remarks, the text in Japanese if it is a sanction].
function lineNodes([label, words, cited = [], remarks = [], sanction]) {
  const remark = (english) => {
    const [, modality] = english.match(/^the (.+) rule of this paragraph$/) ?? [];
    const own = modality ? say("the {0} rule of this paragraph", say(modality)) : say(english);
    return element("small", {}, own);
  };
  const link = ([citation, id]) =>
    element("a", { href: `#${encodeURIComponent(id)}` }, citation || "→");
  const said = (inJapanese && sanction) || words;
  return [
    element("dt", { "data-label": label }, say(label)),
    element("dd", { lang: "ja" }, said && `${said} `, ...remarks.map(remark), ...cited.map(link)),
  ];
}

function describe(name, confidence, lines) {
  const sureness = say("confidence {0}%", Math.floor(Math.round(confidence * 10000) / 100));
  const note =
    confidence < data.unsureBelow
      ? element("small", { class: "unsure" }, `${say("unsure")}: ${sureness}`)
      : element("small", {}, sureness);
  return [element("h2", {}, say(name), note), element("dl", {}, ...lines.flatMap(lineNodes))];
}

const describeRule = (rule) =>
  describe(rule.modality, rule.confidence, rule.lines.map((index) => data.lines[index]));

function unpick() {
  for (const node of picked?.section.querySelectorAll(".picked, .lit, [aria-current]") ?? []) {
    node.classList.remove("picked", "lit");
    node.removeAttribute("aria-current");
  }
  picked = null;
}

function show(section, structure, opener, content) {
  const count = logicOf(section).structures.length;
  picked = { section, structure, opener };
  byId("picked-citation").textContent = section.dataset.citation;
  byId("steps").hidden = Boolean(opener?.dataset.note);
  byId("position").textContent =
    structure === null
      ? say("{0} structure(s)", count)
      : say("structure {0} of {1}", structure + 1, count);
  byId("picked").replaceChildren(...content);
  panel.hidden = false;
  byId("picked").scrollTop = 0;
}

function focusPanel(opener) {
  panel.focus({ preventScroll: true });
  opener.scrollIntoView({ block: "nearest" });
}

function pickRule(section, chip) {
  unpick();
  const rule = logicOf(section).rules[chip.dataset.rule];
  light(section, rule.structures);
  chip.setAttribute("aria-current", "true");
  const exemptions = element("a", { href: "#law-wide" }, say("Exemptions from the whole law"));
  const pointer = byId("law-wide") ? [element("p", { class: "note" }, exemptions)] : [];
  show(section, null, chip, [...describeRule(rule), ...pointer]);
}

// A structure that is all of a rule is shown as that rule. One of several is shown before it.
function pickStructure(section, index, opener) {
  unpick();
  const { structures, rules } = logicOf(section);
  const [kind, confidence] = structures[index];
  const rule = rules.find((each) => each.structures.includes(index));
  const lines = light(section, [index]).map((part) => [part.dataset.type, part.textContent]);
  const name = kind === "rule" && rule ? "one case of the rule below" : kind;
  show(section, index, opener, [
    ...(rule?.structures.length === 1 ? [] : describe(name, confidence, lines)),
    ...(rule ? describeRule(rule) : []),
  ]);
}

function step(by) {
  if (byId("steps").hidden) return;
  const { section, structure, opener } = picked;
  const count = logicOf(section).structures.length;
  const from = structure ?? (by > 0 ? -1 : 0);
  pickStructure(section, (from + by + count) % count, opener);
  [...section.querySelectorAll(".lit")].at(-1).scrollIntoView({ block: "nearest" });
}

function closePanel() {
  if (panel.contains(document.activeElement)) picked.opener?.focus({ preventScroll: true });
  unpick();
  panel.hidden = true;
}

text.addEventListener("click", ({ target }) => {
  const section = target.closest("section");
  const button = target.closest("[data-rule], .structures");
  const part = target.closest(".part");
  if (button) {
    if (button.dataset.rule) pickRule(section, button);
    else pickStructure(section, 0, button);
    focusPanel(button);
  } else if (target.matches(".folded .paren:not(.open)")) {
    unfoldAround(target);
  } else if (part && !target.closest("a") && getSelection().isCollapsed) {
    // Another click on a part that several structures share moves on to the next of them.
    const structures = structuresOf(part);
    const at = picked?.section === section ? structures.indexOf(picked.structure) : -1;
    pickStructure(section, structures[(at + 1) % structures.length], null);
    part.scrollIntoView({ block: "nearest" });
  }
});
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("close").addEventListener("click", closePanel);
addEventListener("keydown", (event) => {
  if (!picked || !isShortcut(event)) return;
  if (event.key === "Escape") closePanel();
  if (event.key === "ArrowLeft") step(-1);
  if (event.key === "ArrowRight") step(1);
});
