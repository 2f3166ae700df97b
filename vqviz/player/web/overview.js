// Beside the stage while nothing is selected: the algorithm with its line lit, and three gauges.

import { el, setText } from "./dom.js";
import { KEY_HELP } from "./keys.js";
import { line, marker, Sheet } from "./paint.js";

export class Overview {
  element = el(".overview");

  constructor(player) {
    this.player = player;
  }

  build() {
    const { film } = this.player.model;
    this.lines = film.listing.map(([phase, steps, text]) =>
      el("li", { "data-phase": phase }, el("span", {}, text), el("small", {}, steps)),
    );
    this.gauges = film.reels[0].gauges.map(({ title, log }) => {
      const [value, sheet] = [el("b"), new Sheet({ "aria-hidden": "true" })];
      const name = el("span", {}, title, log && el("small", {}, " log scale"));
      return {
        value,
        sheet,
        element: el(".gauge", {}, el("p", {}, name, value), el(".easel", {}, sheet.canvas)),
      };
    });
    const method = film.reels.length > 1 ? "Left: solid. Right: dashed" : film.reels[0].label;
    this.element.replaceChildren(
      el("p.heading", {}, el("b", {}, "LBG"), el("small", {}, "Chen & Hsieh's steps")),
      el("ol.listing", {}, this.lines),
      el("p.heading", {}, el("b", {}, "Pass by pass"), el("small", {}, method)),
      ...this.gauges.map(({ element }) => element),
      el(
        "small.keys",
        {},
        KEY_HELP.map(([keys, use]) => el("span", {}, el("kbd", {}, keys), ` ${use}`)),
      ),
    );
  }

  draw() {
    const { step, film } = this.player.model;
    for (const item of this.lines)
      item.ariaCurrent = item.dataset.phase === step.phase ? "step" : null;
    // A gauge reads the last partition made, so before the first it has nothing to show.
    const reached = step.looks.map((look) => look.labels);
    this.gauges.forEach(({ value, sheet }, g) => {
      const series = film.reels.map((reel) => reel.gauges[g]);
      setText(value, series.map(({ texts }, r) => texts[reached[r]] ?? "–").join(" | "));
      this.plot(sheet, series, reached);
    });
  }

  plot(sheet, series, reached) {
    const { theme } = this.player;
    const context = sheet.begin();
    const scaled = series.every(({ log }) => log) ? Math.log : (value) => value;
    const extent = series.flatMap(({ range, values }) => range ?? values).map(scaled);
    const [low, high] = [Math.min(...extent), Math.max(...extent)];
    const length = Math.max(2, ...series.map(({ values }) => values.length));
    const x = (pass) => 5 + (pass / (length - 1)) * (sheet.width - 10);
    const y = (value) =>
      sheet.height - 5 - ((scaled(value) - low) / (high - low || 1)) * (sheet.height - 10);
    if (series[0].range)
      line(
        context,
        [
          [0, y(0)],
          [sheet.width, y(0)],
        ],
        theme.faint,
        1,
        [2, 3],
      );
    series.forEach(({ values }, r) => {
      const points = values.map((value, pass) => [x(pass), y(value)]);
      const [colour, dash] = r ? [theme.ink, [4, 3]] : [theme.accent, []];
      line(context, points, theme.faint, 2, dash);
      if (reached[r] === null) return;
      line(context, points.slice(0, reached[r] + 1), colour, 2, dash);
      marker(context, { shape: "circle", colour }, ...points[reached[r]], 4);
    });
  }
}
