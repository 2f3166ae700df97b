// What the player is showing: the film, the step, and what is selected. It draws nothing.

import { calm, clamp } from "./dom.js";

const GLIDE_MS = 320;
export const SWITCHED = 128; // a frame's marks: this flag, plus work from 0 to 127

export class Model {
  by = "iteration";
  shade = "cell";
  tool = "inspect";
  speed = 1;
  selection = null; // { reel, vector }, { reel, codeword } or { reel, probe }
  search = null; // the selected vector's, once it has arrived
  cursor = 0; // how many of its decisions are on show
  pointed = null; // the codeword whose tile is pointed at
  question = null;
  touched = false;
  plain = false; // no side panel and no fixed marks, for a lesson that has not come to them

  constructor(redraw) {
    this.redraw = redraw;
  }

  load(film, place) {
    this.film = film;
    this.motion = null;
    this.by = film.reels.length > 1 ? "iteration" : (place.by ?? this.by);
    if (place.phase && !["start", "partition"].includes(place.phase)) this.by = "phase";
    this.shade = place.shade ?? this.shade;
    this.tool = place.tool ?? this.tool;
    this.plain = place.plain ?? this.plain;
    this.rival = place.rival; // the codeword whose decision the next search should open at
    this.view = film.views.find(({ key }) => key === place.view) ?? film.views[0];
    this.count = film.reels[0].frames[0].labels.length;
    this.locate(place.pass ?? film.opening.pass, place.phase ?? "partition");
    const vector = Math.floor(place.vector / film.stride);
    const reel = Math.min(place.reel ?? 0, film.reels.length - 1);
    this.selection = null;
    if (vector < this.count) this.selection = { reel, vector };
    else if (place.codeword >= 0) this.selection = { reel, codeword: place.codeword };
    else if (place.probe) this.selection = { reel, probe: place.probe };
  }

  // Stands on that phase of that pass, or as near to it as the film allows.
  locate(pass, phase) {
    const whole = (step) => step.phase === "start" || step.phase === "partition";
    this.steps = this.film.steps.filter((step) => this.by === "phase" || whole(step));
    const exact = this.steps.findIndex((step) => step.pass === pass && step.phase === phase);
    const near = this.steps.findLastIndex((step) => step.pass <= pass && whole(step));
    this.index = exact < 0 ? near : exact;
  }

  get place() {
    const { vector, ...rest } = this.selection ?? {};
    const { step, by, shade, view, film, plain } = this;
    const chosen = vector === undefined ? rest : { ...rest, vector: vector * film.stride };
    const key = view === film.views[0] ? undefined : view.key; // so that a new film opens on its own first
    return { pass: step.pass, phase: step.phase, by, shade, plain, view: key, ...chosen };
  }

  get step() {
    return this.steps[this.index];
  }

  // While a question waits for its answer, nothing may give it away.
  get locked() {
    return Boolean(this.question) && !this.question.marking;
  }

  // One run's part of the current step.
  shot(reelIndex = 0) {
    const reel = this.film.reels[reelIndex];
    const look = { ...this.step.looks[reelIndex], ...(this.plain && { fixed: [] }) };
    const frame = reel.frames[look.frame];
    const partition = look.labels === null ? null : reel.frames[look.labels];
    const key = `${this.film.key} ${reelIndex} ${look.painted} ${look.labels}`;
    return { reel, look, frame, partition, key, book: reel.books[look.book] };
  }

  // The codeword to light up: the one pointed at or selected, or the selected vector's.
  get lit() {
    const { selection, pointed } = this;
    if (this.locked) return this.question.codeword ?? null;
    const own = this.shot().partition?.labels[selection?.vector];
    return pointed ?? selection?.codeword ?? own ?? null;
  }

  go(index) {
    if (this.locked) return;
    const from = this.step;
    this.index = clamp(index, 0, this.steps.length - 1);
    const glides = from !== this.step && this.view.panes.includes("plane");
    if (glides) this.animate({ from }, GLIDE_MS / Math.max(this.speed, 1));
    this.set({ touched: true });
  }

  stepBy(by) {
    const { pass, phase } = this.step;
    this.by = by;
    this.locate(pass, phase);
    this.set({ touched: true });
  }

  select(selection) {
    if (this.locked) return;
    this.pause();
    this.set({ selection, search: selection && this.search, touched: true });
  }

  animate(motion, duration) {
    this.motion = calm() ? null : { ...motion, began: performance.now(), duration };
  }

  // From 0 to 1, eased. It is 1 when nothing moves.
  get progress() {
    const { motion } = this;
    const t = motion ? clamp((performance.now() - motion.began) / motion.duration, 0, 1) : 1;
    return 1 - (1 - t) ** 2;
  }

  play() {
    if (this.locked) return;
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
  }

  toggle() {
    if (this.timer) this.pause();
    else this.play();
    this.redraw();
  }

  set(changes) {
    Object.assign(this, changes);
    this.redraw();
  }
}
