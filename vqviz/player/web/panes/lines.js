// A line from vector to codeword for every distance that a pass began.

import { calm, clamp } from "../dom.js";
import { stroke } from "../drawing/marks.js";

const MELT_MS = 600;
const OPENING_MS = 1800;
const PART_WAY = 0.5; // in two dimensions an abandoned sum has done one component of the two

// How far a fate's line goes.
export const reachOf = (fate) => (!fate.begun ? 0 : fate.name === "cut_pde" ? PART_WAY : 1);

// Keeps the last lines, so that another rule's can melt out of them.
export class Lines {
  constructor(pane) {
    this.pane = pane;
  }

  // Returns what the picture depends on.
  update(current) {
    const { model, run, player } = this.pane;
    const lines = model.found("lines", run);
    const samePass = this.key === current.key;
    if (lines && lines !== this.lines) {
      const opening = !this.key && !model.touched && !player.setup.lesson;
      const before = opening ? everyLine(model, lines, current) : samePass && this.lines;
      this.before = before?.every === lines.every && !calm() ? before : null;
      [this.began, this.duration] = [performance.now(), opening ? OPENING_MS : MELT_MS];
      this.groups = grouped(model, lines, this.before ?? lines);
    }
    // While other rules' lines are on their way, the old ones stay.
    if (lines || !samePass || model.about("lines", run)?.problem) this.lines = lines;
    if (lines) this.key = current.key;
    const t = this.before ? clamp((performance.now() - this.began) / this.duration, 0, 1) : 1;
    this.progress = t * t * (3 - 2 * t);
    this.pane.moving ||= t < 1;
    return [Boolean(this.lines), this.began, this.progress];
  }

  paint(context, spots, strength) {
    if (this.lines)
      paintLines(this.pane, context, this.groups, spots, { progress: this.progress, strength });
  }
}

// The same vectors as full search has them: every codeword measured.
export function everyLine(model, { vectors, every }, { partition, codebook }) {
  const names = Object.keys(model.trajectory.fates);
  const fates = new Uint8Array(vectors.length * codebook.size).fill(names.indexOf("farther"));
  vectors.forEach(
    (i, row) => (fates[row * codebook.size + partition.labels[i]] = names.indexOf("start")),
  );
  return { vectors, fates, every };
}

// The vectors that share a codeword, a fate and an earlier fate: each group is one stroke.
export function grouped(model, lines, before = lines) {
  const fates = Object.values(model.trajectory.fates);
  const size = lines.fates.length / lines.vectors.length;
  const groups = new Map();
  lines.fates.forEach((now, at) => {
    const [from, to] = [fates[before.fates[at]], fates[now]];
    if (!from.begun && !to.begun) return;
    const codeword = at % size;
    const key = (codeword * fates.length + now) * fates.length + before.fates[at];
    if (!groups.has(key)) groups.set(key, { codeword, from, to, vectors: [] });
    groups.get(key).vectors.push(lines.vectors[(at - codeword) / size]);
  });
  const onTop = ({ to }) => (to.begun && to.name !== "farther" ? 1 : 0);
  return [...groups.values()].sort((a, b) => onTop(a) - onTop(b));
}

export function paintLines({ model, lens, theme }, context, groups, spots, options) {
  const { progress = 1, strength = 1, upTo = Infinity } = options;
  const { points } = model.trajectory.plane;
  const reach = ({ from, to }) => reachOf(from) + (reachOf(to) - reachOf(from)) * progress;
  const ink = groups.reduce((total, group) => total + reach(group) * group.vectors.length, 0);
  const faint = clamp(0.7 * (700 / ink) ** 0.75, 0.07, 0.85);
  // Lines no wider than a pixel are drawn many times faster.
  const width = ink < 250 ? 1.8 : 1 / (ink < 4000 ? 1 : devicePixelRatio);
  for (const group of groups) {
    const share = reach(group);
    if (!share) continue;
    const fate = group.to.begun ? group.to : group.from;
    const [x, y] = spots[group.codeword];
    context.beginPath();
    for (const i of group.vectors) {
      if (i >= upTo) break;
      const [fromX, fromY] = [lens.x(points[2 * i]), lens.y(points[2 * i + 1])];
      context.moveTo(fromX, fromY);
      context.lineTo(fromX + (x - fromX) * share, fromY + (y - fromY) * share);
    }
    context.globalAlpha =
      strength * (fate.name === "farther" ? faint : clamp(faint * 1.5, 0.55, 1));
    stroke(context, lineColour(fate, theme), width);
  }
  context.globalAlpha = 1;
}

// Grey is the fate's colour, but a line this thin needs the page's stronger grey.
const lineColour = (fate, theme) => (fate.name === "farther" ? theme.muted : fate.colour);

const LINE_LABELS = {
  start: "to its own",
  farther: "to a farther",
  closer: "to a closer",
  cut_pde: "given up by PDE",
};

export function lineMarks({ model, theme }, lines) {
  const marks = model.fates
    .filter((fate) => fate.begun)
    .map((fate) => ({
      shape: "line",
      colour: lineColour(fate, theme),
      reach: reachOf(fate),
      label: LINE_LABELS[fate.name] ?? fate.label,
    }));
  const sample = lines?.every > 1 && { label: `Lines of 1 vector in ${lines.every} are drawn` };
  return [...marks, sample];
}
