// A law's page: picking a rule or a structure lights up its parts and describes it in the panel.
"use strict";

const panel = byId("panel");
// {paragraph, structure, opener}. The structure is null while a whole rule is picked.
let picked = null;

const structuresOf = (part) => part.dataset.in.split(" ").filter(Boolean).map(Number);

function unfoldAround(node) {
  for (let paren = node.closest(".paren"); paren; paren = paren.parentElement.closest(".paren")) {
    paren.classList.add("open");
  }
}

function light(paragraph, structures) {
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

function describe(name, confidence, lines) {
  const sureness = `confidence ${Math.floor(Math.round(confidence * 10000) / 100)}%`;
  const note =
    confidence < data.unsureBelow
      ? element("small", { class: "unsure" }, `unsure: ${sureness}`)
      : element("small", {}, sureness);
  const list = element("dl", {});
  for (const [label, words, ...others] of lines) {
    const links = others.map(([citation, id]) =>
      element("a", { href: `#${encodeURIComponent(id)}` }, citation || "→"),
    );
    list.append(
      element("dt", { "data-label": label }, label),
      element("dd", { lang: "ja" }, words, " ", ...links),
    );
  }
  return [element("h2", {}, name.replaceAll("_", " "), note), list];
}

const describeRule = (rule) =>
  describe(rule.modality, rule.confidence, rule.lines.map((index) => data.lines[index]));

function unpick() {
  for (const node of picked?.paragraph.querySelectorAll(".lit, [aria-current]") ?? []) {
    node.classList.remove("lit");
    node.removeAttribute("aria-current");
  }
  picked?.paragraph.classList.remove("picked");
  picked = null;
}

function show(paragraph, structure, opener, content) {
  const count = logicOf(paragraph).structures.length;
  picked = { paragraph, structure, opener };
  byId("picked-citation").textContent = paragraph.parentElement.dataset.citation;
  byId("position").textContent =
    structure === null ? counted(count, "structure") : `structure ${structure + 1} of ${count}`;
  byId("picked").replaceChildren(...content);
  panel.hidden = false;
  byId("picked").scrollTop = 0;
}

function pickRule(paragraph, chip) {
  unpick();
  const rule = logicOf(paragraph).rules[chip.dataset.rule];
  light(paragraph, rule.structures);
  chip.setAttribute("aria-current", "true");
  show(paragraph, null, chip, describeRule(rule));
}

// A structure that is all of a rule is shown as that rule. One of several is shown before it.
function pickStructure(paragraph, index, opener) {
  unpick();
  const { structures, rules } = logicOf(paragraph);
  const [kind, confidence] = structures[index];
  const rule = rules.find((each) => each.structures.includes(index));
  const lines = light(paragraph, [index]).map((part) => [part.dataset.type, part.textContent]);
  const name = kind === "rule" && rule ? "one case of the rule below" : kind;
  show(paragraph, index, opener, [
    ...(rule?.structures.length === 1 ? [] : describe(name, confidence, lines)),
    ...(rule ? describeRule(rule) : []),
  ]);
}

function step(by) {
  const { paragraph, structure, opener } = picked;
  const count = logicOf(paragraph).structures.length;
  const from = structure ?? (by > 0 ? -1 : 0);
  pickStructure(paragraph, (from + by + count) % count, opener);
  [...paragraph.querySelectorAll(".lit")].at(-1).scrollIntoView({ block: "nearest" });
}

function closePanel() {
  if (panel.contains(document.activeElement)) picked.opener?.focus({ preventScroll: true });
  unpick();
  panel.hidden = true;
}

text.addEventListener("click", ({ target }) => {
  const paragraph = target.closest(".paragraph");
  const button = target.closest("button");
  const part = target.closest(".part");
  if (button) {
    if (button.dataset.rule) pickRule(paragraph, button);
    else pickStructure(paragraph, 0, button);
    panel.focus({ preventScroll: true });
    button.scrollIntoView({ block: "nearest" });
  } else if (target.matches(".folded .paren:not(.open)")) {
    unfoldAround(target);
  } else if (part && !target.closest("a") && getSelection().isCollapsed) {
    // Another click on a part that several structures share moves on to the next of them.
    const structures = structuresOf(part);
    const at = picked?.paragraph === paragraph ? structures.indexOf(picked.structure) : -1;
    pickStructure(paragraph, structures[(at + 1) % structures.length], null);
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
