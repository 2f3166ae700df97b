// The picture on show as a figure for a slide: its sentence, panes, legend and inequalities.

import { el } from "../dom.js";
import { box, label, marker } from "../drawing/marks.js";
import { paintSwatch, swatchWidth } from "../panes/legend.js";
import { FONT, SvgContext } from "./svg.js";

export const FIGURE = { width: 1280, height: 720 }; // a slide's shape
const [MARGIN, TYPE_SIZE, LINE, SEARCH_WIDTH] = [24, 19, 26, 500];
const SHARPNESS = 2;

export function saveFigure(player, format) {
  const name = `vqviz-${player.model.view.keys[0]}-pass-${player.model.step.pass}.${format}`;
  if (format === "png")
    return figureCanvas(player, SHARPNESS).toBlob((blob) => download(name, blob));
  const context = new SvgContext(FIGURE.width, FIGURE.height);
  paintFigure(player, context);
  download(name, new Blob([String(context)], { type: "image/svg+xml" }));
}

export function figureCanvas(player, scale) {
  const canvas = el("canvas", { width: FIGURE.width * scale, height: FIGURE.height * scale });
  const context = canvas.getContext("2d");
  context.scale(scale, scale);
  paintFigure(player, context);
  return canvas;
}

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function paintFigure(player, context) {
  const { model, panes, inspector, theme: onScreen } = player;
  const font = (scale = 1, weight = 400) => `${weight} ${TYPE_SIZE * scale}px ${FONT}`;
  const theme = (player.theme = { ...onScreen, size: TYPE_SIZE, font });
  const text = (words, x, y, more) =>
    label(context, theme, words, x, y, { align: "left", scale: 1, rim: false, ...more });
  const measure = (words, ...style) => {
    context.font = font(...style);
    return context.measureText(words).width;
  };
  const pen = { context, theme, text, measure };
  const width = FIGURE.width - 2 * MARGIN;
  box(context, theme.paper, 0, 0, FIGURE.width, FIGURE.height);

  const sentence = player.headline.join("").split(" ");
  const lines = wrapped(sentence, (word) => measure(`${word} `), width).map((words) =>
    words.join(" "),
  );
  lines.forEach((words, k) => text(words, MARGIN, MARGIN + k * LINE));
  let top = MARGIN + Math.max(lines.length, 2) * LINE; // so that the frames of an animation agree
  const cost =
    player.pruning.counts &&
    model.trajectory.runs.length === 1 &&
    !model.racing &&
    model.found("cost");
  if (cost) text(`${cost.label}: ${cost.counter}`, MARGIN, top + 2, { scale: 1.35, weight: 700 });
  if (player.pruning.counts && !model.racing) top += LINE;

  const bottom = paintLegend(pen, panes.legend.items, width);
  const listed = inspector.search ? SEARCH_WIDTH : 0;
  paintPanes(pen, panes.shown, [MARGIN, top, width - listed, bottom - top]);
  if (listed)
    paintDecisions(pen, inspector, MARGIN + width - listed + MARGIN, top + LINE / 2, bottom);
  player.theme = onScreen;
  panes.draw(); // so that they take clicks at their size on screen again
}

// Items in lines no wider than `room`.
function wrapped(items, widthOf, room) {
  const lines = [[]];
  let used = 0;
  for (const item of items) {
    if (used && used + widthOf(item) > room) [used, lines[lines.length]] = [0, []];
    lines.at(-1).push(item);
    used += widthOf(item);
  }
  return lines;
}

// Along the foot of the figure. Returns where it begins.
function paintLegend({ context, theme, text, measure }, items, room) {
  const indent = (item) => (item.shape ? swatchWidth(item, theme) + 6 : 0);
  const widthOf = (item) => indent(item) + measure(item.label, 0.9) + 22;
  const lines = wrapped(items, widthOf, room);
  const top = FIGURE.height - MARGIN / 2 - lines.length * LINE;
  lines.forEach((line, k) => {
    const y = top + (k + 0.6) * LINE;
    let x = MARGIN;
    for (const item of line) {
      if (item.shape) paintSwatch(context, item, theme, x, y);
      text(item.label, x + indent(item), y, { scale: 0.9 });
      x += widthOf(item);
    }
  });
  return top;
}

function paintPanes({ context, text }, shown, [left, top, width, height]) {
  const strip = shown.find(({ kind }) => kind === "spectrogram");
  const row = shown.filter((pane) => pane !== strip);
  const [each, upper] = [(width + MARGIN) / row.length, strip ? 0.72 * height : height];
  const places = row.map((pane, k) => [pane, left + k * each, top, each - MARGIN, upper]);
  if (strip) places.push([strip, left, top + upper, width, height - upper]);
  for (const [pane, x, y, across, down] of places) {
    context.save();
    context.translate(x, y + LINE);
    context.beginPath();
    context.rect(0, 0, across, down - LINE);
    context.clip();
    pane.pointer = null;
    pane.paintOn(context, across, down - LINE);
    context.restore();
    const caption = pane.caption().replace(/\. (Click|Zoom) .*/, "");
    const scale = Math.min(0.95, (1.9 * across) / (TYPE_SIZE * caption.length));
    if (caption) text(caption, x + across / 2, y + LINE / 2, { align: "center", scale });
  }
}

// The decisions up to the one on show, or as many of the last of them as fit.
function paintDecisions({ context, text }, inspector, left, top, bottom) {
  const { search, cursor, heading } = inspector;
  text(heading, left, top, { weight: 700 });
  const room = Math.floor((bottom - top) / LINE) - 2;
  const first = Math.max(cursor - room, 0);
  if (first) text(`${first} earlier decisions are left out`, left, top + LINE, { scale: 0.8 });
  search.decisions.slice(first, cursor).forEach((decision, k) => {
    const { mark, who, verdict, text: inequality } = inspector.describe(decision, first + k);
    const y = top + (k + (first ? 2 : 1.3)) * LINE;
    if (mark) marker(context, mark, left + 7, y, 6);
    text(who, left + 22, y, { scale: 0.82, weight: 700 });
    text(verdict, left + 60, y, { scale: 0.82 });
    text(inequality, left + 155, y, { scale: 0.78 });
  });
}
