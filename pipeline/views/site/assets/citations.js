// A law's page: the provision that an id or a typed citation means.
"use strict";

const KANJI_DIGITS = "〇一二三四五六七八九";
const KANJI_UNITS = { 十: 10, 百: 100, 千: 1000 };

function fromKanji(numeral) {
  let [total, digits] = [0, 0];
  for (const letter of numeral) {
    if (letter in KANJI_UNITS) [total, digits] = [total + (digits || 1) * KANJI_UNITS[letter], 0];
    else digits = digits * 10 + KANJI_DIGITS.indexOf(letter);
  }
  return total + digits;
}

// The same for 第二十七条の二第一項, 第２７条の２第１項 and 27条の2 1項. 27-2 is 第二十七条の二.
const spelt = (citation) =>
  searchable(citation)
    .trim()
    .replace(/[〇一二三四五六七八九十百千]+/g, fromKanji)
    .replace(/^(\d+)((?:[-の]\d+)*)$/, "$1条$2")
    .replace(/[-ノ](?=\d)/g, "の")
    .replace(/[第\s]+/g, " ")
    .replace(/(?<!\d) | (?!\d)/g, "");

const isCitation = (typed) => /^(附則|別表|\d+[編章条])/.test(spelt(typed));
let byCitation = null;

function cited(citation) {
  if (!byCitation) {
    byCitation = new Map();
    for (const each of [...text.querySelectorAll("[data-citation]")].reverse()) {
      byCitation.set(spelt(each.dataset.citation), each);
    }
  }
  // The only paragraph of an article is cited without its number.
  const key = spelt(citation);
  const forms = [key, key.replace(/(?<!\d) ?1項| 1項/, ""), key.replace(/ ?(\d+号)/, "1項$1")];
  return forms.map((each) => byCitation.get(each)).find(Boolean) ?? null;
}

// A range means its first provision, and 各号 or a portion the provision that has them.
function provisionNamed(name) {
  const first = name.replace(/(から|乃至|各号|各項|本文|ただし書|前段|後段|柱書).*/, "");
  return name ? (byId(name) ?? cited(name) ?? (first ? cited(first) : null)) : null;
}
