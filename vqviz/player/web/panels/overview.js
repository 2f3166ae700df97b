// Beside the picture while nothing is selected: the distortion so far, and the algorithm.

import { el, setText } from "../dom.js";
import { Canvas } from "../drawing/canvas.js";
import { line, marker } from "../drawing/marks.js";
import { explained } from "../glossary.js";
import { KEY_HELP } from "../keys.js";

export class Overview {
  element = el(".overview");
  chart = new Canvas({ role: "img", "aria-label": "Distortion in each pass, on a log scale" });

  constructor(player) {
    this.player = player;
    this.model = player.model;
  }

  // A lesson's own text takes its place, unless the lesson goes through the algorithm's phases.
  get unwanted() {
    return this.player.setup.lesson && this.model.by !== "phase" && !this.player.expanded;
  }

  build() {
    const { listing, glossary, noun, unit, runs } = this.model.trajectory;
    const seen = new Set();
    this.lines = listing.map(({ phase, steps, text, pruning }) =>
      el(
        `li${pruning ? ".ruled" : ""}`,
        { "data-phase": phase },
        el("span", {}, explained(text, glossary, seen)),
        el("small.rare", { title: "Chen & Hsieh's step numbers" }, steps),
      ),
    );
    this.listing = el("ol.listing", {}, this.lines);
    this.value = el("b");
    const name = el(
      "span",
      {},
      explained("Distortion", glossary),
      el("small", {}, ` ${unit}${runs.length > 1 ? "; right dashed" : ""}`),
    );
    const keys = KEY_HELP.map(([key, use]) => el("span", {}, el("kbd", {}, key), ` ${use}`));
    this.hint = el(
      "p.hint",
      {},
      `Click any ${noun === "vector" ? "small dot" : noun} to see its own search.`,
    );
    this.element.replaceChildren(
      this.listing,
      this.hint,
      el(".gauge", {}, el("p", {}, name, this.value), el(".holder", {}, this.chart.element)),
      el("small.keys.rare", {}, keys),
    );
  }

  draw() {
    const { step, trajectory, by, plain } = this.model;
    this.listing.hidden = by !== "phase";
    this.listing.classList.toggle("plain", plain);
    this.hint.hidden =
      by === "phase" ||
      plain ||
      this.player.expanded ||
      this.model.view.zooms === "grid" ||
      this.model.racing;
    for (const item of this.lines) {
      if (item.dataset.phase === step.phase) item.setAttribute("aria-current", "step");
      else item.removeAttribute("aria-current");
    }
    const reached = step.moments.map((moment) => moment.partition);
    const texts = trajectory.runs.map(({ passes }, k) => passes[reached[k]]?.distortion ?? "–");
    setText(this.value, texts.join(" | "));
    this.plot(
      trajectory.runs.map(({ distortions }) => Array.from(distortions)),
      reached,
    );
  }

  plot(series, reached) {
    const { theme } = this.player;
    const context = this.chart.begin();
    const { width, height } = this.chart;
    const all = series.flat();
    const scaled = Math.min(...all) > 0 ? Math.log : (value) => value;
    const [low, high] = [scaled(Math.min(...all)), scaled(Math.max(...all))];
    const length = Math.max(2, ...series.map((values) => values.length));
    const x = (pass) => 5 + (pass / (length - 1)) * (width - 10);
    const y = (value) => height - 5 - ((scaled(value) - low) / (high - low || 1)) * (height - 10);
    series.forEach((values, run) => {
      const points = values.map((value, pass) => [x(pass), y(value)]);
      const [colour, dash] = run ? [theme.ink, [4, 3]] : [theme.accent, []];
      line(context, points, theme.faint, 2, dash);
      if (reached[run] === null) return;
      line(context, points.slice(0, reached[run] + 1), colour, 2, dash);
      marker(context, { shape: "circle", colour }, ...points[reached[run]], 4);
    });
  }
}
