// Another kind of quantiser on the same points: the scalar grid, or a tree's nested cells.

import { marker, segment } from "../drawing/marks.js";
import { HUES } from "../drawing/theme.js";
import { row } from "../packing.js";
import { paintAxes } from "./backdrop.js";
import { paintDots } from "./dots.js";
import { Plane } from "./plane.js";

export class Rival extends Plane {
  caption() {
    return this.model.trajectory.rival.caption;
  }

  legend() {
    const { rival, fates } = this.model.trajectory;
    const { colour } = fates.closer;
    return [
      rival.wasted.length && {
        shape: "x",
        colour,
        label: `wasted codeword: ${rival.wasted.length}`,
      },
      rival.astray.length && {
        shape: "ring",
        colour,
        label: `not sent to its nearest codeword: ${rival.astray.length}`,
      },
    ];
  }

  paint(context) {
    const { model, theme } = this;
    const { rival, plane, fates } = model.trajectory;
    const { colour } = fates.closer;
    const size = rival.positions.length / 2;
    this.focus(size);
    const { lens, radius } = this;
    rival.depths.forEach((depth, k) => {
      const [x1, y1, x2, y2] = row(rival.borders, k, 4);
      const width = rival.nested ? Math.max(4 / (depth + 1), 0.8) : 1;
      segment(context, lens.x(x1), lens.y(y1), lens.x(x2), lens.y(y2), theme.muted, width);
    });
    paintAxes(this, context);
    const colourOf = (i) => rival.labels[i] % HUES;
    paintDots(this, context, {
      points: plane.points,
      colours: theme.cells,
      colourOf,
      ringed: rival.astray,
      ringColour: colour,
    });
    for (let k = 0; k < size; k++) {
      const mark = rival.wasted.includes(k)
        ? { shape: "x", colour }
        : { shape: "circle", colour: theme.ink };
      marker(context, mark, ...lens.at(row(rival.positions, k, 2)), radius, theme.paper);
    }
  }

  grab() {}

  click() {}
}
