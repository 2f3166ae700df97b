// The 2-D pane: cells, lines and vectors, the codewords over them, and what a click picks.

import { clamp } from "../dom.js";
import { Bitmap, Canvas } from "../drawing/canvas.js";
import { label, marker, path, ring, stroke } from "../drawing/marks.js";
import { row } from "../packing.js";
import { paintAxes, paintCells } from "./backdrop.js";
import { paintVectors } from "./dots.js";
import { codewordMarks } from "./legend.js";
import { Lines, lineMarks } from "./lines.js";
import { paintGuard, paintJumps, paintQuestion, paintSearch } from "./overlays.js";
import { nearestOnScreen, Pane } from "./pane.js";

const NUMBERED = 32;
const GLIDING_LINES = 3000; // more than this cannot be drawn anew in every frame

export class Plane extends Pane {
  zooms = "plane";
  backdrop = new Canvas();
  bitmap = new Bitmap();
  lines = new Lines(this);

  caption() {
    const { trajectory, plain } = this.model;
    if (trajectory.rival) return this.model.current().partition?.rivalled ?? "LBG";
    if (trajectory.runs.length === 1) return trajectory.plane.title;
    const { label } = trajectory.runs[this.run];
    const cost = !plain && this.model.found("cost", this.run);
    return cost ? `${label}: ${cost.counter}` : label;
  }

  get withLines() {
    return this.model.view.needs.includes("lines");
  }

  get numbered() {
    const { selection, step, trajectory } = this.model;
    return selection || step.phase === "escape" || !(this.withLines || trajectory.rival);
  }

  get withTrails() {
    return !this.withLines && !this.model.trajectory.rival && !this.model.asking;
  }

  get search() {
    const { search } = this.player.inspector;
    return search?.run === this.run ? search : null;
  }

  legend() {
    const { model, theme } = this;
    const { fates, noun, runs } = model.trajectory;
    if (this.player.inspector.search) return model.fates;
    const marks = [
      { shape: "dot", colour: this.withLines ? theme.ink : theme.cells[0], label: noun },
    ];
    marks.push(...codewordMarks(this));
    if (this.player.editor.placing)
      marks.push({ shape: "ring", colour: theme.accent, label: "starting codeword" });
    if (runs.length > 1)
      marks.push({
        shape: "ring",
        colour: fates.closer.colour,
        label: "cell differs between the runs",
      });
    if (this.withLines) return [...marks, ...lineMarks(this, model.found("lines", this.run))];
    const { searched, partition } = model.current();
    if (
      runs.length === 1 &&
      !model.trajectory.rival &&
      searched &&
      partition.switched.some(Boolean)
    )
      marks.push({ shape: "ring", colour: theme.ink, label: "just changed cell" });
    if (Number.isInteger(model.question?.codeword))
      marks.push({
        shape: "patch",
        colour: `${theme.accent}30`,
        label: `cell ${model.question.codeword}`,
      });
    return [...marks, this.withTrails && { shape: "line", colour: theme.ink, label: "trail" }];
  }

  // Sets the scale, and the size of a codeword's mark.
  focus(size) {
    const { width, height, theme } = this;
    this.lens = this.viewport.lens(width, height, Math.min(1.6 * theme.size, width / 16), -1);
    const room = Math.min(theme.size, Math.min(width, height) / 22);
    this.radius = room * clamp(1.7 / size ** 0.45, 0.17, 0.5);
  }

  paint(context) {
    const { model, player } = this;
    const current = model.current(this.run);
    this.focus(current.codebook.size);
    const crowded = this.withLines && model.found("cost", this.run)?.distances > GLIDING_LINES;
    const progress = crowded ? 1 : model.progress;
    const trails = Array.from({ length: current.codebook.size }, (_, k) =>
      this.trail(current, k, progress),
    );
    this.paintBackdrop(
      context,
      current,
      trails.map((trail) => trail.at(-1)),
      progress,
    );
    if (!model.empty) this.paintCodewords(context, current, trails);
    if (model.step.phase === "escape" && !model.empty) paintJumps(this, context, current);
    if (this.search) paintSearch(this, context, current);
    if (model.selection?.run === this.run) paintGuard(this, context, current);
    paintQuestion(this, context, current);
    player.editor.paint(this, context);
  }

