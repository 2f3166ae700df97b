// The speech panes: codewords as spectral envelopes, and a spectrogram over each frame's codeword.

import { number } from "../dom.js";
import { Bitmap, rgba } from "../drawing/canvas.js";
import { box, highlight, label, line, segment, stroke, ticks } from "../drawing/marks.js";
import { HUES } from "../drawing/theme.js";
import { row } from "../packing.js";
import { Tiles } from "./atlas.js";
import { Pane } from "./pane.js";

// Each codeword's envelope in a tile of its own; or, with a selection, that one large.
export class Envelopes extends Tiles {
  noun = "each a spectral envelope";

  paint(context) {
    const { selection, lit } = this.model;
    const { codebook } = this.model.current();
    this.layout = null;
    if (selection && lit !== null && lit < codebook.size) this.paintOne(context, codebook, lit);
    else this.paintAll(context, codebook);
  }

  // The points of an envelope, within a box.
  curve(levels, left, top, width, height) {
    const [low, high] = this.model.trajectory.sound.range;
    const y = (level) =>
      top + height * Math.min(Math.max((high - level) / (high - low || 1), 0), 1);
    return Array.from(levels, (level, k) => [left + (k / (levels.length - 1)) * width, y(level)]);
  }

  paintAll(context, { envelopes, size }) {
    const { model, theme } = this;
    const { fixed } = model.current().moment;
    const { w, h, corner } = this.arrange(size, [4, 5]);
    const gap = Math.min(4, w / 10);
    for (let k = 0; k < size; k++) {
      const place = [...corner(k), w - gap, h - gap];
      box(
        context,
        fixed[k] ? `${model.trajectory.fates.cut_fixed.colour}40` : "#88888822",
        ...place,
      );
      const levels = row(envelopes, k, envelopes.length / size);
      line(context, this.curve(levels, ...place), theme.ink, Math.min(2, w / 25));
      if (k === model.lit) highlight(context, ...place);
    }
  }

  paintOne(context, { envelopes, size }, codeword) {
    const { model, theme } = this;
    const { range, top } = model.trajectory.sound;
    const left = theme.size * 3.2;
    const place = [
      left,
      8,
      this.width - left - theme.size * 1.3,
      this.height - theme.size * 1.4 - 8,
    ];
    const style = { colour: theme.muted, scale: 0.8 };
    for (const level of ticks(...range, 5)) {
      const [from, to] = this.curve([level, level], ...place);
      segment(context, ...from, ...to, theme.faint, 0.6);
      label(context, theme, `${number(level)} dB`, left - 4, from[1], { ...style, align: "right" });
    }
    for (let kHz = 0; kHz <= top; kHz += place[2] < theme.size * 12 ? 2 : 1)
      label(
        context,
        theme,
        `${kHz} kHz`,
        left + (kHz / top) * place[2],
        this.height - theme.size * 0.6,
        style,
      );
    const points = envelopes.length / size;
    const draw = (levels, name, rank, colour, ...more) => {
      line(context, this.curve(levels, ...place), colour, ...more);
      label(context, theme, name, left + place[2], theme.size * rank, {
        colour,
        align: "right",
        weight: 600,
      });
    };
    draw(row(envelopes, codeword, points), `codeword ${codeword}`, 0.8, theme.accent, 3);
    const { search } = this.player.inspector;
    const { sound } = model.trajectory;
    const frame = model.selection.vector - sound.first;
    const recorded =
      frame >= 0 && frame < sound.frames.length && row(sound.envelopes, frame, points);
    const own = search ? row(search.batch.envelopes, search.k, points) : recorded;
    if (own) draw(own, "frame (dashed)", 1.9, theme.ink, 2, [5, 3]);
  }
}

export class Spectrogram extends Pane {
  bitmap = new Bitmap();

  caption() {
    const { name, columns, hop } = this.model.trajectory.sound;
    return `${name} (${(columns * hop).toFixed(1)} s): spectrogram, and each frame's codeword below`;
  }

  paint(context) {
    const { model, theme } = this;
    const { spectrogram, columns, frames, first, top } = model.trajectory.sound;
    const { partition, labels, moment } = model.current();
    const [bins, width] = [spectrogram.length / columns, this.width / columns];
    const [strip, flag] = [theme.size * 1.3, theme.size * 0.35];
    const bottom = this.height - strip - flag - 3;
    const image = this.bitmap.paint(model.trajectory.key, columns, bins, (out) =>
      spectrogram.forEach((level, at) => {
        const shade = 255 - level;
        out[(bins - 1 - (at % bins)) * columns + Math.floor(at / bins)] = rgba(shade, shade, shade);
      }),
    );
    context.drawImage(image, 0, 0, this.width, bottom);
    const onWhite = { align: "left", scale: 0.8, colour: "#000", rim: false };
    label(context, theme, `${top} kHz`, 4, 10, onWhite);
    label(context, theme, "0", 4, bottom - 10, onWhite);

    let began = 0;
    frames.forEach((column, k) => {
      const [x, codeword] = [column * width, partition?.labels[first + k]];
      if (codeword === undefined) return;
      context.fillStyle = theme.cells[codeword % HUES];
      context.fillRect(x, bottom + 2, width + 0.5, strip);
      context.fillStyle = model.trajectory.fates.cut_fixed.colour;
      if (labels && moment.fixed[codeword])
        context.fillRect(x, this.height - flag, width + 0.5, flag);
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
    context.rect(column * width, 1, width, this.height - 2);
    stroke(context, theme.accent, 2.5);
  }

  click([x]) {
    const { columns, frames, first } = this.model.trajectory.sound;
    const column = Math.floor((x / this.width) * columns);
    const k = frames.findLastIndex((frame) => frame <= column);
    this.player.pick({ run: 0, vector: first + Math.max(k, 0) });
  }
}
