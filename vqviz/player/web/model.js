// What the player is showing: the run, the step, the rules and the selection. It draws nothing.
// Every picture, sentence, counter and link is made from this one state.

import { Answers } from "./answers.js";
import { calm, clamp } from "./dom.js";
import { GridViewport, Viewport } from "./panes/viewport.js";

const GLIDE_MS = 320;
const WHOLE_PHASES = ["start", "escape", "partition"]; // the steps when going by iteration
const RULED_PHASES = ["table", "fixed"];

export class Model {
  by = "iteration";
  tool = "inspect";
  speed = 1;
  rules = []; // the method on show, for each run
  selection = null; // { run, vector }, { run, codeword } or { run, probe }
  rival; // the codeword whose decision is being stepped through
  pointed = null; // the codeword whose tile is pointed at
  question = null;
  empty = ""; // "points" or "codewords" while a drawing has none, and so no run
  touched = false;
  plain = false; // no rules and no fixed marks, for a lesson that has not come to them
  sparing = false; // marks only for the rules that are on
  race = { share: 0, running: false };
  viewports = { plane: new Viewport(), picture: new Viewport(), grid: new GridViewport() };

  constructor(redraw) {
    this.redraw = redraw;
  }

  load(trajectory, refit) {
    if (trajectory.key !== this.trajectory?.key) this.answers = new Answers();
    this.trajectory = trajectory;
    this.count = trajectory.runs[0].passes[0].labels.length;
    const { plane, picture } = trajectory;
    if (!refit && this.viewports.grid.box) return;
    if (plane) this.viewports.plane.fit(plane.box);
    if (picture) this.viewports.picture.fit([0, 0, picture.width, picture.height]);
    this.viewports.grid.fit([0, 0, 1, 1]);
  }

  // A place has the keys of a link's position: see experiment/links.py.
  stand(place) {
    const { trajectory } = this;
    const { opening, stride } = trajectory;
    const phase = place.phase ?? (place.pass === undefined ? opening.phase : "partition");
    const byPhase = place.by === "phase" || !WHOLE_PHASES.includes(phase);
    this.by = byPhase && trajectory.runs.length === 1 ? "phase" : "iteration";
    this.tool = place.tool ?? "inspect";
    this.plain = Boolean(place.plain);
    this.view = this.views.find(({ keys }) => keys.includes(place.view)) ?? this.views[0];
    this.locate(place.pass ?? opening.pass, phase);
    const run = Math.min(place.run ?? 0, trajectory.runs.length - 1);
    const vector = Math.floor(place.vector / stride);
    this.selection = null;
    if (vector < this.count) this.selection = { run, vector };
    else if (place.codeword >= 0) this.selection = { run, codeword: place.codeword };
    else if (place.probe && trajectory.plane?.grid) this.selection = { run, probe: place.probe };
    this.rival = place.rival;
    if (place.zoom) this.viewport.restore(place.zoom);
    this.motion = null;
    this.restartRace();
  }

  // The same keys again, less those that have their usual value.
  get place() {
    const { step, selection, view, trajectory } = this;
    const unless = (usual, value) => (value === usual ? undefined : value);
    const place = {
      pass: step.pass,
      phase: unless("partition", step.phase),
      by: unless("iteration", this.by),
      view: unless(this.views[0].keys[0], view.keys[0]),
      plain: this.plain ? 1 : undefined,
      tool: unless("inspect", this.tool),
      run: unless(0, selection?.run),
      vector: selection?.vector && selection.vector * trajectory.stride,
      codeword: selection?.codeword,
      probe: selection?.probe,
      rival: selection ? this.rival : undefined,
      zoom: this.viewport.state,
    };
    return Object.fromEntries(Object.entries(place).filter(([, value]) => value !== undefined));
  }

  get views() {
    const shown = (view) => !view.pruning || !(this.plain || this.question);
    return this.trajectory.views.filter(shown);
  }

  get viewport() {
    return this.viewports[this.view.zooms];
  }

  // Stands on that phase of that pass, or as near to it as the steps allow.
  locate(pass, phase) {
    const whole = (step) => WHOLE_PHASES.includes(step.phase);
    const untaught = (step) => this.plain && !this.question && RULED_PHASES.includes(step.phase);
    const shown = (step) => (this.by === "phase" ? !untaught(step) : whole(step));
    this.steps = this.trajectory.steps.filter(shown);
    const exact = this.steps.findIndex((step) => step.pass === pass && step.phase === phase);
    const near = this.steps.findLastIndex((step) => step.pass <= pass && whole(step));
    this.index = exact < 0 ? near : exact;
  }

