// Every decision of a pass: a row for each vector, sorted by cell, and a column for each codeword.

import { capitalised, clamp, counted, number } from "../dom.js";
import { Bitmap, channelsOf, packed, rgba } from "../drawing/canvas.js";
import { highlight, label, stroke } from "../drawing/marks.js";
import { Pane } from "./pane.js";

const SKIPPED = 0.3; // how strong the colour of a skipped distance is, so that work stands out

export class Grid extends Pane {
  zooms = "grid";
  bitmap = new Bitmap();

  caption() {
    const { trajectory } = this.model;
    const { noun, runs, fates, stride } = trajectory;
    const pair = this.pointer && this.pairAt(this.pointer);
    if (pair) {
      const fate = Object.values(fates)[pair.fate];
      return `${capitalised(noun)} ${pair.vector * stride} and codeword ${pair.codeword}: ${fate.label}`;
    }
    const cost = this.model.found("cost", this.run);
    if (runs.length > 1) return `${runs[this.run].label}${cost ? `: ${cost.counter}` : ""}`;
    if (!(this.binned > 1)) return `A mark for each ${noun} and codeword. Click one to see why`;
    return `Each dot mixes the colours of about ${number(this.binned)} decisions. Zoom in for single ones`;
  }

  legend() {
    const colours = this.colours();
    const all = Object.values(this.model.trajectory.fates);
    const marks = this.model.fates.map((fate) => ({
      shape: "patch",
      colour: `rgb(${colours[all.indexOf(fate)]})`,
      label: fate.label,
    }));
    const every = this.model.found("grid", this.run)?.every;
    return [...marks, every > 1 && { label: `1 vector in ${every} has a row` }];
  }

  colours() {
    const paper = channelsOf(packed(this.theme.paper));
    return Object.values(this.model.trajectory.fates).map(({ colour, begun }) =>
      channelsOf(packed(colour)).map((value, c) =>
        Math.round(begun ? value : paper[c] + (value - paper[c]) * SKIPPED),
      ),
    );
  }

  paint(context) {
    const { model, theme, run } = this;
    const current = model.current(run);
    // While other rules' grid is on its way, the old one stays.
    const stale = this.pass === current.key && current.searched && !model.about("grid", run);
    const grid = (this.grid = stale ? this.grid : model.found("grid", run));
    this.pass = current.key;
    if (!grid) return this.excuse(context, current.searched && model.about("grid", run));

    const rows = grid.vectors.length;
    const columns = grid.fates.length / rows;
    const margin = theme.size * 1.4;
    const [width, height] = [this.width - margin, this.height - margin];
    const { left, top, across, down } = this.viewport.window(rows, columns);
    const x = (column) => margin + ((column / columns - left) / across) * width;
    const y = (row) => ((row / rows - top) / down) * height;
    this.lens = {
      data: ([a, b]) => [left + ((a - margin) / width) * across, top + (b / height) * down],
    };
    this.inside = ([a, b]) => a >= margin && a < this.width && b >= 0 && b < height;

    const range = (start, span, count) => [
      Math.floor(start * count + 1e-9),
      Math.min(Math.ceil((start + span) * count), count),
    ];
    const [shownRows, shownColumns] = [range(top, down, rows), range(left, across, columns)];
    const ratio = this.onScreen ? devicePixelRatio : 2;
    const image = this.bin(grid, columns, shownRows, shownColumns, [width * ratio, height * ratio]);
    context.save();
    context.beginPath();
    context.rect(margin, 0, width, height);
    context.clip();
    context.imageSmoothingEnabled = false;
    const corner = [x(shownColumns[0]), y(shownRows[0])];
    context.drawImage(
      image,
      ...corner,
      x(shownColumns[1]) - corner[0],
      y(shownRows[1]) - corner[1],
    );
    context.beginPath();
    if (x(1) - x(0) > 12)
      for (let k = shownColumns[0]; k < shownColumns[1]; k++)
        context.rect(x(k), -2, x(1) - x(0), height + 4);
    if (y(1) - y(0) > 7)
      for (let r = shownRows[0]; r < shownRows[1]; r++)
        context.rect(-2, y(r), this.width + 4, y(1) - y(0));
    stroke(context, theme.paper, 1);
    const selected =
      model.selection?.run === run ? grid.vectors.indexOf(model.selection.vector) : -1;
    if (selected >= 0) {
      const [from, to] = model.rival === undefined ? [0, columns] : [model.rival, model.rival + 1];
      highlight(context, x(from) - 2, y(selected) - 3, x(to) - x(from) + 4, y(1) - y(0) + 6);
    }
    context.restore();
    this.paintAxes(context, margin, shownRows, shownColumns);
  }

