// The inspector's two charts: the sorted row with TIE's cut, and PDE's running sum.

import { number } from "../dom.js";
import { label, line, marker, stroke } from "../drawing/marks.js";
import { fatesSoFar } from "./search.js";

export function paintRow(canvas, theme, trajectory, search, cursor) {
  const context = canvas.begin();
  const { sorted, threshold, start, decisions } = search;
  const { fates } = fatesSoFar(search, cursor);
  const reached = new Set(
    decisions.filter(({ components }) => components).map(({ codewords }) => codewords[0]),
  );
  const last = sorted.rivals.findLastIndex((rival) => reached.has(rival));
  const count = Math.min(
    sorted.rivals.length,
    threshold === null ? 32 : Math.max(16, Math.ceil(last * 1.25) + 3),
  );
  const [top, width] = [theme.size * 1.25, canvas.width / count];
  const numbered = width > theme.size * 0.42 * (String(sorted.rivals.length - 1).length + 0.7);
  const bottom = canvas.height - (numbered ? theme.size : 2);
  const high = Math.min(sorted.spacings[count - 1], 3 * threshold) || 1;
  const ceiling = Math.max(high, 1.15 * threshold);
  const y = (spacing) => bottom - Math.min(spacing / ceiling, 1) * (bottom - top);

  const which = count < sorted.rivals.length ? `First ${count}` : "All";
  const title = `${which} ${threshold === null ? "codewords" : `spacings from ${start}`}`;
  label(context, theme, title, 0, theme.size * 0.55, {
    align: "left",
    colour: theme.muted,
  });
  for (let rank = 0; rank < count; rank++) {
    const [rival, x] = [sorted.rivals[rank], (rank + 0.5) * width];
    const mark = trajectory.fates[fates.get(rival)] ?? { shape: "circle", colour: theme.faint };
    const height = threshold === null ? (top + bottom) / 2 : y(sorted.spacings[rank]);
    context.fillStyle = mark.colour;
    if (threshold !== null)
      context.fillRect(
        x - Math.min(width * 0.2, 3),
        height,
        Math.min(width * 0.4, 6),
        bottom - height,
      );
    context.fillStyle = theme.paper; // a break in a bar that is taller than the chart
    if (threshold !== null && sorted.spacings[rank] > ceiling)
      context.fillRect(x - 4, top + 9, 8, 3);
    if (width > 5)
      marker(
        context,
        mark,
        x,
        Math.min(height, bottom - 4),
        Math.min(width * 0.3, theme.size * 0.33),
      );
    if (numbered)
      label(context, theme, String(rival), x, canvas.height - theme.size * 0.42, { scale: 0.8 });
  }
  if (threshold === null) return;
  const { colour } = trajectory.fates.cut_tie;
  line(
    context,
    [
      [0, y(threshold)],
      [canvas.width, y(threshold)],
    ],
    colour,
    1.5,
    [5, 3],
  );
  const name = `cut above ${number(search.batch.factor)}·D = ${number(threshold)}`;
  label(context, theme, name, canvas.width, theme.size * 0.55, {
    align: "right",
    colour,
    weight: 600,
  });
}

// `lit` says how many of the decision's components to show so far.
export function paintSum(canvas, theme, trajectory, search, decision, lit) {
  const context = canvas.begin();
  const heading = (text, x) =>
    label(context, theme, text, x, theme.size * 0.55, { align: "left", colour: theme.muted });
  if (!decision) return heading("No distance was computed", 0);
  const [k] = decision.codewords;
  const [codeword, shown] = [search.codeword(k), Math.min(decision.components, lit)];
  const [top, bottom] = [theme.size * 1.25, canvas.height - theme.size];
  const left = trajectory.picture
    ? paintBlocks(context, theme, trajectory, [search.vector, codeword], k, shown, canvas)
    : 0;

  // The heights of the bars. Where the sum stopped is the record's word, not worked out here.
  let total = 0;
  const sums = Array.from(
    codeword.subarray(0, decision.components),
    (value, m) => (total += (value - search.vector[m]) ** 2),
  );
  const best = decision.fate === "start" ? null : decision.bound;
  const high = Math.max(total, best) || 1;
  const y = (sum) => bottom - (sum / high) * (bottom - top - 2);
  const width = Math.min((canvas.width - left) / trajectory.dimension, theme.size * 6);
  heading(trajectory.picture ? "Sum" : `Running sum for codeword ${k}`, left);
  for (let m = 0; m < trajectory.dimension; m++) {
    const x = left + m * width;
    context.fillStyle = m < shown ? trajectory.fates[decision.fate].colour : theme.faint;
    const height = m < shown ? Math.max(bottom - y(sums[m]), 1.5) : 1.5;
    context.fillRect(x, bottom - height, width * 0.85, height);
    const roomy = width > theme.size * 5;
    const text = roomy
      ? m < shown
        ? `${m + 1}: ${number(sums[m])}`
        : `${m + 1}: not summed`
      : String(m + 1);
    if (width > theme.size * 1.2 || m === decision.components - 1) {
      label(context, theme, text, x + width * 0.42, canvas.height - theme.size * 0.42, {
        scale: 0.78,
      });
    }
  }
  if (best === null) return;
  line(
    context,
    [
      [left, y(best)],
      [canvas.width, y(best)],
    ],
    theme.ink,
    1.5,
    [5, 3],
  );
  label(context, theme, `best so far ${number(best)}`, canvas.width, theme.size * 0.55, {
    align: "right",
    weight: 600,
  });
}

// The block beside the candidate. Pixels that were not summed are dark. Returns the width taken.
function paintBlocks(context, theme, trajectory, pair, k, shown, canvas) {
  const { block, channels } = trajectory.picture;
  const room = Math.min(canvas.height - theme.size * 1.3, canvas.width / 5);
  const side = room / Math.max(...block);
  pair.forEach((values, which) => {
    const [left, top] = [which * (room + 8), theme.size * 1.2];
    label(context, theme, which ? `no. ${k}` : "block", left, theme.size * 0.55, {
      align: "left",
      colour: theme.muted,
    });
    for (let at = 0; at < block[0] * block[1]; at++) {
      const [x, y] = [left + (at % block[1]) * side, top + Math.floor(at / block[1]) * side];
      const colour = [0, 1, 2].map((c) => values[at * channels + (c % channels)]);
      const summed = at * channels < shown;
      context.fillStyle = `rgb(${summed || !which ? colour : colour.map((value) => value / 5)})`;
      context.fillRect(x, y, side + 0.3, side + 0.3);
      context.beginPath();
      context.rect(x + 0.5, y + 0.5, side - 1, side - 1);
      if (summed && which && side > 5) stroke(context, "#ffc828", 1);
    }
  });
  return 2 * (room + 8) + 4;
}
