// What each mark in the pictures means.

import { el } from "../dom.js";
import { Canvas } from "../drawing/canvas.js";
import { box, marker, ring, segment } from "../drawing/marks.js";
import { RAMP } from "../drawing/theme.js";
import { explained } from "../glossary.js";

export class Legend {
  element = el(".legend", { role: "group", "aria-label": "Legend" });

  constructor(player) {
    this.player = player;
  }

  // Marks, each with a `label`. One with no shape is a remark.
  get items() {
    const { model, panes } = this.player;
    if (model.empty) return [];
    const remarks = model.trajectory.remarks.map((label) => ({ label }));
    const all = [...panes.shown.flatMap((pane) => pane.legend?.() ?? []), ...remarks].filter(
      Boolean,
    );
    return [...new Map(all.map((item) => [item.label, item])).values()];
  }

  draw() {
    const { items } = this;
    const { theme, model } = this.player;
    const key = JSON.stringify([items, theme.size, theme.ink]);
    if (key === this.key) return;
    this.key = key;
    const seen = new Set();
    const entries = items.map((item) => {
      const text = el("span", {}, explained(item.label, model.trajectory.glossary, seen));
      if (!item.shape) return el("b", {}, text);
      const swatch = new Canvas({ "aria-hidden": "true" });
      const width = swatchWidth(item, theme);
      swatch.element.style.cssText = `width: ${width}px; height: ${theme.size}px`;
      paintSwatch(swatch.begin(width, theme.size), item, theme, 0, theme.size / 2);
      return el("span", {}, swatch.element, text);
    });
    this.element.replaceChildren(...entries);
  }
}

export const swatchWidth = ({ shape }, { size }) => size * (shape === "ramp" ? 4 : 1.1);

export function paintSwatch(context, item, theme, left, y) {
  const { shape, colour, reach = 1, dash } = item;
  const [width, radius] = [swatchWidth(item, theme), theme.size * 0.32];
  const x = left + width / 2;
  if (shape === "line") segment(context, left, y, left + width * reach, y, colour, 2.5, dash);
  else if (shape === "ring") ring(context, [x, y], radius, colour, 1.8);
  else if (shape === "dot") marker(context, { shape: "circle", colour }, x, y, radius / 2);
  else if (shape === "patch") box(context, colour, left, y - 1.3 * radius, width, 2.6 * radius);
  else if (shape !== "ramp") marker(context, item, x, y, radius);
  else {
    for (let k = 0; k < 16; k++)
      box(
        context,
        `rgb(${RAMP[k * 8]})`,
        left + (k * width) / 16,
        y - radius,
        width / 15,
        2 * radius,
      );
  }
}

// Fixed and changing codewords, counted in the very flags that the picture is drawn from.
export function codewordMarks({ model, theme, run }) {
  const round = { shape: "circle", colour: theme.ink };
  if (!model.marksFixed) return [{ ...round, label: "codeword" }];
  const { moment, codebook } = model.current(run);
  const fixed = moment.fixed.reduce((total, flag) => total + flag, 0);
  const count = model.trajectory.runs.length > 1 ? "" : `: ${fixed} of ${codebook.size}`;
  return [
    { ...round, label: "changing codeword" },
    { ...model.trajectory.fates.cut_fixed, label: `fixed codeword${count}` },
  ];
}