  paintAxes(context, margin, [firstRow, lastRow], [first, last]) {
    const { theme, width, height } = this;
    const style = { colour: theme.muted, scale: 0.9, rim: false };
    label(
      context,
      theme,
      `codewords ${first} to ${last - 1}`,
      (width + margin) / 2,
      height - margin / 2,
      style,
    );
    context.save();
    context.rotate(-Math.PI / 2);
    const rows = `${counted(lastRow - firstRow, this.model.trajectory.noun)}, sorted by cell`;
    label(context, theme, rows, -(height - margin) / 2, margin / 2, style);
    context.restore();
  }

  // An image in which each pixel has the mean colour of all the decisions that fall in it.
  bin(grid, columns, [top, bottom], [left, right], [mostAcross, mostDown]) {
    const across = Math.max(Math.min(right - left, Math.floor(mostAcross)), 1);
    const down = Math.max(Math.min(bottom - top, Math.floor(mostDown)), 1);
    this.binned = Math.round(((right - left) * (bottom - top)) / (across * down));
    if (grid !== this.binnedGrid) this.bitmap.key = null;
    this.binnedGrid = grid;
    const key = String([top, bottom, left, right, across, down, this.theme.paper]);
    return this.bitmap.paint(key, across, down, (pixels) => {
      const { fates } = grid;
      const colours = this.colours();
      const kinds = colours.length;
      const bins = Int32Array.from(
        { length: right - left },
        (_, k) => kinds * Math.floor((k * across) / (right - left)),
      );
      const counts = new Uint32Array(across * kinds);
      for (let line = 0, row = top; line < down; line++) {
        counts.fill(0);
        for (const end = top + Math.round(((line + 1) * (bottom - top)) / down); row < end; row++) {
          const first = row * columns + left;
          for (let k = 0; k < bins.length; k++) counts[bins[k] + fates[first + k]]++;
        }
        for (let k = 0; k < across; k++)
          pixels[line * across + k] = mixed(colours, counts, k * kinds);
      }
    });
  }

  pairAt(at) {
    const { grid } = this;
    if (!grid || !this.inside(at)) return null;
    const rows = grid.vectors.length;
    const columns = grid.fates.length / rows;
    const [across, down] = this.lens.data(at);
    const row = clamp(Math.floor(down * rows), 0, rows - 1);
    const codeword = clamp(Math.floor(across * columns), 0, columns - 1);
    return { vector: grid.vectors[row], codeword, fate: grid.fates[row * columns + codeword] };
  }

  hover(at) {
    this.pointer = at;
    this.player.soon();
  }

  click(at) {
    const pair = this.pairAt(at);
    if (pair) this.player.pick({ run: this.run, vector: pair.vector }, pair.codeword);
  }
}

function mixed(colours, counts, first) {
  let [red, green, blue, total] = [0, 0, 0, 0];
  for (let fate = 0; fate < colours.length; fate++) {
    const count = counts[first + fate];
    red += count * colours[fate][0];
    green += count * colours[fate][1];
    blue += count * colours[fate][2];
    total += count;
  }
  return rgba(red / total, green / total, blue / total);
}
