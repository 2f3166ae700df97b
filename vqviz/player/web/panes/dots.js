// The vectors on the 2-D pane, coloured by cell, and ringed where they changed cell.

import { clamp } from "../dom.js";
import { packed } from "../drawing/canvas.js";
import { ring, TAU } from "../drawing/marks.js";
import { HUES } from "../drawing/theme.js";

const ROUND_DOTS = 2500; // beyond this many, a screen gets squares written straight into pixels

export function paintVectors(pane, context, { partition, searched }, points) {
  const { model, theme, withLines } = pane;
  const dots = {
    points,
    colours: [withLines ? theme.ink : theme.muted],
    scale: withLines ? 0.6 : 1,
  };
  if (partition && !withLines)
    Object.assign(dots, { colours: theme.cells, colourOf: (i) => partition.labels[i] % HUES });
  const { parted } = model.step;
  if (searched && parted)
    Object.assign(dots, { ringed: parted, ringColour: model.trajectory.fates.closer.colour });
  else if (searched && !withLines && !model.trajectory.rival) {
    const ringed = drawnOf(model, points).filter((i) => partition.switched[i]);
    Object.assign(dots, { ringed, ringColour: theme.ink });
  }
  const inspecting = pane.player.inspector.search && points.length > 100;
  context.globalAlpha = inspecting ? 0.3 : 1;
  paintDots(pane, context, dots);
  context.globalAlpha = 1;
}

const drawnOf = (model, points) =>
  model.trajectory.plane.drawn ?? Array.from({ length: points.length / 2 }, (_, i) => i);

export function paintDots(pane, context, given) {
  const { model, theme, width, height, viewport } = pane;
  const drawn = drawnOf(model, given.points);
  const room = Math.min(theme.size, Math.min(width, height) / 26);
  const share = clamp((1.2 * viewport.zoom ** 0.3) / drawn.length ** 0.29, 0.06, 0.36);
  const radius = room * share * (given.scale ?? 1);
  const dots = { drawn, radius, colourOf: () => 0, ringed: [], ringColour: theme.ink, ...given };
  (drawn.length > ROUND_DOTS && pane.onScreen ? paintSquares : paintDiscs)(pane, context, dots);
}

function paintDiscs(
  { lens },
  context,
  { points, drawn, radius, colours, colourOf, ringed, ringColour },
) {
  const spot = (i) => [lens.x(points[2 * i]), lens.y(points[2 * i + 1])];
  for (const i of drawn) {
    context.fillStyle = colours[colourOf(i)];
    context.beginPath();
    context.arc(...spot(i), radius, 0, TAU);
    context.fill();
  }
  for (const i of ringed) ring(context, spot(i), radius * 1.4 + 1.6, ringColour, 1.6);
}

function paintSquares(
  pane,
  context,
  { points, drawn, radius, colours, colourOf, ringed, ringColour },
) {
  const { lens, canvas, bitmap } = pane;
  const { width, height } = canvas.element;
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
    for (const i of drawn) square(i, side, inks[colourOf(i)]);
    const rim = packed(ringColour);
    for (const i of ringed) square(i, side + 2 * Math.round(ratio), rim);
    for (const i of ringed) square(i, side, inks[colourOf(i)]);
  });
  context.drawImage(image, 0, 0, pane.width, pane.height);
}
