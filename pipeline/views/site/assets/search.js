// The search for words, in the index that search.py describes. A paragraph must hold every word.
"use strict";

// The rarest pairs of characters narrow a search enough, and the text decides in the end.
const MOST_PAIRS = 16;

// For each pair of characters, the range of its entries, and the shards in which they lie.
function rangesOf(words, { sizes, bounds }) {
  const ranges = new Map();
  for (const word of words) {
    for (let at = 0; at < Math.max(word.length - 1, 1); at++) {
      const next = word.length > 1 ? word.charCodeAt(at + 1) % sizes.next : 0;
      const low = (word.charCodeAt(at) * sizes.next + next) * sizes.paragraphs;
      const high = low + (word.length > 1 ? 1 : sizes.next) * sizes.paragraphs;
      const shards = [...bounds.keys()].filter((n) => bounds[n] < high && bounds[n + 1] > low);
      ranges.set(`${low}-${high}`, { low, high, shards });
    }
  }
  const rarestFirst = [...ranges.values()].sort((a, b) => a.shards.length - b.shards.length);
  return rarestFirst.slice(0, MOST_PAIRS);
}

function forEachEntry(packed, { low, high }, action) {
  const digits = atob(packed);
  for (let at = 0, entry = 0, weight = 1; at < digits.length && entry < high; at++) {
    const digit = digits.charCodeAt(at);
    entry += (digit & 127) * weight;
    weight = digit > 127 ? weight * 128 : 1;
    if (weight === 1 && entry >= low && entry < high) action(entry);
  }
}

// The documents that may hold the words: {stem, size, paragraphs}, with the paragraphs that may.
async function candidatesFor(words) {
  const index = await load("search/index.js");
  const ranges = rangesOf(words, index);
  const shards = await Promise.all(
    ranges.map((range) => Promise.all(range.shards.map((n) => load(`search/${n}.js`)))),
  );
  // How many of the ranges, from the first on, have each paragraph
  const met = new Uint8Array(index.documents.reduce((sum, [, size]) => sum + size, 0));
  ranges.forEach((range, turn) => {
    for (const shard of shards[turn]) {
      forEachEntry(shard, range, (entry) => {
        const paragraph = entry % index.sizes.paragraphs;
        if (met[paragraph] === turn) met[paragraph] += 1;
      });
    }
  });
  const found = [];
  let first = 0;
  for (const [stem, size] of index.documents) {
    const paragraphs = [];
    for (let at = 0; at < size; at++) if (met[first + at] === ranges.length) paragraphs.push(at);
    if (paragraphs.length) found.push({ stem, size, paragraphs });
    first += size;
  }
  return found;
}

const textOf = ({ stem }) => load(`texts/${stem}.js`);

// Of each paragraph that does hold them, the row with the first word: [id, citation, text].
async function hitsIn(candidate, words) {
  const text = await textOf(candidate);
  return candidate.paragraphs.flatMap((at) => {
    const rows = text.paragraphs[at];
    const plain = rows.map((row) => searchable(row[2]));
    if (!words.every((word) => plain.some((each) => each.includes(word)))) return [];
    return [rows[plain.findIndex((each) => each.includes(words[0]))]];
  });
}
