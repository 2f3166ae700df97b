// The colours and type of the page, for canvases.

export const HUES = 24;

export function readTheme(element) {
  const style = getComputedStyle(element);
  const [red, green, blue] = style.backgroundColor.match(/[\d.]+/g).map(Number);
  const dark = red + green + blue < 384;
  const size = parseFloat(style.fontSize);
  return {
    dark,
    size,
    ink: style.color,
    paper: style.backgroundColor,
    faint: dark ? "#454b57" : "#ccd1d9",
    muted: dark ? "#a4abb8" : "#5c6470",
    accent: dark ? "#6db3f5" : "#1668b8",
    font: (scale = 1, weight = 400) => `${weight} ${size * scale}px ${style.fontFamily}`,
    // Steps of the golden angle keep cells with nearby numbers apart in hue.
    cells: Array.from(
      { length: HUES },
      (_, k) => `hsl(${(210 + k * 137.5) % 360} 58% ${(dark ? 60 : 42) + (k % 3) * 5}%)`,
    ),
  };
}

// From little to much, as red, green and blue: viridis, which keeps its order in grey.
const STOPS = [
  [68, 1, 84],
  [59, 82, 139],
  [33, 145, 140],
  [94, 201, 98],
  [253, 231, 37],
];
export const RAMP = Array.from({ length: 128 }, (_, k) => {
  const at = (k / 127.01) * (STOPS.length - 1);
  const [low, high] = STOPS.slice(Math.floor(at));
  return low.map((value, c) => Math.round(value + (high[c] - value) * (at % 1)));
});
