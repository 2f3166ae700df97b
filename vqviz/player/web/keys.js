// The keyboard, and a clicker's PageUp and PageDown. They work without a click on the player first.

import { clamp } from "./dom.js";

export const KEY_HELP = [
  ["← →", "step"],
  ["space", "play"],
  ["[ ]", "vector"],
  ["↑ ↓", "decision"],
];

export function listenToKeys(player) {
  const { model } = player;
  const go = (index) => {
    model.pause();
    model.go(index);
  };
  const pick = (name, by, count) => {
    const now = model.selection?.[name];
    const first = name === "vector" ? model.film.opening.suggested : 0;
    const index = now === undefined ? first : clamp(now + by, 0, count - 1);
    model.select({ reel: model.selection?.reel ?? 0, [name]: index });
  };
  const actions = {
    ArrowRight: () => go(model.index + 1),
    PageDown: () => go(model.index + 1),
    ArrowLeft: () => go(model.index - 1),
    PageUp: () => go(model.index - 1),
    Home: () => go(0),
    End: () => go(Infinity),
    " ": () => model.toggle(),
    ArrowDown: () => player.inspector.advance(1),
    ArrowUp: () => player.inspector.advance(-1),
    "]": () => pick("vector", 1, model.count),
    "[": () => pick("vector", -1, model.count),
    ".": () => pick("codeword", 1, model.shot().book.size),
    ",": () => pick("codeword", -1, model.shot().book.size),
    "+": () => player.zoom(1.5),
    "-": () => player.zoom(1 / 1.5),
    0: () => player.zoom(0),
    p: () => player.present(!player.presenting),
    Escape: () => (model.selection ? model.select(null) : player.present(false)),
  };

  let tabbed = false; // someone who moves about by Tab expects keys to work the focused control
  const onKey = (event) => {
    const [target] = event.composedPath();
    tabbed ||= event.key === "Tab";
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const undoes = event.key === "z" && modified && model.tool !== "inspect";
    const action = undoes ? () => player.editor.undo() : !modified && actions[event.key];
    if (!action || !model.film || (event.shiftKey && event.key.length > 1)) return;
    if (belongsTo(target, event.key, tabbed)) return;
    if (["ArrowDown", "ArrowUp"].includes(event.key) && !model.search) return;
    event.preventDefault();
    if (event.key !== "Escape") event.stopPropagation();
    if (event.key === " " && target.matches?.("button, input, summary")) target.blur();
    action();
  };
  const controller = new AbortController();
  const options = { capture: true, signal: controller.signal };
  addEventListener("keydown", onKey, options);
  addEventListener("pointerdown", () => (tabbed = false), options);
  return () => controller.abort();
}

function belongsTo(target, key, tabbed) {
  if (!target.matches) return false;
  if (target.closest("[role=listbox], [role=dialog], details[open]") && !key.startsWith("Page"))
    return true;
  if (target.matches("[role=combobox][aria-expanded=true], textarea")) return true;
  if (key.startsWith("Page")) return false;
  if (target.matches("[role=combobox]"))
    return key.length === 1 ? key !== " " : /Up|Down/.test(key);
  if (target.matches("input:not([type=checkbox], [type=radio], [aria-label=Step])")) return true;
  if (!tabbed) return false;
  return key === " "
    ? target.matches("button, input, summary, select")
    : target.matches("select, [role]:not(canvas)");
}
