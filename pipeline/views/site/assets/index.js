// The first page: searching the list. A document is found if it has every word that is typed.
"use strict";

const items = [...byId("documents").children].map((item) => [item, searchable(item.textContent)]);

function search() {
  const words = searchable(byId("search").value).split(/\s+/);
  for (const [item, names] of items) item.hidden = !words.every((word) => names.includes(word));
  const found = items.filter(([item]) => !item.hidden).length;
  byId("found").textContent = counted(found, byId("found").dataset.noun);
}

byId("search").addEventListener("input", search);
byId("search").addEventListener("keydown", (event) => {
  // The Enter that confirms a kana conversion is not a request to open anything.
  if (event.key !== "Enter" || event.isComposing) return;
  byId("documents").querySelector("li:not([hidden]) a")?.click();
});
addEventListener("pageshow", search);
