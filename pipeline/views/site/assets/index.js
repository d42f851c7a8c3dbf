// The first page: searching the list. A document is found if it has every word that is typed.
"use strict";

const items = [...byId("documents").children].map((item) => [item, searchable(item.textContent)]);

function search() {
  const words = searchable(byId("search").value).split(/\s+/).filter(Boolean);
  const found = items.filter(([, names]) => words.every((word) => names.includes(word)));
  // Shortest first, so that a code comes before the many laws that name it in their titles.
  const length = ([item]) => item.firstElementChild.textContent.length;
  if (words.length) found.sort((one, other) => length(one) - length(other));
  byId("documents").replaceChildren(...found.map(([item]) => item));
  byId("found").textContent = counted(found.length, byId("found").dataset.noun);
}

byId("search").addEventListener("input", search);
byId("search").addEventListener("keydown", (event) => {
  // The Enter that confirms a kana conversion is not a request to open anything.
  if (event.key !== "Enter" || event.isComposing) return;
  byId("documents").querySelector("a")?.click();
});
addEventListener("pageshow", () => byId("search").value && search());
