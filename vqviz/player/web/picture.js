// The image panes: original, reconstruction, a wipe between them, error, work and fixed cells.

import { clamp } from "./dom.js";
import { SWITCHED } from "./model.js";
import { Bitmap, label, line, marker, pixelAt, RAMP, rgba, stroke } from "./paint.js";
import { Pane } from "./pane.js";

export const FULL_ERROR = 48; // grey levels at the bright end of the error map
const SHADES = RAMP.map((colour) => rgba(...colour));
const VEIL = rgba(0, 0, 0, 170);

export class Picture extends Pane {
  viewport = this.player.viewports.picture;
  bitmaps = { original: new Bitmap(), coded: new Bitmap(), map: new Bitmap(), veil: new Bitmap() };
  wipe = 0.5;

  caption() {
    const { caption } = this.model.shot().look;
    const { width, height, channels } = this.model.film.picture;
    return {
      original: `Original: ${width}×${height}, ${8 * channels} bit/pixel`,
      coded: `Reconstruction: ${caption}`,
      wipe: `Original on the left; on the right, reconstruction: ${caption}`,
      error: "Error in each pixel",
      work: "Work that each block cost",
      fixed: "Blocks in fixed cells",
    }[this.kind];
  }

  paint(context) {
    const { model, sheet, theme, kind } = this;
    const { width, height, block, grid } = model.film.picture;
    const lens = (this.lens = this.viewport.lens(sheet.width, sheet.height, 0, 1));
    const shot = model.shot();
    const show = (canvas, [rows, columns] = [1, 1]) => {
      const [across, down] = [
        canvas.width * columns * lens.scale,
        canvas.height * rows * lens.scale,
      ];
      context.imageSmoothingEnabled = lens.scale * devicePixelRatio < 1 && rows * columns === 1;
      context.drawImage(canvas, lens.x(0), lens.y(0), across, down);
    };
    const blocks = (name, key, colourOf) => {
      const colour = (pixels) => pixels.forEach((_, i) => (pixels[i] = colourOf(i)));
      show(this.bitmaps[name].paint(`${shot.key} ${key}`, grid[1], grid[0], colour), block);
    };
    const clipTo = (left, right) => {
      context.beginPath();
      context.rect(left, lens.y(0), right - left, height * lens.scale);
      context.clip();
    };

    context.save();
    clipTo(lens.x(0), lens.x(width));
    const { labels, marks } = shot.partition ?? {};
    if (kind === "work") blocks("map", "", (i) => (marks ? SHADES[marks[i] % SWITCHED] : 0));
    else show(kind === "original" || kind === "fixed" ? this.original() : this.coded(shot));
    if (kind === "fixed" && labels) {
      const tint = rgba(204, 121, 167, 170);
      blocks("map", model.index + model.by, (i) => (shot.look.fixed[labels[i]] ? tint : 0));
    }
    if (kind === "wipe") {
      context.save();
      clipTo(0, this.wipe * sheet.width);
      show(this.original());
      context.restore();
    }
    const lit = model.pointed ?? model.selection?.codeword;
    if (lit !== undefined && labels) {
      blocks("veil", lit, (i) => (labels[i] === lit ? rgba(255, 200, 40, 150) : VEIL));
    }
    context.restore();

    if (kind === "wipe") {
      const x = this.wipe * sheet.width;
      line(
        context,
        [
          [x, 0],
          [x, sheet.height],
        ],
        "#fff",
        2,
      );
      marker(
        context,
        { shape: "circle", colour: theme.accent },
        x,
        sheet.height / 2,
        theme.size,
        "#fff",
      );
      label(context, theme, "‹ ›", x, sheet.height / 2, {
        colour: theme.paper,
        rim: false,
        weight: 700,
      });
    }
    this.paintSelection(context);
  }

  paintSelection(context) {
    const { model, lens, theme } = this;
    const { block, grid } = model.film.picture;
    const hinting = !model.touched && !model.selection && !model.question && this.kind === "coded";
    const index = hinting
      ? model.film.opening.suggested
      : (model.selection?.vector ?? model.question?.vector);
    if (index === undefined || index === null) return;
    const [x, y] = lens.at([(index % grid[1]) * block[1], Math.floor(index / grid[1]) * block[0]]);
    const [width, height] = [block[1] * lens.scale, block[0] * lens.scale];
    const gap = Math.max(2, 7 - width / 2);
    context.beginPath();
    context.rect(x - gap, y - gap, width + 2 * gap, height + 2 * gap);
    stroke(context, "#000", 5);
    stroke(context, "#ffc828", 2.5);
    if (!hinting) return;
    const [dx, align] = x > this.sheet.width / 2 ? [-14, "right"] : [18, "left"];
    label(context, theme, "Click any block", x + dx, y, { align, weight: 700, scale: 1.05 });
  }

  original() {
    const { key, picture } = this.model.film;
    return this.bitmaps.original.paint(key, picture.width, picture.height, (out) => {
      for (let at = 0; at < out.length; at++)
        out[at] = pixelAt(picture.pixels, at, picture.channels);
    });
  }

  // Each block's tile, copied into place. The error pane shows its gap from the original instead.
  coded({ key, reel, look, partition }) {
    const { width, height, channels, pixels, block, grid } = this.model.film.picture;
    const { tiles, size } = reel.books[look.painted];
    const [rows, columns] = block;
    const asError = this.kind === "error";
    return this.bitmaps.coded.paint(key, width, height, (out) => {
      if (!partition && size > 1) return out.fill(rgba(128, 128, 128, 60));
      const labels = partition?.labels ?? new Int16Array(grid[0] * grid[1]);
      for (let y = 0, at = 0; y < height; y++) {
        const [first, offset] = [Math.floor(y / rows) * grid[1], (y % rows) * columns];
        for (let x = 0, i = first; x < width; i++) {
          let source = labels[i] * rows * columns + offset;
          for (const end = Math.min(x + columns, width); x < end; x++, at++, source++) {
            out[at] = asError
              ? errorShade(pixels, at, tiles, source, channels)
              : pixelAt(tiles, source, channels);
          }
        }
      }
    });
  }

  grab([x]) {
    if (this.kind !== "wipe" || Math.abs(x - this.wipe * this.sheet.width) > 18) return null;
    return { move: ([to]) => (this.wipe = clamp(to / this.sheet.width, 0.01, 0.99)) };
  }

  click(at) {
    const { width, height, block, grid } = this.model.film.picture;
    const [x, y] = this.lens.data(at);
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    this.model.select({
      reel: 0,
      vector: Math.floor(y / block[0]) * grid[1] + Math.floor(x / block[1]),
    });
  }
}

function errorShade(pixels, at, tiles, source, channels) {
  let gap = 0;
  for (let c = 0; c < channels; c++)
    gap += Math.abs(pixels[at * channels + c] - tiles[source * channels + c]);
  return SHADES[Math.min(127, ((gap * 127) / (channels * FULL_ERROR)) | 0)];
}
