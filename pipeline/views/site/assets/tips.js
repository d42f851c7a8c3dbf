// The tips on terms and references, and the preview of a provision of any law.
"use strict";

const LONGEST_TIP = 320;
const tip = byId("tip");
let tipOwner = null;

// {title, citation, words} for the address of a page, with or without a provision after its #.
async function previewOf(address) {
  const { pathname, hash } = new URL(address, location.href);
  const { title, paragraphs } = await load(`texts/${pathname.split("/").at(-1).slice(0, -5)}.js`);
  const id = nameIn(hash);
  const isMeant = ([own, citation]) => own === id || own.startsWith(`${id}.`) || citation === id;
  const rows = id ? paragraphs.flatMap((paragraph) => paragraph.filter(isMeant)) : [];
  return { title, citation: rows[0]?.[1] ?? "", words: rows.map((row) => row[2]).join("\n") };
}

// A tip is a list of [heading, body].
async function tipFor(link) {
  if (link.dataset.definitions) {
    return link.dataset.definitions.split(" ").map((index) => {
      const [citation, term, meaning] = data.definitions[index];
      return [`${term}　${citation}`, meaning];
    });
  }
  const more = link.dataset.more ? ` ${say("and {0} more", Number(link.dataset.more))}` : "";
  const address = link.dataset.to ?? link.getAttribute("href");
  if (!address.startsWith("#")) {
    const { title, citation, words } = await previewOf(address);
    const absent = link.dataset.to ? ` (${say("not in this report")})` : "";
    return [[`${title} ${citation}${more}${absent}`, words]];
  }
  const provision = byId(nameIn(address));
  if (!provision) return [];
  const rows = provision.matches("p") ? [provision] : [...provision.querySelectorAll("p")];
  const opening = rows.slice(0, 8).map((row) => row.textContent);
  return [[provision.dataset.citation + more, opening.join("\n")]];
}

async function showTip(event) {
  const link = event.target.closest("main :is(.term, .reference)");
  hideTip();
  if (!link) return;
  tipOwner = link;
  const content = await tipFor(link).catch((error) => [[error.message, ""]]);
  if (tipOwner !== link || !content.length) return;
  const cut = (body) => (body.length > LONGEST_TIP ? `${body.slice(0, LONGEST_TIP)}…` : body);
  tip.replaceChildren(...content.flatMap(([name, body]) => [element("span", {}, name), cut(body)]));
  tip.hidden = false;
  link.setAttribute("aria-describedby", "tip");
  const box = link.getBoundingClientRect();
  const fitsBelow = box.bottom + tip.offsetHeight + 16 < innerHeight;
  const rightmost = document.documentElement.clientWidth - tip.offsetWidth - 16;
  tip.style.left = `${scrollX + Math.max(0, Math.min(box.left, rightmost))}px`;
  tip.style.top = `${scrollY + (fitsBelow ? box.bottom + 8 : box.top - tip.offsetHeight - 8)}px`;
}

function hideTip() {
  tip.hidden = true;
  tip.style.left = 0;
  tipOwner?.removeAttribute("aria-describedby");
  tipOwner = null;
}

addEventListener("mouseover", (event) => tip.contains(event.target) || showTip(event));
addEventListener("focusin", showTip);
addEventListener("popstate", hideTip);
addEventListener("keydown", (event) => event.key === "Escape" && hideTip());
// A finger cannot hover, so a tap on a term shows its meaning and goes nowhere.
document.querySelector("main").addEventListener("click", (event) => {
  if (event.pointerType === "touch" && event.target.closest(".term")) {
    event.preventDefault();
    showTip(event);
  } else if (event.target.closest("a[href]")) hideTip();
});
