// The shapes, lines and labels that every picture is drawn with.

import { el } from "../dom.js";

export const TAU = 2 * Math.PI;

const polygon = (radii, turn = 0) =>
  radii.map((radius, k) => {
    const angle = turn + (TAU * k) / radii.length;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
const ARM = [
  [-0.36, -1.15],
  [0.36, -1.15],
  [0.36, -0.36],
];
const turned = ([x, y], a) => [
  x * Math.cos(a) - y * Math.sin(a),
  x * Math.sin(a) + y * Math.cos(a),
];
const SHAPES = {
  square: polygon([1.25, 1.25, 1.25, 1.25], TAU / 8),
  diamond: polygon([1.3, 1.3, 1.3, 1.3]),
  "triangle-up": polygon([1.4, 1.4, 1.4]),
  "triangle-down": polygon([1.4, 1.4, 1.4], TAU / 2),
  star: polygon(Array.from({ length: 10 }, (_, k) => (k % 2 ? 0.7 : 1.55))),
  x: [1, 3, 5, 7].flatMap((eighth) => ARM.map((corner) => turned(corner, (eighth * TAU) / 8))),
};

export function path(context, points) {
  points.forEach(([x, y], k) => (k ? context.lineTo(x, y) : context.moveTo(x, y)));
}

export function marker(context, { shape, colour }, x, y, radius, edge) {
  context.beginPath();
  if (shape === "circle") context.arc(x, y, radius, 0, TAU);
  else
    path(
      context,
      SHAPES[shape].map(([dx, dy]) => [x + dx * radius, y + dy * radius]),
    );
  context.closePath();
  if (edge) stroke(context, edge, 3);
  context.fillStyle = colour;
  context.fill();
}

export function stroke(context, colour, width = 1, dash = []) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.lineJoin = "round";
  context.setLineDash(dash);
  context.stroke();
}

export function line(context, points, ...style) {
  context.beginPath();
  path(context, points);
  stroke(context, ...style);
}

export function segment(context, x1, y1, x2, y2, ...style) {
  context.beginPath();
  context.moveTo(x1, y1);
  context.lineTo(x2, y2);
  stroke(context, ...style);
}

export function box(context, colour, x, y, width, height) {
  context.fillStyle = colour;
  context.fillRect(x, y, width, height);
}

// A frame that shows on any photograph.
export function highlight(context, x, y, width, height) {
  context.beginPath();
  context.rect(x, y, width, height);
  stroke(context, "#000", 5);
  stroke(context, "#ffc828", 2.5);
}

export function ring(context, [x, y], radius, ...style) {
  context.beginPath();
  context.arc(x, y, radius, 0, TAU);
  stroke(context, ...style);
}

// Text with a rim of the page's colour, so that it reads over anything.
export function label(context, theme, text, x, y, options = {}) {
  const { colour = theme.ink, align = "center", scale = 0.85, weight = 400, rim = true } = options;
  Object.assign(context, {
    font: theme.font(scale, weight),
    textAlign: align,
    textBaseline: "middle",
  });
  Object.assign(context, {
    strokeStyle: theme.paper,
    lineWidth: 4,
    lineJoin: "round",
    fillStyle: colour,
  });
  context.setLineDash([]);
  if (rim) context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

// The same shape in running text.
export function glyph({ shape, colour }) {
  const swatch = el("i.glyph");
  const corners = SHAPES[shape]?.map(([x, y]) => `${50 + 36 * x}% ${50 + 36 * y}%`);
  swatch.style.clipPath = corners ? `polygon(${corners})` : "circle(36%)";
  swatch.style.background = colour;
  return swatch;
}

export function ticks(low, high, most) {
  const rough = (high - low) / most;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const gap = unit * [1, 2, 5, 10].find((times) => times * unit >= rough);
  const first = Math.ceil(low / gap);
  const length = Math.min(Math.floor(high / gap) - first + 1, 50);
  return Array.from({ length }, (_, k) => +((first + k) * gap).toPrecision(12));
}
