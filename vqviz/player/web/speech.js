// The speech panes: codewords as spectral envelopes, and a spectrogram over each frame's codeword.

import { number } from "./dom.js";
import { SWITCHED } from "./model.js";
import { Bitmap, HUES, label, line, RAMP, rgba, stroke, ticks } from "./paint.js";
import { Pane } from "./pane.js";
import { row } from "./wire.js";

const MOST_CURVES = 128;

export class Envelopes extends Pane {
  caption() {
    const { size } = this.model.shot().book;
    return `${size > MOST_CURVES ? `${MOST_CURVES} of the codewords` : "Codewords"} as spectral envelopes`;
  }

  paint(context) {
    const { model, theme, sheet } = this;
    const { book, look } = model.shot();
    const { range, top } = model.film.sound;
    const [left, bottom] = [theme.size * 3.2, sheet.height - theme.size * 1.4];
    const points = book.envelopes.length / book.size;
    const x = (share) => left + share * (sheet.width - left - theme.size * 1.3);
    const y = (level) => bottom - ((level - range[0]) / (range[1] - range[0] || 1)) * (bottom - 8);
    this.curve = (levels) => Array.from(levels, (level, k) => [x(k / (points - 1)), y(level)]);
    this.envelope = (k) => this.curve(row(book.envelopes, k, points));

    const style = { colour: theme.muted, scale: 0.8 };
    for (const level of ticks(...range, 5)) {
      line(
        context,
        [
          [left, y(level)],
          [x(1), y(level)],
        ],
        theme.faint,
        0.6,
      );
      label(context, theme, `${number(level)} dB`, left - 4, y(level), {
        ...style,
        align: "right",
      });
    }
    for (let kHz = 0; kHz <= top; kHz++) {
      label(context, theme, `${kHz} kHz`, x(kHz / top), bottom + theme.size * 0.8, style);
    }
    const { lit, search, film } = model;
    context.globalAlpha = lit === null ? 0.6 : 0.2;
    for (let k = 0; k < book.size; k += Math.ceil(book.size / MOST_CURVES)) {
      line(context, this.envelope(k), look.fixed[k] ? film.fates.cut_fixed.colour : theme.muted);
    }
    context.globalAlpha = 1;
    if (lit === null || lit >= book.size) return;
    const key = (text, colour, place) =>
      label(context, theme, text, x(1), theme.size * place, {
        colour,
        align: "right",
        weight: 600,
      });
    line(context, this.envelope(lit), theme.accent, 3);
    key(`codeword ${lit}`, theme.accent, 0.8);
    if (!search || model.selection?.vector === undefined) return;
    line(context, this.curve(row(search.batch.envelopes, search.k, points)), theme.ink, 2, [5, 3]);
    key("this frame (dashed)", theme.ink, 1.9);
  }

  click([x, y]) {
    const gap = (k) => Math.min(...this.envelope(k).map(([a, b]) => Math.hypot(a - x, b - y)));
    const gaps = Array.from({ length: this.model.shot().book.size }, (_, k) => gap(k));
    this.model.select({ reel: 0, codeword: gaps.indexOf(Math.min(...gaps)) });
  }
}

export class Spectrogram extends Pane {
  bitmap = new Bitmap();

  caption() {
    const { name, columns, hop } = this.model.film.sound;
    return `${name} (${(columns * hop).toFixed(1)} s): spectrogram, and each frame's codeword below`;
  }

  paint(context) {
    const { model, theme, sheet } = this;
    const { spectrogram, columns, frames, first, top } = model.film.sound;
    const { partition, look } = model.shot();
    const [bins, width] = [spectrogram.length / columns, sheet.width / columns];
    const [strip, flag] = [theme.size * 1.3, theme.size * 0.35];
    const bottom = sheet.height - strip - flag - 3;
    const image = this.bitmap.paint(model.film.key, columns, bins, (out) =>
      spectrogram.forEach((level, at) => {
        const shade = 255 - level;
        out[(bins - 1 - (at % bins)) * columns + Math.floor(at / bins)] = rgba(shade, shade, shade);
      }),
    );
    context.drawImage(image, 0, 0, sheet.width, bottom);
    const onWhite = { align: "left", scale: 0.8, colour: "#000", rim: false };
    label(context, theme, `${top} kHz`, 4, 10, onWhite);
    label(context, theme, "0", 4, bottom - 10, onWhite);

    let began = 0;
    frames.forEach((column, k) => {
      const [x, codeword] = [column * width, partition?.labels[first + k]];
      if (codeword === undefined) return;
      const work = RAMP[partition.marks[first + k] % SWITCHED];
      context.fillStyle = model.shade === "work" ? `rgb(${work})` : theme.cells[codeword % HUES];
      context.fillRect(x, bottom + 2, width + 0.5, strip);
      context.fillStyle = model.film.fates.cut_fixed.colour;
      if (look.fixed[codeword]) context.fillRect(x, sheet.height - flag, width + 0.5, flag);
      if (k + 1 < frames.length && partition.labels[first + k + 1] === codeword) return;
      // Colours repeat, so each stretch of one codeword is ruled off and, if it fits, numbered.
      context.fillStyle = theme.paper;
      context.fillRect(x + width - 1, bottom + 2, 1.5, strip);
      const style = { colour: theme.paper, rim: false, scale: 0.8, weight: 700 };
      if (x + width - began > theme.size * 0.43 * (String(codeword).length + 0.3)) {
        label(
          context,
          theme,
          String(codeword),
          (began + x + width) / 2,
          bottom + 2 + strip / 2,
          style,
        );
      }
      began = frames[k + 1] * width;
    });
    const column = frames[model.selection?.vector - first];
    if (column === undefined) return;
    context.beginPath();
    context.rect(column * width, 1, width, sheet.height - 2);
    stroke(context, theme.accent, 2.5);
  }

  click([x]) {
    const { columns, frames, first } = this.model.film.sound;
    const column = Math.floor((x / this.sheet.width) * columns);
    const k = frames.findLastIndex((frame) => frame <= column);
    this.model.select({ reel: 0, vector: first + Math.max(k, 0) });
  }
}
