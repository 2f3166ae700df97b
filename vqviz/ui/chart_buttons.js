// The SVG and PNG buttons beside a chart's title.

import { saveChart } from "../charts/save.js";

export function mount({ data, parentElement }) {
  for (const button of parentElement.querySelectorAll("button")) {
    button.onclick = () => {
      const chart = parentElement.host.closest('[class*="st-key-chart-"]');
      const plot = chart.querySelector(".js-plotly-plot");
      if (plot) saveChart(plot, data, button.value);
    };
  }
}
