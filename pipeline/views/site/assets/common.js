// What every page's script uses. These are classic scripts: modules do not load from a disk.
"use strict";

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
// Full-width and half-width letters, and capitals, are the same to a search.
const searchable = (text) => text.normalize("NFKC").toLowerCase().trim();

// Strings among the children become text, never markup.
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// The toolbar may wrap, and whatever sticks or scrolls below it must know its height.
for (const toolbar of document.querySelectorAll(".toolbar")) {
  new ResizeObserver(() => {
    const height = getComputedStyle(toolbar).position === "sticky" ? toolbar.offsetHeight : 0;
    document.documentElement.style.setProperty("--toolbar", `${height}px`);
  }).observe(toolbar);
}
