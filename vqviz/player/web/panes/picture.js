// The image panes: original, reconstruction, error, and each block's work.

import { Bitmap, pixelAt, rgba } from "../drawing/canvas.js";
import { highlight } from "../drawing/marks.js";
import { RAMP } from "../drawing/theme.js";
import { Pane } from "./pane.js";

const FULL_ERROR = 48; // grey levels at the bright end of the error map
const SHADES = RAMP.map((colour) => rgba(...colour));
const [LIT, VEIL] = [rgba(255, 200, 40, 150), rgba(0, 0, 0, 170)];

export class Picture extends Pane {
  zooms = "picture";
  bitmaps = { image: new Bitmap(), veil: new Bitmap() };

  caption() {
    const { width, height, channels } = this.model.trajectory.picture;
    return {
      original: `Original: ${width}×${height}, ${8 * channels} bit/pixel`,
      coded: `Reconstruction: ${this.model.current().moment.caption}`,
      error: "Error in each pixel",
      work: "Multiplications that each block cost",
    }[this.kind];
  }

  legend() {
    const label = {
      error: `error, from 0 to ${FULL_ERROR} levels or more`,
      work: "from none to full search's, on a log scale",
    }[this.kind];
    return label && [{ shape: "ramp", label }];
  }

  paint(context) {
    const { model, kind, bitmaps } = this;
    const { picture, key, dimension } = model.trajectory;
    const { width, height, block, grid } = picture;
    const lens = (this.lens = this.viewport.lens(this.width, this.height, 0, 1));
    const current = model.current();
    const show = (image, [rows, columns] = [1, 1]) => {
      context.imageSmoothingEnabled = lens.scale * devicePixelRatio < 1 && rows * columns === 1;
      const size = [image.width * columns * lens.scale, image.height * rows * lens.scale];
      context.drawImage(image, lens.x(0), lens.y(0), ...size);
    };
    const showBlocks = (bitmap, about, colourOf) => {
      const colour = (pixels) => pixels.forEach((_, i) => (pixels[i] = colourOf(i)));
      show(bitmap.paint(`${current.key} ${about}`, grid[1], grid[0], colour), block);
    };

    const work = kind === "work" && model.found("work")?.work;
    if (kind === "work" && !work)
      return this.excuse(context, current.searched && model.about("work"));
    context.save();
    context.beginPath();
    context.rect(lens.x(0), lens.y(0), width * lens.scale, height * lens.scale);
    context.clip();
    if (work) {
      const scale = (SHADES.length - 1) / Math.log1p(current.codebook.size);
      showBlocks(
        bitmaps.image,
        model.rules[0],
        (i) => SHADES[Math.round(Math.log1p(work[i] / dimension) * scale)],
      );
    } else if (kind === "original") {
      const copy = (out) =>
        out.forEach((_, at) => (out[at] = pixelAt(picture.pixels, at, picture.channels)));
      show(bitmaps.image.paint(key, width, height, copy));
    } else show(codedImage(bitmaps.image, picture, current, kind === "error"));
    const lit = model.pointed ?? model.selection?.codeword;
    const { labels } = current;
    if (lit !== undefined && labels)
      showBlocks(bitmaps.veil, lit, (i) => (labels[i] === lit ? LIT : VEIL));
    context.restore();

    const index = model.selection?.vector ?? model.question?.vector;
    if (!Number.isInteger(index)) return;
    const [x, y] = lens.at([(index % grid[1]) * block[1], Math.floor(index / grid[1]) * block[0]]);
    const [across, down] = [block[1] * lens.scale, block[0] * lens.scale];
    const gap = Math.max(2, 7 - across / 2);
    highlight(context, x - gap, y - gap, across + 2 * gap, down + 2 * gap);
  }

  click(at) {
    const { width, height, block, grid } = this.model.trajectory.picture;
    const [x, y] = this.lens.data(at);
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    this.player.pick({
      run: 0,
      vector: Math.floor(y / block[0]) * grid[1] + Math.floor(x / block[1]),
    });
  }
}

// Each block's tile, copied into place; or `asError`, its gap from the original.
export function codedImage(bitmap, picture, { key, run, moment, partition }, asError = false) {
  const { width, height, channels, pixels, block, grid } = picture;
  const { tiles, size } = run.codebooks[moment.painted];
  const [rows, columns] = block;
  return bitmap.paint(key, width, height, (out) => {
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

function errorShade(pixels, at, tiles, source, channels) {
  let gap = 0;
  for (let c = 0; c < channels; c++)
    gap += Math.abs(pixels[at * channels + c] - tiles[source * channels + c]);
  return SHADES[Math.min(127, ((gap * 127) / (channels * FULL_ERROR)) | 0)];
}
