// The SVG and PNG buttons under a chart. charts/save.js, which has `saveChart`, is put before this.

export default ({ data, parentElement }) => {
  for (const button of parentElement.querySelectorAll("button")) {
    button.onclick = () => {
      const chart = parentElement.host.closest('[class*="st-key-chart-"]');
      const plot = chart.querySelector(".js-plotly-plot");
      if (plot) saveChart(plot, data, button.value);
    };
  }
};