  get step() {
    return this.steps[this.index];
  }

  // While a question waits for its answer, nothing may give it away.
  get asking() {
    return Boolean(this.question) && this.question.right === undefined;
  }

  get locked() {
    return this.asking || Boolean(this.empty);
  }

  // The fates that the rules on show can give.
  get fates() {
    const { fates, rules } = this.trajectory;
    const on = this.rules.flatMap((method) => method.split("+"));
    const possible = ({ name }) => {
      const causes = rules.filter(({ fate }) => fate === name);
      return !causes.length || causes.some((rule) => on.includes(rule.name));
    };
    return Object.values(fates).filter(possible);
  }

  // Not beside a rival, where only the cells are at issue, nor in a lesson on other rules.
  get marksFixed() {
    if (this.plain || (this.trajectory.rival && !this.view.pruning)) return false;
    return !this.sparing || this.fates.includes(this.trajectory.fates.cut_fixed);
  }

  // One run's part of the current step. `partition` is the last pass that has been searched.
  current(which = 0) {
    const run = this.trajectory.runs[which];
    const moment = { ...this.step.moments[which], ...(!this.marksFixed && { fixed: [] }) };
    const pass = run.passes[moment.pass];
    const partition = run.passes[moment.partition] ?? null;
    const key = `${this.trajectory.key} ${which} ${moment.painted} ${moment.partition}`;
    const searched = partition === pass;
    // Just after a split, the cells on show are numbered by the codebook before it.
    const labels = searched || !pass.parents ? partition?.labels : undefined;
    const codebook = run.codebooks[moment.codebook];
    return { run, moment, pass, partition, searched, labels, codebook, key };
  }

  // What Python knows of the pass on show, or nothing while the answer is on its way.
  about(kind, run = 0, more = {}) {
    const pass = this.step.moments[run].pass;
    return this.answers.get({ kind, run, rules: this.rules[run], pass, ...more });
  }

  // The same, but only once the pass has been searched, and never a refusal.
  found(kind, run = 0) {
    const answer = this.current(run).searched && !this.empty && this.about(kind, run);
    return answer && !answer.problem ? answer : null;
  }

  // The codeword to light up: the one pointed at or selected, or the selected vector's.
  get lit() {
    const { selection, pointed } = this;
    if (this.asking) return this.question.codeword;
    return pointed ?? selection?.codeword ?? this.current().labels?.[selection?.vector] ?? null;
  }

  go(index) {
    if (this.locked) return;
    const from = this.step;
    this.index = clamp(index, 0, this.steps.length - 1);
    const glides = from !== this.step && this.view.zooms === "plane" && !this.racing && !calm();
    const duration = (GLIDE_MS * (this.step.phase === "escape" ? 3 : 1)) / Math.max(this.speed, 1);
    this.motion = glides ? { from, began: performance.now(), duration } : null;
    this.restartRace();
    this.set({ touched: true, rival: undefined });
  }

  jump(index) {
    this.pause();
    this.go(index);
  }

  stepBy(by) {
    const { pass, phase } = this.step;
    this.by = by;
    this.locate(pass, phase);
    this.set({ touched: true });
  }

  show(view) {
    this.pause();
    this.view = view;
    this.restartRace();
    this.set({ touched: true });
  }

  select(selection, rival) {
    if (this.locked) return;
    this.pause();
    this.set({ selection, rival, touched: true });
  }

  // From 0 to 1, eased. It is 1 when nothing moves.
  get progress() {
    const { motion } = this;
    const t = motion ? clamp((performance.now() - motion.began) / motion.duration, 0, 1) : 1;
    return 1 - (1 - t) ** 2;
  }

  get racing() {
    return this.view.keys[0] === "race";
  }

  restartRace() {
    this.race = { share: calm() ? 1 : 0, running: this.racing && !calm() };
  }

  get playing() {
    return Boolean(this.timer) || this.race.running;
  }

  play() {
    if (this.locked) return;
    if (this.racing) {
      if (!this.current().searched) this.locate(this.step.pass, "partition");
      this.race = { share: this.race.share % 1, running: true };
      return;
    }
    const advance = () => {
      this.timer = this.index < this.steps.length - 2 && setTimeout(advance, 900 / this.speed);
      this.go(this.index + 1);
    };
    if (this.index === this.steps.length - 1) this.index = -1;
    advance();
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.race.running = false;
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
    this.redraw();
  }

  set(changes) {
    Object.assign(this, changes);
    this.redraw();
  }
}
