// A law's register: its filters. Rows come a part at a time, since a long table is slow to draw.
"use strict";

const CONTROLS = ["modality", "actor", "open", "words"];
const ROWS_AT_A_TIME = 200;
const rows = [...byId("duties").rows];

for (const row of rows) {
  [row.actors, row.kinds] = [wordsOf(row.dataset.actors), wordsOf(row.dataset.kinds)];
}

// As in register/choosing.py: duties on a wider kind, a similar name, anyone, or no one named.
function mayBeOn(actor) {
  const alone = rows.filter(({ actors }) => actors.length === 1 && actors[0] === actor);
  const wider = new Set(["何人", ...alone.flatMap((row) => row.kinds)]);
  const isSimilar = (name) => actor.length > 1 && name.replace(/等$/, "").endsWith(actor);
  return ({ actors, kinds }) =>
    !actors.length ||
    actors.some((name) => wider.has(name) || isSimilar(name) || (name === "者" && !kinds.length));
}

function filter(most) {
  const { modality, open, ...typed } = valuesOf(CONTROLS);
  const actor = searchable(typed.actor).trim();
  const words = wordsOf(typed.words);
  const isOwn = (row) => row.actors.includes(actor) || row.kinds.includes(actor);
  const mayBe = mayBeOn(actor);
  const kept = rows.filter(
    (row) =>
      (!modality || row.dataset.modality === modality) &&
      (!actor || isOwn(row) || (open && mayBe(row))) &&
      words.every((word) => (row.plain ??= searchable(row.textContent)).includes(word)),
  );
  // The party's own come first, as in `lawlogic register`.
  if (actor) kept.sort((one, other) => isOwn(other) - isOwn(one));
  const shown = kept.slice(0, most);
  for (const row of shown) row.hidden = false;
  byId("duties").replaceChildren(...shown);
  byId("more").hidden = kept.length <= most;
  byId("count").textContent = say("{0} of {1} row(s)", kept.length, rows.length);
  keep({ ...valuesOf(CONTROLS), most });
}

for (const id of CONTROLS) byId(id).addEventListener("input", () => filter(ROWS_AT_A_TIME));
byId("more").addEventListener("click", () => filter(history.state.most + ROWS_AT_A_TIME));
putBack(CONTROLS);
filter(history.state?.most ?? ROWS_AT_A_TIME);
