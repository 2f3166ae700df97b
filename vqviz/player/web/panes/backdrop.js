// Under everything in the 2-D pane: the cells and the axes.

import { number } from "../dom.js";
import { label, stroke, ticks } from "../drawing/marks.js";

export function paintCells(
  { model, theme, lens, withLines },
  context,
  { partition, labels, moment },
) {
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
  if (labels) {
    fillCells(
      cells.filter((k) => moment.fixed[k]),
      model.trajectory.fates.cut_fixed.colour,
      withLines ? 0.11 : 0.17,
    );
  }
  const chosen = model.selection?.codeword ?? model.question?.codeword ?? model.pointed;
  if (labels && cells.includes(chosen)) fillCells([chosen], theme.accent, 0.15);
  context.beginPath();
  cells.forEach(outline);
  if (model.trajectory.rival && !withLines) stroke(context, theme.muted, 1);
  else stroke(context, theme.faint, withLines ? 0.8 : 1.2);
}

export function paintAxes({ model, theme, lens, width, height }, context) {
  const [[left, top], [right, bottom]] = [lens.data([0, 0]), lens.data([width, height])];
  const { grid } = model.trajectory.plane;
  const narrow = width < 20 * theme.size;
  const axes = model.trajectory.plane.axes.map((name) => (narrow ? name.split(" (")[0] : name));
  const style = { colour: theme.muted, scale: 0.8 };
  const squared = grid === 1 && lens.scale > 12; // whole-number points get squared paper
  const along = (low, high, pixels) =>
    ticks(low, high, squared ? Math.min(high - low, pixels / 26) * 1.01 : pixels / 80);
  const [xs, ys] = [along(left, right, width), axes[1] ? along(bottom, top, height) : []];
  if (squared) {
    context.beginPath();
    for (const x of xs) context.rect(Math.round(lens.x(x)), 0, 1, height);
    for (const y of ys) context.rect(0, Math.round(lens.y(y)), width, 1);
    context.fillStyle = "#88888822";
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
