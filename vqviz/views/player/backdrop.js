// The part of the 2-D pane that stands still during a step: axes, cells and vectors.

import { clamp, number } from "./dom.js";
import { SWITCHED } from "./model.js";
import { HUES, label, RAMP, stroke, TAU, ticks } from "./paint.js";

const WORK_SHADES = 32;
const ROUND_DOTS = 2500; // beyond this many, squares: they draw several times faster

export function paintBackdrop(pane, context, shot) {
  const { model, player } = pane;
  const edited = player.editor.points;
  if (!edited && shot.partition?.cells) paintCells(pane, context, shot);
  paintAxes(pane, context);
  paintVectors(pane, context, edited ? {} : shot, edited ?? model.film.plane.points);
}

function paintCells({ model, theme, lens }, context, { partition, frame, look }) {
  const { corners, offsets } = partition.cells;
  const outline = (k) => {
    context.moveTo(lens.x(corners[2 * offsets[k]]), lens.y(corners[2 * offsets[k] + 1]));
    for (let c = offsets[k] + 1; c < offsets[k + 1]; c++) {
      context.lineTo(lens.x(corners[2 * c]), lens.y(corners[2 * c + 1]));
    }
    context.closePath();
  };
  const cells = [...Array(offsets.length - 1).keys()];
  const fillCells = (chosen, colour, alpha) => {
    context.beginPath();
    chosen.forEach(outline);
    Object.assign(context, { fillStyle: colour, globalAlpha: alpha });
    context.fill();
    context.globalAlpha = 1;
  };
  const sameCodewords = partition === frame || !frame.parents;
  if (sameCodewords) {
    fillCells(
      cells.filter((k) => look.fixed[k]),
      model.film.fates.cut_fixed.colour,
      0.17,
    );
  }
  const chosen = model.selection?.codeword ?? model.question?.codeword ?? model.pointed;
  if (sameCodewords && cells.includes(chosen)) fillCells([chosen], theme.accent, 0.15);
  context.beginPath();
  cells.forEach(outline);
  stroke(context, theme.faint, 1.2);
}

function paintAxes({ model, theme, lens, sheet }, context) {
  const { width, height } = sheet;
  const [[left, top], [right, bottom]] = [lens.data([0, 0]), lens.data([width, height])];
  const { axes, grid } = model.film.plane;
  const style = { colour: theme.muted, scale: 0.8 };
  const squared = grid === 1 && lens.scale > 12; // whole-number points get squared paper
  const along = (low, high, pixels) =>
    ticks(low, high, squared ? Math.min(high - low, pixels / 26) * 1.01 : pixels / 80);
  const [xs, ys] = [along(left, right, width), axes[1] ? along(bottom, top, height) : []];
  if (squared) {
    context.beginPath();
    for (const x of xs) context.rect(Math.round(lens.x(x)), 0, 1, height);
    for (const y of ys) context.rect(0, Math.round(lens.y(y)), width, 1);
    context.fillStyle = "#8882";
    context.fill();
  }
  const edge = theme.size * 0.7;
  const clear = (at, end) => at > 3 * edge && at < end - 2.5 * edge;
  for (const x of xs.filter((x) => clear(lens.x(x), width))) {
    label(context, theme, number(x, 10), lens.x(x), height - edge, style);
  }
  for (const y of ys.filter((y) => clear(lens.y(y), height))) {
    label(context, theme, number(y, 10), 4, lens.y(y), { ...style, align: "left" });
  }
  label(context, theme, `${axes[0]} →`, width - 6, height - 2.5 * edge, {
    ...style,
    align: "right",
  });
  if (axes[1]) label(context, theme, `↑ ${axes[1]}`, 4, edge, { ...style, align: "left" });
}

function paintVectors({ model, theme, lens, sheet, viewport }, context, shot, points) {
  const { partition, frame } = shot;
  const count = points.length / 2;
  const room = Math.min(theme.size, Math.min(sheet.width, sheet.height) / 26);
  const radius = room * clamp((1.2 * viewport.zoom ** 0.3) / count ** 0.29, 0.06, 0.36);
  const byWork = model.shade === "work" && partition;
  const shadeOf = byWork
    ? (i) => ((partition.marks[i] % SWITCHED) * WORK_SHADES) >> 7
    : (i) => (partition ? partition.labels[i] % HUES : 0);
  const colourOf = (shade) =>
    byWork
      ? `rgb(${RAMP[(shade << 7) / WORK_SHADES + 2]})`
      : partition
        ? theme.cells[shade]
        : theme.muted;

  const shades = [];
  const visible = (x, y) => x > -9 && y > -9 && x < sheet.width + 9 && y < sheet.height + 9;
  for (let i = 0; i < count; i++) {
    const [x, y] = [lens.x(points[2 * i]), lens.y(points[2 * i + 1])];
    if (visible(x, y)) (shades[shadeOf(i)] ??= []).push(x, y);
  }
  const inspecting = model.selection && model.selection.codeword === undefined;
  context.globalAlpha = inspecting && count > 50 ? 0.3 : 1;
  shades.forEach((spots, shade) => {
    context.fillStyle = colourOf(shade);
    const side = Math.max(Math.round(1.8 * radius), 1);
    for (let k = 0; k < spots.length; k += 2) {
      if (count > ROUND_DOTS) {
        context.fillRect(
          Math.round(spots[k] - side / 2),
          Math.round(spots[k + 1] - side / 2),
          side,
          side,
        );
        continue;
      }
      context.beginPath();
      context.arc(spots[k], spots[k + 1], radius, 0, TAU);
      context.fill();
    }
  });

  if (!partition || partition !== frame) return;
  const ringed = model.step.parted ?? partition.marks.keys();
  Object.assign(context, { strokeStyle: theme.ink, lineWidth: count > ROUND_DOTS ? 0.7 : 1.3 });
  if (model.step.parted)
    Object.assign(context, { strokeStyle: model.film.fates.closer.colour, lineWidth: 2 });
  for (const i of ringed) {
    if (!model.step.parted && partition.marks[i] < SWITCHED) continue;
    const [x, y, reach] = [lens.x(points[2 * i]), lens.y(points[2 * i + 1]), radius * 1.4 + 1.2];
    context.beginPath();
    context.arc(x, y, reach, 0, TAU);
    context.stroke();
  }
}
