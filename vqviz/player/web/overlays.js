// What the 2-D pane draws on top: a search, the guard's circle, a question, the opening hint.

import { number } from "./dom.js";
import { label, line, marker, ring } from "./paint.js";
import { fatesSoFar } from "./search.js";
import { row } from "./wire.js";

const spotOf = ({ lens }, points, index) => lens.at(row(points, index, 2));

function target({ theme }, context, spot) {
  ring(context, spot, theme.size * 0.55, theme.paper, 6);
  ring(context, spot, theme.size * 0.55, theme.ink, 2.5);
  marker(context, { shape: "circle", colour: theme.ink }, ...spot, 2.5);
}

// A circle for a squared distance, named at the top, clear of the codewords.
function circle(pane, context, centre, squared, colour, name) {
  const { lens, theme, sheet } = pane;
  const radius = Math.sqrt(squared) * lens.scale;
  ring(context, centre, radius, colour, 2.5);
  Object.assign(context, { fillStyle: colour, globalAlpha: 0.09 });
  context.fill();
  context.globalAlpha = 1;
  const [x, y] = [sheet.width / 2, theme.size];
  label(context, theme, name, x, y, { colour, weight: 600, scale: 0.95 });
}

export function paintSearch(pane, context, { reel, frame }) {
  const { model, theme, lens, search, radius } = pane;
  const { film, selection, cursor } = model;
  const { positions, size } = reel.books[frame.book];
  const { probe } = selection;
  const vector = probe
    ? lens.at(probe)
    : spotOf(pane, film.plane.points, search.batch.first + search.k);
  const start = spotOf(pane, positions, search.start);
  const { fates, leader } = fatesSoFar(search, cursor);
  const current = search.decisions[cursor - 1];

  if (film.plane.true && search.threshold !== null) {
    const times = number(Math.sqrt(search.batch.rules.tie_factor), 3);
    const name = `TIE cuts all outside the circle of radius ${times}d = ${number(Math.sqrt(search.threshold))}`;
    circle(pane, context, start, search.threshold, film.fates.cut_tie.colour, name);
  }
  line(context, [vector, start], film.fates.start.colour, 2.5);
  if (leader.codewords[0] !== search.start) {
    line(
      context,
      [vector, spotOf(pane, positions, leader.codewords[0])],
      film.fates.closer.colour,
      2.5,
    );
  }
  if (cursor > 1 && cursor < search.decisions.length && current.codewords.length === 1) {
    const rival = spotOf(pane, positions, current.codewords[0]);
    const { colour } = film.fates[current.fate];
    if (current.fate !== "cut_fixed") {
      line(context, [current.components ? vector : start, rival], colour, 2, [5, 4]);
    }
    ring(context, rival, radius * 2.3, colour, 2);
  }
  for (let k = 0; k < size; k++) {
    const spot = spotOf(pane, positions, k);
    if (fates.has(k)) marker(context, film.fates[fates.get(k)], ...spot, radius * 1.1, theme.paper);
    else ring(context, spot, radius * 0.85, theme.ink, 1.5);
    pane.number(context, k, spot, size);
  }
  target(pane, context, vector);
  if (film.plane.true && Math.hypot(vector[0] - start[0], vector[1] - start[1]) > 40) {
    const [x, y] = vector.map((value, k) => (value + start[k]) / 2);
    label(context, theme, "d", x, y, { colour: film.fates.start.colour, weight: 700, scale: 1.05 });
  }
}

export function paintGuard(pane, context, { reel, look, book }) {
  const { model, theme, radius } = pane;
  const { codeword } = model.selection;
  if (!(codeword < book.size)) return;
  const spot = spotOf(pane, book.positions, codeword);
  ring(context, spot, radius * 2.3, theme.accent, 3);
  const guard = reel.frames[look.judged]?.history.guard?.[codeword];
  if (!guard || !model.film.plane.true) return;
  const { colour } = model.film.fates.cut_fixed;
  circle(
    pane,
    context,
    spot,
    guard.bound,
    colour,
    `The guard's circle: radius √(α·R) = ${number(Math.sqrt(guard.bound))}`,
  );
  line(context, [spot, spotOf(pane, book.positions, guard.neighbour)], colour, 2, [5, 4]);
}

export function paintQuestion(pane, context, { book }) {
  const { model, theme, lens, radius, player } = pane;
  const { question, film } = model;
  const { answer } = player.quiz;
  if (question.kind === "point" && answer) {
    marker(context, { shape: "x", colour: theme.accent }, ...lens.at(answer), radius, theme.paper);
    label(context, theme, "yours", lens.x(answer[0]), lens.y(answer[1]) + 2.4 * radius);
  }
  if (!model.locked) return;
  for (const k of question.kind === "codewords" ? answer : []) {
    ring(context, spotOf(pane, book.positions, k), radius * 2.2, theme.accent, 3);
  }
  if (question.vector === null) return;
  const vector = spotOf(pane, film.plane.points, question.vector);
  if (question.codeword !== null) {
    line(
      context,
      [vector, spotOf(pane, book.positions, question.codeword)],
      film.fates.start.colour,
      2.5,
    );
  }
  target(pane, context, vector);
}

export function paintHint(pane, context) {
  const { model, theme, sheet } = pane;
  const { film } = model;
  if (film.picture || pane.reel) return;
  const [x, y] = spotOf(pane, film.plane.points, film.opening.suggested);
  const side = x > sheet.width / 2 ? -1 : 1;
  ring(context, [x, y], theme.size * 0.7, theme.accent, 3);
  const style = {
    colour: theme.accent,
    weight: 700,
    scale: 1.05,
    align: side > 0 ? "left" : "right",
  };
  label(context, theme, "Click any point", x + side * theme.size * 1.1, y, style);
}
