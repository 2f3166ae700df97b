// A vector and its codeword with no search: before the partition, or before a lesson has rules.

import { button, capitalised, el, number, refill } from "../dom.js";
import { Canvas } from "../drawing/canvas.js";
import { box, label } from "../drawing/marks.js";
import { explained } from "../glossary.js";
import { row } from "../packing.js";

export const closer = (model) => button("✕", "Close the inspector", () => model.select(null));

export function nameOfSelection({ selection, trajectory }) {
  const { noun, stride, plane, dimension } = trajectory;
  const name = selection.probe ? "Probe" : `${capitalised(noun)} ${selection.vector * stride}`;
  if (!plane?.true) return name;
  const point = selection.probe ?? row(plane.points, selection.vector, 2).slice(0, dimension);
  return `${name} (${Array.from(point, (value) => number(value)).join(", ")})`;
}

export function indexOf(codeword, size) {
  const bits = Math.ceil(Math.log2(size));
  return bits ? codeword.toString(2).padStart(bits, "0") : "";
}

export class Match {
  element = el("section.inspector.match", { "aria-label": "Vector", "data-testid": "match" });
  pair = new Canvas({ role: "img", "aria-label": "The block beside its codeword" });

  constructor(player) {
    this.player = player;
    this.model = player.model;
  }

  draw() {
    const { model } = this;
    const { selection, trajectory, step } = model;
    const { labels, searched, codebook } = model.current(selection.run);
    const codeword = labels?.[selection.vector];
    const index = searched && codeword >= 0 && indexOf(codeword, codebook.size);
    const lines = [];
    if (codeword >= 0)
      lines.push(
        searched
          ? `Its nearest is codeword ${codeword}.`
          : `It is still in cell ${codeword}, from the last pass.`,
      );
    if (index) lines.push(`A file stores only the index, ${index}.`);
    if (!searched) lines.push("Its search comes with this pass's partition.");
    const onward = () =>
      model.jump(
        model.steps.findIndex((each) => each.pass >= step.pass && each.phase === "partition"),
      );
    const pictured = trajectory.picture && codeword >= 0;
    refill(
      this.element,
      el("header", {}, el("b", {}, nameOfSelection(model)), closer(model)),
      el("p.why", {}, explained(lines.join(" "), trajectory.glossary)),
      !searched && button("Go to the partition", "Go to the partition", onward),
      pictured && el(".holder", {}, this.pair.element),
    );
    if (pictured) this.paint(selection.vector, codeword, codebook.tiles);
  }

  paint(vector, codeword, tiles) {
    const { theme } = this.player;
    const { pixels, width, height, channels, block, grid } = this.model.trajectory.picture;
    const context = this.pair.begin();
    const room = Math.min(this.pair.width / 2 - 8, this.pair.height - 2 * theme.size);
    const side = room / Math.max(...block);
    const [top, left] = [Math.floor(vector / grid[1]) * block[0], (vector % grid[1]) * block[1]];
    const sources = {
      "The block": (y, x) =>
        row(
          pixels,
          Math.min(top + y, height - 1) * width + Math.min(left + x, width - 1),
          channels,
        ),
      [`Codeword ${codeword}`]: (y, x) =>
        row(tiles, (codeword * block[0] + y) * block[1] + x, channels),
    };
    Object.entries(sources).forEach(([name, pixel], which) => {
      const from = which * (room + 16);
      label(context, theme, name, from, theme.size, { align: "left", scale: 1, weight: 600 });
      for (let at = 0; at < block[0] * block[1]; at++) {
        const [y, x] = [Math.floor(at / block[1]), at % block[1]];
        const values = pixel(y, x);
        const corner = [from + x * side, 2 * theme.size + y * side];
        box(
          context,
          `rgb(${[0, 1, 2].map((c) => values[c % channels])})`,
          ...corner,
          side - 1,
          side - 1,
        );
        if (channels > 1 || side < 2 * theme.size) continue;
        const style = { colour: values[0] > 127 ? "#000" : "#fff", rim: false };
        label(context, theme, String(values[0]), corner[0] + side / 2, corner[1] + side / 2, style);
      }
    });
  }
}
