// What the 2-D pane draws on top: a search, the guard's circle, jumps, and a question.

import { number } from "../dom.js";
import { label, line, marker, ring } from "../drawing/marks.js";
import { row } from "../packing.js";
import { fatesSoFar } from "../panels/search.js";

const spotOf = ({ lens }, points, index) => lens.at(row(points, index, 2));

function target({ theme }, context, spot) {
  ring(context, spot, theme.size * 0.55, theme.paper, 6);
  ring(context, spot, theme.size * 0.55, theme.ink, 2.5);
  marker(context, { shape: "circle", colour: theme.ink }, ...spot, 2.5);
}

// A circle for a squared distance, named at the top, clear of the codewords.
function circle(pane, context, centre, squared, colour, name) {
  const { lens, theme, width } = pane;
  const radius = Math.sqrt(squared) * lens.scale;
  ring(context, centre, radius, colour, 2.5);
  Object.assign(context, { fillStyle: colour, globalAlpha: 0.09 });
  context.fill();
  context.globalAlpha = 1;
  const [x, y] = [width / 2, theme.size];
  label(context, theme, name, x, y, { colour, weight: 600, scale: 0.95 });
}

export function paintSearch(pane, context, { run, pass }) {
  const { model, theme, lens, search, radius } = pane;
  const { trajectory, selection } = model;
  const { cursor } = pane.player.inspector;
  const { positions, size } = run.codebooks[pass.codebook];
  const { probe } = selection;
  const vector = probe ? lens.at(probe) : spotOf(pane, trajectory.plane.points, selection.vector);
  const start = spotOf(pane, positions, search.start);
  const { fates, leader } = fatesSoFar(search, cursor);
  const current = search.decisions[cursor - 1];

  if (trajectory.plane.true && search.threshold !== null) {
    const times = number(Math.sqrt(search.batch.factor), 3);
    const name = `TIE cuts all outside the circle of radius ${times}d = ${number(Math.sqrt(search.threshold))}`;
    circle(pane, context, start, search.threshold, trajectory.fates.cut_tie.colour, name);
  }
  line(context, [vector, start], trajectory.fates.start.colour, 2.5);
  if (leader.codewords[0] !== search.start) {
    line(
      context,
      [vector, spotOf(pane, positions, leader.codewords[0])],
      trajectory.fates.closer.colour,
      2.5,
    );
  }
  if (cursor > 1 && cursor < search.decisions.length && current.codewords.length === 1) {
    const rival = spotOf(pane, positions, current.codewords[0]);
    const { colour } = trajectory.fates[current.fate];
    if (current.fate !== "cut_fixed") {
      line(context, [current.components ? vector : start, rival], colour, 2, [5, 4]);
    }
    ring(context, rival, radius * 2.3, colour, 2);
  }
  for (let k = 0; k < size; k++) {
    const spot = spotOf(pane, positions, k);
    if (fates.has(k))
      marker(context, trajectory.fates[fates.get(k)], ...spot, radius * 1.1, theme.paper);
    else ring(context, spot, radius * 0.85, theme.ink, 1.5);
    pane.number(context, k, spot, size);
  }
  target(pane, context, vector);
  if (trajectory.plane.true && Math.hypot(vector[0] - start[0], vector[1] - start[1]) > 40) {
    const [x, y] = vector.map((value, k) => (value + start[k]) / 2);
    label(context, theme, "d", x, y, {
      colour: trajectory.fates.start.colour,
      weight: 700,
      scale: 1.05,
    });
  }
}

export function paintGuard(pane, context, { run, moment, codebook }) {
  const { model, theme, radius } = pane;
  const { codeword } = model.selection;
  if (!(codeword < codebook.size)) return;
  const spot = spotOf(pane, codebook.positions, codeword);
  ring(context, spot, radius * 2.3, theme.accent, 3);
  const guard = run.passes[moment.judged]?.history.guard?.[codeword];
  if (!guard || !model.trajectory.plane.true) return;
  const { colour } = model.trajectory.fates.cut_fixed;
  circle(
    pane,
    context,
    spot,
    guard.reach,
    colour,
    `The guard's circle: radius √(α·R) = ${number(Math.sqrt(guard.reach))}`,
  );
  line(context, [spot, spotOf(pane, codebook.positions, guard.neighbour)], colour, 2, [5, 4]);
}

// Each codeword that escapes, from where it was of least use to the cell that needs it most.
export function paintJumps(pane, context, { run, pass, partition, codebook }) {
  const { colour } = pane.model.trajectory.fates.closer;
  const before = run.codebooks[partition.codebook].positions;
  for (const k of pass.jumps) {
    const [from, to] = [spotOf(pane, before, k), spotOf(pane, codebook.positions, k)];
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const back = ([x, y], length, turn = 0) => [
      x - length * Math.cos(angle + turn),
      y - length * Math.sin(angle + turn),
    ];
    const tip = back(to, pane.radius * 1.6);
    ring(context, from, pane.radius, colour, 2, [3, 3]);
    line(context, [back(from, -pane.radius), tip], colour, 2.5);
    line(context, [back(tip, 12, 0.45), tip, back(tip, 12, -0.45)], colour, 2.5);
  }
}

// A question's vector and answer, or a selected vector whose search is not on show.
export function paintQuestion(pane, context, { codebook, labels }) {
  const { model, theme, lens, radius, player } = pane;
  const { question, selection, asking } = model;
  const { plane, fates } = model.trajectory;
  const { answer } = player.quiz;
  if (question?.kind === "point" && answer.length) {
    marker(context, { shape: "x", colour: theme.accent }, ...lens.at(answer), radius, theme.paper);
    label(context, theme, "yours", lens.x(answer[0]), lens.y(answer[1]) + 2.4 * radius);
  }
  if (asking && question.kind.startsWith("codeword")) {
    for (const k of answer)
      ring(context, spotOf(pane, codebook.positions, k), radius * 2.2, theme.accent, 3);
  }
  const selected = selection?.run === pane.run && !pane.search ? selection.vector : null;
  const [index, codeword] = asking
    ? [question.vector, question.codeword]
    : [selected, labels?.[selected]];
  if (!Number.isInteger(index)) return;
  const vector = spotOf(pane, plane.points, index);
  if (Number.isInteger(codeword))
    line(context, [vector, spotOf(pane, codebook.positions, codeword)], fates.start.colour, 2.5);
  target(pane, context, vector);
  if (asking)
    label(context, theme, `vector ${index}`, vector[0], vector[1] + theme.size * 1.3, {
      weight: 700,
    });
}
