// A law's page: the panel's lists of what fills, cites or is borrowed by a provision (related.py).
"use strict";

const ENTRIES_AT_A_TIME = 15;
const LONGEST_PREVIEW = 400;

function fillPreview(preview, words) {
  if (words.length <= LONGEST_PREVIEW) return preview.replaceChildren(words);
  const rest = element("button", { "aria-label": say("Show all") }, "…");
  rest.addEventListener("click", () => preview.replaceChildren(words));
  preview.replaceChildren(words.slice(0, LONGEST_PREVIEW), rest);
}

function entryNode([law, id, citation, remark, words]) {
  const [title, page, isInSite] = data.laws[law];
  const address = `${page}#${encodeURIComponent(id)}`;
  const isThisLaw = new URL(page, location.href).pathname === location.pathname;
  const name = isThisLaw ? citation : `${title} ${citation}`;
  const preview = element("p", {});
  if (words) {
    for (const [part, tag] of words) preview.append(tag ? element(tag, {}, part) : part);
  } else {
    previewOf(address).then(
      (found) => fillPreview(preview, found.words),
      (error) => preview.append(error.message),
    );
  }
  return element(
    "div",
    { class: "entry", lang: "ja" },
    isInSite ? element("a", { href: address }, name) : element("b", {}, name),
    remark && element("small", {}, say(remark)),
    preview,
  );
}

// Each entry may load a law's text, so a long list comes a part at a time.
function noteNodes(kind, groups) {
  const waiting = groups.flatMap(([heading, remark, entries]) => [
    () =>
      heading || remark
        ? element("h3", { lang: "ja" }, heading, remark && element("small", {}, say(remark)))
        : "",
    ...entries.map((entry) => () => entryNode(entry)),
  ]);
  const list = element("div", {});
  const more = element("button", {}, say("Show more"));
  const showMore = () => {
    list.append(...waiting.splice(0, ENTRIES_AT_A_TIME).map((make) => make()));
    more.hidden = !waiting.length;
  };
  more.addEventListener("click", showMore);
  showMore();
  return [element("h2", {}, say(kind)), list, more];
}

text.addEventListener("click", ({ target }) => {
  const kind = target.dataset.note;
  if (!kind) return;
  const section = target.closest("section");
  unpick();
  target.setAttribute("aria-current", "true");
  show(section, null, target, noteNodes(kind, data.notes[section.id][kind]));
  focusPanel(target);
});
