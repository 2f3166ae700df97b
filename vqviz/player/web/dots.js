// The vectors on the 2-D pane, coloured by cell or by work, and ringed where they changed cell.

import { clamp } from "./dom.js";
import { SWITCHED } from "./model.js";
import { HUES, packed, RAMP, ring, TAU } from "./paint.js";

const ROUND_DOTS = 2500; // beyond this many, squares written straight into pixels
const WORK_COLOURS = RAMP.map((colour) => `rgb(${colour})`);

export function paintVectors(pane, context, { partition, frame }, points) {
  const { model, theme, sheet, viewport } = pane;
  const drawn = model.film.plane.drawn ?? Array.from({ length: points.length / 2 }, (_, i) => i);
  const count = drawn.length;
  const room = Math.min(theme.size, Math.min(sheet.width, sheet.height) / 26);
  const radius = room * clamp((1.2 * viewport.zoom ** 0.3) / count ** 0.29, 0.06, 0.36);
  const dots = { points, drawn, radius, colours: [theme.muted], shadeOf: () => 0, ringed: [] };
  if (partition && model.shade === "work") {
    Object.assign(dots, { colours: WORK_COLOURS, shadeOf: (i) => partition.marks[i] % SWITCHED });
  } else if (partition) {
    Object.assign(dots, { colours: theme.cells, shadeOf: (i) => partition.labels[i] % HUES });
  }
  if (partition && partition === frame)
    dots.ringed = model.step.parted ?? drawn.filter((i) => partition.marks[i] >= SWITCHED);
  dots.ringColour = model.step.parted ? model.film.fates.closer.colour : theme.ink;

  const inspecting = model.selection && model.selection.codeword === undefined;
  context.globalAlpha = inspecting && count > 50 ? 0.3 : 1;
  (count > ROUND_DOTS ? paintSquares : paintDiscs)(pane, context, dots);
}

function paintDiscs(
  { lens, model },
  context,
  { points, drawn, radius, colours, shadeOf, ringed, ringColour },
) {
  for (const i of drawn) {
    context.fillStyle = colours[shadeOf(i)];
    context.beginPath();
    context.arc(lens.x(points[2 * i]), lens.y(points[2 * i + 1]), radius, 0, TAU);
    context.fill();
  }
  for (const i of ringed) {
    const spot = [lens.x(points[2 * i]), lens.y(points[2 * i + 1])];
    ring(context, spot, radius * 1.4 + 1.2, ringColour, model.step.parted ? 2 : 1.3);
  }
}

function paintSquares(
  pane,
  context,
  { points, drawn, radius, colours, shadeOf, ringed, ringColour },
) {
  const { lens, sheet, bitmap } = pane;
  const { width, height } = sheet.canvas;
  const [ratio, inks] = [devicePixelRatio, colours.map(packed)];
  const side = Math.max(Math.round(1.8 * radius * ratio), 1);
  const image = bitmap.paint({}, width, height, (pixels) => {
    const square = (i, size, ink) => {
      const x = Math.round(lens.x(points[2 * i]) * ratio - size / 2);
      const y = Math.round(lens.y(points[2 * i + 1]) * ratio - size / 2);
      if (x < 0 || y < 0 || x + size > width || y + size > height) return;
      for (let at = y * width + x, last = at + size * width; at < last; at += width) {
        for (let k = 0; k < size; k++) pixels[at + k] = ink;
      }
    };
    pixels.fill(0);
    for (const i of drawn) square(i, side, inks[shadeOf(i)]);
    const rim = packed(ringColour);
    for (const i of ringed) square(i, side + 2 * Math.round(ratio), rim);
    for (const i of ringed) square(i, side, inks[shadeOf(i)]);
  });
  context.drawImage(image, 0, 0, sheet.width, sheet.height);
}
