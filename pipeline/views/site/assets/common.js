// What every page's script uses. These are classic scripts: modules do not load from a disk.
"use strict";

const byId = (id) => document.getElementById(id);
// Full-width and half-width letters, and capitals, are the same to a search.
const searchable = (text) => text.normalize("NFKC").toLowerCase();
const wordsOf = (typed) => searchable(typed).split(/\s+/).filter(Boolean);

// Strings among the children become text, never markup.
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) if (child) made.append(child);
  return made;
}

// The Enter that confirms a kana conversion is not a request to do anything.
function onEnter(input, action) {
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) action();
  });
}

// The site's own words: in the language last chosen, or else the browser's.

function chosenLanguage() {
  try {
    return localStorage.getItem("lawlogic-language");
  } catch {
    return null; // The browser is set to store nothing.
  }
}

const inJapanese = (chosenLanguage() ?? navigator.language).startsWith("ja");

// say("{0} of {1} rule(s)", 2, 5). The last value decides the plural.
function say(english, ...values) {
  const words = english.replaceAll("_", " ");
  return ((inJapanese && JAPANESE.get(words)) || words)
    .replaceAll("(s)", values.at(-1) === 1 ? "" : "s")
    .replace(/\{(\d)\}/g, (_, at) => values[at].toLocaleString("en"));
}

if (inJapanese) {
  document.documentElement.lang = "ja";
  for (const node of document.querySelectorAll("[data-ja]")) node.textContent = node.dataset.ja;
  for (const name of ["placeholder", "aria-label", "lang"]) {
    for (const node of document.querySelectorAll(`[data-ja-${name}]`)) {
      node.setAttribute(name, node.getAttribute(`data-ja-${name}`));
    }
  }
}
byId("language").addEventListener("click", () => {
  localStorage.setItem("lawlogic-language", inJapanese ? "en" : "ja");
  location.reload();
});

// Controls keep their values in the history, so that Back and a reload find them as they were.

const keep = (more) => history.replaceState({ ...history.state, ...more }, "");
const valueName = (control) => (control.type === "checkbox" ? "checked" : "value");
const valuesOf = (ids) => Object.fromEntries(ids.map((id) => [id, byId(id)[valueName(byId(id))]]));

function putBack(ids) {
  for (const id of ids) {
    if (history.state && id in history.state) byId(id)[valueName(byId(id))] = history.state[id];
  }
}

// Data on demand. A page on a disk may fetch nothing, so each file is a script that calls `loaded`.

const MOST_KEPT = 40;
const loads = new Map();

function loaded(data) {
  document.currentScript.data = data;
}

function load(path) {
  if (!loads.has(path)) {
    if (loads.size >= MOST_KEPT) loads.delete(loads.keys().next().value);
    const script = element("script", { src: document.body.dataset.root + path });
    const loading = new Promise((resolve, reject) => {
      script.onload = () => resolve(script.data);
      script.onerror = () => {
        loads.delete(path);
        reject(new Error(say("The site lacks the file {0}.", path)));
      };
    });
    loads.set(path, loading.finally(() => script.remove()));
    document.head.append(script);
  }
  return loads.get(path);
}

// Where some searchable words stand in a text, as [start, end], in order and not overlapping.
function placesOf(words, text) {
  let plain = "";
  const origins = [];
  for (const { 0: letter, index } of text.matchAll(/.[\p{M}ﾞﾟ]*/gsu)) {
    plain += searchable(letter);
    while (origins.length < plain.length) origins.push([index, index + letter.length]);
  }
  const longestFirst = words.toSorted((one, other) => other.length - one.length);
  const pattern = longestFirst.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return [...plain.matchAll(new RegExp(pattern, "g"))].map(({ 0: word, index }) => [
    origins[index][0],
    origins[index + word.length - 1][1],
  ]);
}

// The toolbar may wrap, and whatever sticks or scrolls below it must know its height.
function toolbarHeight() {
  const toolbar = document.querySelector(".toolbar");
  return getComputedStyle(toolbar).position === "sticky" ? toolbar.offsetHeight : 0;
}

for (const toolbar of document.querySelectorAll(".toolbar")) {
  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--toolbar", `${toolbarHeight()}px`);
  }).observe(toolbar);
}

// What follows the # of an address. One that was cut short may end in half a %-code.
function nameIn(hash) {
  try {
    return decodeURIComponent(hash.slice(1));
  } catch {
    return hash.slice(1);
  }
}
