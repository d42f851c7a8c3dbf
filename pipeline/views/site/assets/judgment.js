// A judgment's page. A summary of N sentences is the N best ranked among the roles that are kept.
"use strict";

const sentences = [...document.querySelectorAll(".sentence")];
const ranked = sentences
  .filter((sentence) => sentence.dataset.rank)
  .sort((one, other) => one.dataset.rank - other.dataset.rank);
const roleBoxes = [...document.getElementsByName("role")];
const slider = byId("length");
// Past this, a summary is no summary, and the slider would be too coarse for short ones.
const LONGEST = Math.max(100, slider.valueAsNumber);

function select() {
  const roles = roleBoxes.filter((box) => box.checked).map((box) => box.value);
  const kept = ranked.filter((sentence) => roles.includes(sentence.dataset.role));
  const chosen = new Set(kept.slice(0, slider.valueAsNumber));
  for (const sentence of sentences) sentence.classList.toggle("selected", chosen.has(sentence));
  summarise();
}

function quotation(sentence) {
  const { role, judge, paragraph, dissent } = sentence.dataset;
  const place = [judge, dissent && say("in a dissent"), paragraph && say("para. {0}", paragraph)];
  return element(
    "p",
    { "data-role": role },
    element("span", { class: "role" }, say(role)),
    element("a", { href: `#${sentence.id}` }, place.filter(Boolean).join(", ") || say("in the text")),
    element("q", { lang: "en" }, sentence.textContent),
  );
}

function summarise() {
  const chosen = sentences.filter((sentence) => sentence.classList.contains("selected"));
  if (byId("order").value === "role") {
    const place = (sentence) => roleBoxes.findIndex((box) => box.value === sentence.dataset.role);
    chosen.sort((one, other) => place(one) - place(other));
  }
  const words = chosen.flatMap((sentence) => sentence.textContent.match(/\S+/g) ?? []);
  byId("size").textContent = `${say("{0} sentence(s)", chosen.length)}, ${say("{0} word(s)", words.length)}`;
  byId("summary").replaceChildren(...chosen.map(quotation));
}

slider.max = Math.min(ranked.length, LONGEST);
for (const control of [slider, ...roleBoxes]) control.addEventListener("input", select);
byId("order").addEventListener("input", summarise);
summarise();
