// The codebook as tiles. A fixed codeword is underlined, so that nothing covers a tile.

import { counted } from "../dom.js";
import { Bitmap, pixelAt } from "../drawing/canvas.js";
import { box, highlight } from "../drawing/marks.js";
import { codewordMarks } from "./legend.js";
import { Pane } from "./pane.js";

// A pane with a small picture of each codeword. A subclass gives `noun` and paint(context).
export class Tiles extends Pane {
  caption() {
    const { codebook, moment, labels, partition } = this.model.current();
    const { lit, marksFixed, trajectory } = this.model;
    if (lit === null || lit >= codebook.size || !labels)
      return `Codebook: ${counted(codebook.size, "codeword")}, ${this.noun}`;
    const state = !marksFixed ? "" : moment.fixed[lit] ? "fixed, " : "changing, ";
    const users = counted(partition.history.count[lit], trajectory.noun);
    return `Codeword ${lit} of ${codebook.size}: ${state}used by ${users}`;
  }

  // Chooses the number of columns that gives the largest tiles of this shape.
  arrange(size, [rows, columns]) {
    let best = { scale: 0 };
    for (let across = 1; across <= size; across++) {
      const down = Math.ceil(size / across);
      const scale = Math.min(this.width / (across * columns), this.height / (down * rows));
      if (scale >= best.scale) best = { scale, across, down };
    }
    const [w, h] = [best.scale * columns, best.scale * rows];
    const [left, top] = [(this.width - best.across * w) / 2, (this.height - best.down * h) / 2];
    const corner = (k) => [left + (k % best.across) * w, top + Math.floor(k / best.across) * h];
    return (this.layout = { ...best, w, h, left, top, size, corner });
  }

  tileAt([x, y]) {
    if (!this.layout || this.model.locked) return null;
    const { across, w, h, left, top, size } = this.layout;
    const column = Math.floor((x - left) / w);
    const k = Math.floor((y - top) / h) * across + column;
    return column >= 0 && column < across && k >= 0 && k < size ? k : null;
  }

  hover(at) {
    const pointed = at && this.tileAt(at);
    if (pointed !== this.model.pointed) this.model.set({ pointed });
  }

  click(at) {
    const codeword = this.tileAt(at);
    this.player.pick(codeword === null ? null : { run: 0, codeword });
  }
}

export class Atlas extends Tiles {
  noun = "each a tile";
  bitmap = new Bitmap();

  legend() {
    return codewordMarks(this)
      .slice(1)
      .map((mark) => ({ ...mark, shape: "line" }));
  }

  paint(context) {
    const { model, theme } = this;
    const { codebook, moment } = model.current();
    const { picture, key, fates } = model.trajectory;
    const [rows, columns] = picture.block;
    const { across, down, w, h, left, top, corner } = this.arrange(codebook.size, picture.block);
    const tiles = this.bitmap.paint(
      `${key} ${moment.codebook} ${across}`,
      across * columns,
      down * rows,
      (out) => {
        out.fill(0);
        for (let at = 0; at < codebook.size * rows * columns; at++) {
          const [k, y] = [Math.floor(at / (rows * columns)), Math.floor(at / columns) % rows];
          const line = Math.floor(k / across) * rows + y;
          out[(line * across + (k % across)) * columns + (at % columns)] = pixelAt(
            codebook.tiles,
            at,
            picture.channels,
          );
        }
      },
    );
    context.imageSmoothingEnabled = false;
    context.drawImage(tiles, left, top, across * w, down * h);

    const gap = Math.min(5, Math.min(w, h) / 9);
    for (let k = 0; k < codebook.size; k++) {
      const [x, y] = corner(k);
      box(context, theme.paper, x + w - gap, y, gap + 0.5, h);
      box(context, theme.paper, x, y + h - gap, w, gap + 0.5);
      if (moment.fixed[k]) box(context, fates.cut_fixed.colour, x, y + h - gap, w - gap, gap * 0.7);
    }
    if (model.lit !== null && model.lit < codebook.size)
      highlight(context, ...corner(model.lit), w - gap, h - gap);
  }
}
