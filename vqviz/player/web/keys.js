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
  const pick = (name, by, count) => {
    const now = model.selection?.[name];
    const first = name === "vector" ? model.trajectory.opening.vector : 0;
    const index = now === undefined ? first : clamp(now + by, 0, count - 1);
    model.select({ run: model.selection?.run ?? 0, [name]: index });
  };
  const leave = () => {
    if (player.toolbar.share.open) player.toolbar.share.open = false;
    else if (model.selection) model.select(null);
    else player.turn("presenting", false);
  };
  const actions = {
    ArrowRight: () => model.jump(model.index + 1),
    PageDown: () => model.jump(model.index + 1),
    ArrowLeft: () => model.jump(model.index - 1),
    PageUp: () => model.jump(model.index - 1),
    Home: () => model.jump(0),
    End: () => model.jump(Infinity),
    " ": () => model.toggle(),
    ArrowDown: () => player.inspector.advance(1),
    ArrowUp: () => player.inspector.advance(-1),
    "]": () => pick("vector", 1, model.count),
    "[": () => pick("vector", -1, model.count),
    ".": () => pick("codeword", 1, model.current().codebook.size),
    ",": () => pick("codeword", -1, model.current().codebook.size),
    "+": () => player.zoom(1.5),
    "-": () => player.zoom(1 / 1.5),
    0: () => player.zoom(0),
    p: () => player.turn("presenting", !player.presenting),
    Escape: leave,
  };

  let tabbed = false; // someone who moves about by Tab expects keys to work the focused control
  const onKey = (event) => {
    const [target] = event.composedPath();
    tabbed ||= event.key === "Tab";
    if (!model.trajectory || belongsTo(target, event.key, tabbed)) return;
    const undoes = event.key === "z" && (event.ctrlKey || event.metaKey) && player.editor.active;
    const action = undoes ? () => player.editor.undo() : !isShortcut(event) && actions[event.key];
    if (!action || (["ArrowDown", "ArrowUp"].includes(event.key) && !player.inspector.search))
      return;
    event.preventDefault();
    if (event.key !== "Escape") event.stopPropagation();
    if (!tabbed && target.matches?.("button, input, summary, select")) target.blur();
    action();
  };
  // A number that has been entered is done with, so its field gives the keys back.
  const release = ({ key, target }) => {
    if (key === "Enter" && !tabbed && target.matches?.("input[type=number]")) target.blur();
  };
  const controller = new AbortController();
  const options = { capture: true, signal: controller.signal };
  addEventListener("keydown", onKey, options);
  addEventListener("keyup", release, options);
  addEventListener("pointerdown", () => (tabbed = false), options);
  return () => controller.abort();
}

// Many keyboards need Option, or AltGr (which Windows reports as Ctrl and Alt), to type a symbol.
function isShortcut({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const symbol = /^[^\w ]$/.test(key);
  return metaKey || (altKey ? !symbol : ctrlKey) || (shiftKey && key.length > 1);
}

function belongsTo(target, key, tabbed) {
  if (!target.matches) return false;
  if (target.matches("[role=combobox][aria-expanded=true], textarea")) return true;
  if (target.closest("[role=listbox]")) return true;
  if (key.startsWith("Page")) return false;
  const typed = "input:not([type=checkbox], [type=radio], [type=range], [type=file])";
  if (target.matches(typed) && !target.matches("[role=combobox]")) return true;
  if (key === "Escape") return Boolean(target.closest("[role=dialog]"));
  if (!tabbed) return false;
  if (key === " ") return target.matches("button, input, summary, select");
  return target.matches("select, input:not([aria-label=Step]), [role]:not(canvas, [role=switch])");
}
