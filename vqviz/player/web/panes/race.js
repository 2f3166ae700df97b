// One pass, vector by vector: full search beside the chosen rules, at the same multiplications a
// second. A rule's overhead is paid first. The race ends when the first of them finishes.

import { counted, number } from "../dom.js";
import { Bitmap } from "../drawing/canvas.js";
import { box, label, marker, stroke } from "../drawing/marks.js";
import { HUES } from "../drawing/theme.js";
import { row } from "../packing.js";
import { paintDots } from "./dots.js";
import { everyLine, grouped, lineMarks, paintLines } from "./lines.js";
import { codedImage } from "./picture.js";
import { Plane } from "./plane.js";

const RACE_MS = 4500;
const FULL_SEARCH = null; // in place of a run's number

// Moves a running race on to this frame. Returns whether that has ended it.
export function advanceRace(model, now) {
  const { race } = model;
  if (!race.running) return false;
  const elapsed = spent(model) === null ? 0 : Math.min(now - (race.frame ?? now), 100);
  race.frame = now;
  race.share = Math.min(race.share + (elapsed * model.speed) / RACE_MS, 1);
  race.running = race.share < 1 && model.current().searched;
  return !race.running;
}

// The multiplications that every side has had so far, or null while that is not known.
function spent(model) {
  const costs = model.trajectory.runs.map(
    (_, run) => model.found("work", run) && model.found("cost", run),
  );
  if (!costs.every(Boolean)) return null;
  const shortest = Math.min(
    costs[0].fullMultiplications,
    ...costs.map((cost) => cost.multiplications),
  );
  return Math.round(model.race.share * shortest);
}

export class Racer extends Plane {
  image = new Bitmap();

  constructor(player, kind, run) {
    super(player, kind, run ?? 0);
    this.full = run === FULL_SEARCH;
  }

  get viewport() {
    return this.model.viewport;
  }

  caption() {
    return this.full ? "Full search" : (this.model.found("cost", this.run)?.label ?? "");
  }

  legend() {
    const { model, theme } = this;
    const marks = [{ shape: "patch", colour: theme.accent, label: "multiplications so far" }];
    if (model.found("cost", this.run)?.overhead)
      marks.push({
        shape: "patch",
        colour: model.trajectory.fates.closer.colour,
        label: "overhead, paid first",
      });
    return this.withLines ? [...marks, ...lineMarks(this, model.found("lines", this.run))] : marks;
  }

  // How many of the drawn vectors have been searched, and what the whole pass costs this side.
  standing(multiplications) {
    const { model, run } = this;
    const cost = model.found("cost", run);
    if (this.full) {
      const total = cost.fullMultiplications;
      return { done: Math.floor((multiplications / total) * model.count), total, overhead: 0 };
    }
    const { work } = model.found("work", run);
    let [done, left] = [0, multiplications - cost.overhead];
    while (done < work.length && work[done] <= left) left -= work[done++];
    return { done, total: cost.multiplications, overhead: cost.overhead };
  }

  paint(context) {
    const { model, run, theme } = this;
    const current = model.current(run);
    const multiplications = spent(model);
    if (multiplications === null)
      return this.excuse(context, current.searched && model.about("work", run));
    const standing = this.standing(multiplications);
    const [whole, board] = [this.height, theme.size * 4.2];
    this.height -= board;
    context.save();
    context.translate(0, board);
    context.beginPath();
    context.rect(0, 0, this.width, this.height);
    context.clip();
    if (model.trajectory.picture) this.paintBlocks(context, current, standing.done);
    else this.paintPoints(context, current, standing.done);
    context.restore();
    this.height = whole;
    this.paintBoard(context, multiplications, standing);
  }

  paintBoard(context, multiplications, { done, total, overhead }) {
    const { model, theme, width } = this;
    const { count, noun, stride, fates, runs } = model.trajectory;
    const costs = runs.map((_, run) => model.found("cost", run));
    const longest = Math.max(
      costs[0].fullMultiplications,
      ...costs.map((cost) => cost.multiplications),
    );
    const bar = (colour, length) =>
      box(context, colour, 0, theme.size * 1.9, (length / longest) * width, theme.size * 0.75);
    bar(theme.faint, total);
    bar(theme.accent, multiplications);
    bar(fates.closer.colour, Math.min(overhead, multiplications));
    const finished = multiplications >= total;
    const narrow = width < theme.size * 17;
    let status = `${number(Math.min(done * stride, count))} of ${counted(count, noun)}`;
    if (multiplications < overhead) status = "Making the table";
    const style = { weight: 700, scale: narrow ? 1 : 1.35, align: "left", rim: false };
    const colour = finished ? fates.start.colour : theme.ink;
    label(context, theme, finished ? "Finished" : status, 0, theme.size * 0.9, {
      ...style,
      colour,
    });
    const tally = `${number(multiplications)} of ${number(total)}${narrow ? "" : " multiplications"}`;
    label(context, theme, tally, 0, theme.size * 3.4, { align: "left", scale: 0.95, rim: false });
  }

  paintPoints(context, current, done) {
    const { model, theme } = this;
    const { partition, pass, run } = current;
    const { positions, size } = run.codebooks[pass.codebook];
    this.focus(size);
    const spots = Array.from({ length: size }, (_, k) => this.lens.at(row(positions, k, 2)));
    const lines = this.withLines && model.found("lines", this.run);
    if (lines && lines !== this.source)
      this.groups = grouped(model, this.full ? everyLine(model, lines, current) : lines);
    this.source = lines;
    if (lines)
      paintLines(this, context, this.groups, spots, { upTo: done, strength: this.full ? 2 : 1 });
    const colourOf = (i) => (i >= done ? HUES : partition.labels[i] % HUES);
    const colours = [...(lines ? theme.cells.map(() => theme.ink) : theme.cells), theme.faint];
    paintDots(this, context, {
      points: model.trajectory.plane.points,
      colours,
      colourOf,
      scale: lines ? 0.55 : 1,
    });
    for (const spot of spots)
      marker(context, { shape: "circle", colour: theme.ink }, ...spot, this.radius, theme.paper);
  }

  paintBlocks(context, current, done) {
    const { width, height, block, grid } = this.model.trajectory.picture;
    const lens = (this.lens = this.viewport.lens(this.width, this.height, 0, 1));
    const [[left, top], [right, bottom]] = [lens.at([0, 0]), lens.at([width, height])];
    context.imageSmoothingEnabled = lens.scale * devicePixelRatio < 1;
    context.drawImage(
      codedImage(this.image, this.model.trajectory.picture, current),
      left,
      top,
      right - left,
      bottom - top,
    );
    const [x, y] = lens.at([(done % grid[1]) * block[1], Math.floor(done / grid[1]) * block[0]]);
    const below = Math.min(y + block[0] * lens.scale, bottom);
    const { paper, faint } = this.theme;
    if (y < bottom) box(context, paper, x, y, right - x + 1, below - y + 1);
    if (below < bottom) box(context, paper, left - 1, below, right - left + 2, bottom - below + 1);
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    stroke(context, faint, 2);
  }

  grab() {}

  click() {}
}
