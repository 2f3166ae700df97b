// Terms that explain themselves on hover, focus or tap. wording/glossary.py has the words.

import { clamp, el } from "./dom.js";

// The text as nodes, with each term marked unless it has been `seen`.
export function explained(text, { pattern, meanings, exceptions }, seen = new Set()) {
  const nodes = [];
  let done = 0;
  for (const match of text.matchAll(new RegExp(pattern, "gi"))) {
    const meaning = meanings[match.slice(1).findIndex(Boolean)];
    if (seen.has(meaning) || exceptions.includes(match[0])) continue;
    seen.add(meaning);
    const term = el("dfn", { tabindex: 0, "data-meaning": meaning }, match[0]);
    nodes.push(text.slice(done, match.index), term);
    done = match.index + match[0].length;
  }
  return [...nodes, text.slice(done)];
}

export function setExplained(element, text, glossary) {
  if (element.textContent !== text) element.replaceChildren(...explained(text, glossary));
}

const STYLE = `
dfn[data-meaning] { font-style: inherit; cursor: help; text-underline-offset: 0.2em;
  text-decoration: underline dotted #8a8f98 1.5px }
#meaning { position: fixed; z-index: 2000000; box-sizing: border-box; width: max-content;
  max-width: min(22em, 94vw); padding: 0.5em 0.75em; border: 1px solid #fff4; border-radius: 0.4em;
  font: 1rem / 1.35 system-ui, sans-serif; color: #fff; background: #262d3a; pointer-events: none }`;

// One tooltip serves the whole page, players included.
export function showMeanings() {
  if (document.getElementById("meaning")) return;
  const tip = el("div", { id: "meaning", role: "tooltip", hidden: "" });
  document.body.append(el("style", {}, STYLE), tip);
  const follow = (event) => {
    const term = event.composedPath().find((node) => node.dataset?.meaning);
    // A tap on a switch works it, and a tip would hide what that changed.
    const tapped = event.type === "click" || !matchMedia("(hover: hover)").matches;
    tip.hidden = !term || (term.matches("button") && tapped);
    if (tip.hidden) return;
    tip.textContent = term.dataset.meaning;
    const { left, top, bottom } = term.getBoundingClientRect();
    const fitsBelow = bottom + tip.offsetHeight + 12 < innerHeight;
    tip.style.left = `${clamp(left, 8, innerWidth - tip.offsetWidth - 8)}px`;
    tip.style.top = `${fitsBelow ? bottom + 6 : top - tip.offsetHeight - 6}px`;
  };
  // Focus that moves inside a player's shadow root is not announced outside it, but keys are.
  for (const type of ["pointermove", "click", "focusin"]) addEventListener(type, follow, true);
  addEventListener("keyup", (event) => (event.key === "Tab" ? follow(event) : (tip.hidden = true)));
  addEventListener("scroll", () => (tip.hidden = true), true);
}
