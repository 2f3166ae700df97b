// The codebook as tiles, each marked if fixed, over a bar for how many blocks use it.

import { number } from "./dom.js";
import { Bitmap, label, pixelAt, stroke } from "./paint.js";
import { Pane } from "./pane.js";

export class Atlas extends Pane {
  bitmap = new Bitmap();

  caption() {
    const { book, look } = this.model.shot();
    const { lit } = this.model;
    const counts = this.counts();
    if (lit === null || lit >= book.size || !counts) {
      return `Codebook of ${book.size}. The bar under a tile shows how many blocks use it`;
    }
    const state = this.model.plain ? "" : look.fixed[lit] ? "fixed, " : "changing, ";
    return `Codeword ${lit} of ${book.size}: ${state}used by ${number(counts[lit])} blocks`;
  }

  counts() {
    const { partition, book } = this.model.shot();
    const counts = partition?.history.count;
    return counts?.length === book.size ? counts : null;
  }

  // The number of columns that gives the largest tiles.
  arrange(size, [rows, columns]) {
    const { width, height } = this.sheet;
    let best = { scale: 0 };
    for (let across = 1; across <= size; across++) {
      const down = Math.ceil(size / across);
      const scale = Math.min(width / (across * columns), height / (down * rows));
      if (scale >= best.scale) best = { scale, across, down };
    }
    const [w, h] = [best.scale * columns, best.scale * rows];
    return { ...best, w, h, left: (width - best.across * w) / 2 };
  }

  paint(context) {
    const { model, theme } = this;
    const { book, look } = model.shot();
    const { block, channels } = model.film.picture;
    const [rows, columns] = block;
    const { across, down, w, h, left } = (this.layout = this.arrange(book.size, block));
    const key = `${model.film.key} ${look.book} ${across}`;
    const tiles = this.bitmap.paint(key, across * columns, down * rows, (out) => {
      out.fill(0);
      for (let at = 0; at < book.size * rows * columns; at++) {
        const [k, y] = [Math.floor(at / (rows * columns)), Math.floor(at / columns) % rows];
        const line = Math.floor(k / across) * rows + y;
        out[(line * across + (k % across)) * columns + (at % columns)] = pixelAt(
          book.tiles,
          at,
          channels,
        );
      }
    });
    context.imageSmoothingEnabled = false;
    context.drawImage(tiles, left, 0, across * w, down * h);

    const corner = (k) => [left + (k % across) * w, Math.floor(k / across) * h];
    const [counts, side] = [this.counts(), Math.min(w, h)];
    const [gap, bar] = [Math.min(3, side / 8), Math.min(5, h / 6)];
    const most = counts ? Math.max(...counts) : 1;
    for (let k = 0; k < book.size; k++) {
      const [x, y] = corner(k);
      context.fillStyle = theme.dark ? theme.faint : theme.paper;
      context.fillRect(x + w - gap, y, gap + 0.5, h);
      context.fillRect(x, y + h - gap - bar, w, gap + bar + 0.5);
      context.fillStyle = theme.accent;
      if (counts)
        context.fillRect(x, y + h - gap - bar, (w - gap) * Math.sqrt(counts[k] / most), bar);
      context.fillStyle = model.film.fates.cut_fixed.colour;
      if (look.fixed[k]) context.fillRect(x, y, Math.min(side / 3, 12), Math.min(side / 3, 12));
      if (counts && side > 44) label(context, theme, number(counts[k]), x + w / 2, y + h - 18);
    }
    if (model.lit === null || model.lit >= book.size) return;
    context.beginPath();
    context.rect(...corner(model.lit), w - gap, h - gap);
    stroke(context, "#000", 5);
    stroke(context, "#ffc828", 2.5);
  }

  tileAt([x, y]) {
    const { across, w, h, left } = this.layout;
    const [column, k] = [Math.floor((x - left) / w), Math.floor(y / h) * across];
    return column >= 0 && column < across && k + column < this.model.shot().book.size
      ? k + column
      : null;
  }

  hover(at) {
    const pointed = at && this.layout && !this.model.locked ? this.tileAt(at) : null;
    if (pointed !== this.model.pointed) this.model.set({ pointed });
  }

  click(at) {
    const codeword = this.tileAt(at);
    this.model.select(codeword === null ? null : { reel: 0, codeword });
  }
}
