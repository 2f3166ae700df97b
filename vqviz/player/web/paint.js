// Canvases, colours and the shapes that mark codewords.

import { el } from "./dom.js";

export const TAU = 2 * Math.PI;
export const HUES = 24;

export function readTheme(element) {
  const style = getComputedStyle(element);
  const [red, green, blue] = style.backgroundColor.match(/[\d.]+/g).map(Number);
  const dark = red + green + blue < 384;
  const size = parseFloat(style.fontSize);
  return {
    dark,
    size,
    ink: style.color,
    paper: style.backgroundColor,
    faint: dark ? "#454b57" : "#ccd1d9",
    muted: dark ? "#a4abb8" : "#5c6470",
    accent: dark ? "#6db3f5" : "#1668b8",
    font: (scale = 1, weight = 400) => `${weight} ${size * scale}px ${style.fontFamily}`,
    // Steps of the golden angle keep cells with nearby numbers apart in hue.
    cells: Array.from(
      { length: HUES },
      (_, k) => `hsl(${(210 + k * 137.5) % 360} 58% ${(dark ? 60 : 42) + (k % 3) * 5}%)`,
    ),
  };
}

// From little to much, as red, green and blue: viridis, which keeps its order in grey.
const STOPS = [
  [68, 1, 84],
  [59, 82, 139],
  [33, 145, 140],
  [94, 201, 98],
  [253, 231, 37],
];
export const RAMP = Array.from({ length: 128 }, (_, k) => {
  const at = (k / 127.01) * (STOPS.length - 1);
  const [low, high] = STOPS.slice(Math.floor(at));
  return low.map((value, c) => Math.round(value + (high[c] - value) * (at % 1)));
});

// A canvas that is as sharp as the screen, drawn on in CSS pixels.
export class Sheet {
  constructor(attributes = {}) {
    this.canvas = el("canvas", attributes);
    this.context = this.canvas.getContext("2d");
    this.width = this.height = 0;
  }

  begin(width = this.canvas.clientWidth, height = this.canvas.clientHeight) {
    const { canvas, context } = this;
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down)
      [canvas.width, canvas.height] = [across, down];
    [this.width, this.height] = [width, height];
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    return context;
  }
}

// An image held at its own resolution, and painted again only when its key changes.
export class Bitmap {
  canvas = el("canvas");

  paint(key, width, height, fillPixels) {
    if (key === this.key) return this.canvas;
    if (this.image?.width !== width || this.image.height !== height) {
      [this.canvas.width, this.canvas.height] = [width, height];
      this.image = new ImageData(width, height);
    }
    fillPixels(new Uint32Array(this.image.data.buffer));
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    this.key = key;
    return this.canvas;
  }
}

export const rgba = (red, green, blue, alpha = 255) =>
  (alpha << 24) | (blue << 16) | (green << 8) | red;

// Any opaque CSS colour as a pixel. A canvas reads it back in the form #rrggbb.
const reader = el("canvas").getContext("2d");
export function packed(colour) {
  reader.fillStyle = colour;
  return rgba(...[1, 3, 5].map((at) => Number.parseInt(reader.fillStyle.substr(at, 2), 16)));
}

export const pixelAt = (values, at, channels) =>
  channels === 3
    ? rgba(values[at * 3], values[at * 3 + 1], values[at * 3 + 2])
    : rgba(values[at], values[at], values[at]);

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
