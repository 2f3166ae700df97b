// Saves a chart that Plotly has drawn, as a figure for a slide: dark on white whatever the page's
// theme, with its title, its data's name and its legend.

const AXIS = { gridcolor: "#e3e6eb", zerolinecolor: "#b8bec8", ticklabelstandoff: 6 };
const PAPER = {
  font: { family: "Arial, Helvetica, sans-serif", color: "#1f2530" },
  paper_bgcolor: "white",
  plot_bgcolor: "white",
};

const asText = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export function saveChart(plot, { title, about, name }, format) {
  const layout = {
    ...structuredClone(plot.layout),
    ...PAPER,
    template: { layout: { xaxis: AXIS, yaxis: AXIS } },
    title: {
      text: asText(title),
      font: { size: 22 },
      subtitle: { text: asText(about), font: { size: 13 } },
      x: 0.02,
    },
    legend: { font: { size: 14 }, traceorder: "normal" },
    margin: { t: 90, b: 70, l: 80, r: 30 },
  };
  const scale = format === "png" ? 2 : 1;
  const file = { format, filename: name, width: 960, height: 540, scale };
  return window.Plotly.downloadImage({ data: plot.data, layout }, file);
}