  // All that lies under the codewords. On screen it is kept until something in it changes.
  paintBackdrop(context, current, spots, progress) {
    const { model, player, viewport, theme, width, height } = this;
    const edited = player.editor.points ?? (model.empty === "points" ? [] : null);
    const live = !edited && !model.empty;
    const key = [current.key, model.index, model.by, model.view.label, model.lit];
    key.push(Boolean(model.selection), Boolean(player.inspector.search), model.marksFixed);
    key.push(width, height, viewport.zoom, viewport.centre, viewport.box, theme.ink, theme.size);
    key.push(player.editor.version, model.question?.prompt, model.asking, model.empty, model.plain);
    if (this.withLines && live) key.push(this.lines.update(current), progress);

    const paintAll = (target) => {
      if (live && current.partition?.cells) paintCells(this, target, current);
      paintAxes(this, target);
      if (this.withLines && live) {
        const { moment, pass, run } = current;
        const { positions } = run.codebooks[pass.codebook];
        const moved = moment.codebook !== pass.codebook; // the lines led to where they were
        const ends = moved ? spots.map((_, k) => this.lens.at(row(positions, k, 2))) : spots;
        this.lines.paint(target, ends, model.selection || moved ? 0.22 : 1);
      }
      paintVectors(this, target, live ? current : {}, edited ?? model.trajectory.plane.points);
    };
    if (!this.onScreen) return paintAll(context);
    if (String(key) !== this.key) paintAll(this.backdrop.begin(width, height));
    this.key = String(key);
    context.drawImage(this.backdrop.element, 0, 0, width, height);
  }

  paintCodewords(context, { run, moment, pass, codebook }, trails) {
    const { model, theme, radius, search } = this;
    const { fates } = model.trajectory;
    const spots = trails.map((trail) => trail.at(-1));
    const tabled = model.step.phase === "table" && !model.plain && !model.question;
    if (tabled && codebook.size <= 64 && model.about("cost")?.table) {
      context.beginPath();
      spots.forEach((a, k) => spots.slice(k + 1).forEach((b) => path(context, [a, b])));
      context.globalAlpha = clamp(4 / codebook.size, 0.07, 0.7);
      stroke(context, fates.cut_tie.colour, 1.2);
    }
    context.globalAlpha = search ? 0.2 : 0.7;
    context.beginPath();
    for (const trail of trails) if (this.withTrails) path(context, trail);
    stroke(context, theme.ink, 1.5);
    context.globalAlpha = 1;

    if (search && moment.codebook === pass.codebook && !model.motion) return; // their fates mark them
    spots.forEach(([x, y], k) => {
      const mark = moment.fixed[k] ? fates.cut_fixed : { shape: "circle", colour: theme.ink };
      marker(context, mark, x, y, search ? radius / 2 : radius, theme.paper);
      if (!search && this.numbered) this.number(context, k, [x, y], codebook.size);
    });
    for (const k of run.passes[moment.judged]?.reseeded ?? []) {
      const { colour } = fates.closer;
      ring(context, spots[k], radius * 2.2, colour, 2.5);
      label(context, theme, "re-seeded", spots[k][0], spots[k][1] + radius * 3.6, { colour });
    }
  }

  number(context, k, [x, y], size) {
    if (size > NUMBERED * this.viewport.zoom) return;
    const offset = this.radius * 1.3;
    const below = k % 2 && this.model.current(this.run).pass.parents; // two halves lie close
    const [dx, dy, align] = below ? [-offset, offset, "right"] : [offset, -offset, "left"];
    label(context, this.theme, String(k), x + dx, y + dy, { align, weight: 600, scale: 0.9 });
  }

  // Where a codeword has been since it split or jumped, oldest first, and then where it is just now.
  trail({ run, moment, codebook }, k, progress) {
    const { motion, step } = this.model;
    const spot = ({ positions }, index) => this.lens.at(row(positions, index, 2));
    const trail = [spot(codebook, k)];
    const oldest =
      step.phase === "start" ? Infinity : Math.max(moment.pass - 4000 / codebook.size, 0);
    for (let index = moment.pass; index >= oldest && run.passes[index]; index--) {
      const pass = run.passes[index];
      if (pass.codebook !== moment.codebook) trail.unshift(spot(run.codebooks[pass.codebook], k));
      if (pass.parents || pass.jumps.length) break;
    }
    const before = motion && run.codebooks[motion.from.moments[this.run].codebook];
    if (!before || before.size > codebook.size) return trail;
    const parent = before.size === codebook.size ? k : run.passes[moment.pass].parents?.[k];
    if (parent < before.size) trail.push(between(spot(before, parent), trail.pop(), progress));
    return trail;
  }

  grab(at) {
    return this.model.question ? null : this.player.editor.grab(this, at);
  }

  click(at) {
    const { model, lens, run, player } = this;
    const codeword = nearestOnScreen(model.current(run).codebook.positions, lens, at);
    if (model.asking) return player.quiz.clicked(lens.data(at), codeword.gap < 30 && codeword);
    const vector = nearestOnScreen(model.trajectory.plane.points, lens, at);
    // A second click on a codeword reaches a vector that lies under it.
    const again = model.selection?.codeword === codeword.index;
    const onCodeword = codeword.gap <= this.radius + 2 && !again;
    player.pick(onCodeword ? { run, codeword: codeword.index } : { run, vector: vector.index });
  }
}

const between = (a, b, t) => a.map((value, k) => value + (b[k] - value) * t);
