// A screen's charts, each with its reading and its files.

import { saveChart } from "../../../charts/save.js";
import { button, el } from "../../../player/web/dom.js";
import { load } from "./files.js";

const CONFIG = { displayModeBar: false, responsive: true };
const GRID = { gridcolor: "#8a8f9840", zerolinecolor: "#8a8f98" };

export class Charts {
  element = el(".charts");
  plots = [];

  constructor(plotly) {
    this.plotly = plotly;
    this.scheme = matchMedia("(prefers-color-scheme: dark)");
    this.scheme.onchange = () => this.draw();
  }

  async show(charts) {
    for (const { plot } of this.plots) window.Plotly?.purge(plot);
    this.plots = charts.map((chart) => ({
      chart,
      plot: el(".plot", { role: "img", "aria-label": chart.reading }),
    }));
    this.element.replaceChildren(...this.plots.map(framed));
    await this.draw();
  }

  async draw() {
    if (!this.plots.length) return;
    await load(this.plotly);
    const { color, fontFamily } = getComputedStyle(this.element);
    const clear = { paper_bgcolor: "#0000", plot_bgcolor: "#0000" };
    const look = { ...clear, font: { color, family: fontFamily }, xaxis: GRID, yaxis: GRID };
    for (const { chart, plot } of this.plots) {
      const { data, layout } = structuredClone(chart.figure);
      window.Plotly.react(plot, data, { ...layout, template: { layout: look } }, CONFIG);
    }
  }
}

function framed({ chart, plot }) {
  const { title, about, reading, csv } = chart;
  const name = title.toLowerCase().replace(/\W+/g, "-");
  const saver = (format) =>
    button(format, `Save as ${format}`, () => {
      if (plot.data) saveChart(plot, { title, about, name }, format.toLowerCase());
    });
  const href = `data:text/csv;charset=utf-8,${encodeURIComponent(csv)}`;
  const table = el("a", { href, download: `${name}.csv` }, "CSV");
  return el(
    "section.chart",
    {},
    el("header", {}, el("h2", {}, title), table, saver("SVG"), saver("PNG")),
    plot,
    el("p", {}, about ? `${reading} Data: ${about}` : reading),
  );
}
