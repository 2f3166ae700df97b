// Zoom and pan, which outlive steps and are shared among panes.

import { clamp } from "../dom.js";

// The centre is in data units.
export class Viewport {
  most = 200;

  fit(box) {
    this.box = box;
    this.reset();
  }

  reset() {
    const [left, low, right, high] = this.box;
    this.zoom = 1;
    this.centre = [(left + right) / 2, (low + high) / 2];
  }

  // For a link: nothing while the whole picture is in view.
  get state() {
    const whole =
      this.zoom === 1 && this.centre.every((c, k) => c === (this.box[k] + this.box[k + 2]) / 2);
    return whole ? undefined : [this.zoom, ...this.centre].map((value) => +value.toPrecision(10));
  }

  restore([zoom, ...centre]) {
    Object.assign(this, { zoom: clamp(zoom, 0.4, this.most), centre });
  }

  // Maps between data and a canvas of that size. With up = -1, y grows upwards.
  lens(width, height, margin, up) {
    const [left, low, right, high] = this.box;
    const least = Math.max(right - left, high - low) / 20 || 1;
    const fitted = Math.min(
      (width - 2 * margin) / Math.max(right - left, least),
      (height - 2 * margin) / Math.max(high - low, least),
    );
    const [scale, [cx, cy]] = [Math.max(fitted, 1e-300) * this.zoom, this.centre];
    return {
      scale,
      x: (x) => width / 2 + (x - cx) * scale,
      y: (y) => height / 2 + up * (y - cy) * scale,
      at: ([x, y]) => [width / 2 + (x - cx) * scale, height / 2 + up * (y - cy) * scale],
      data: ([x, y]) => [cx + (x - width / 2) / scale, cy + (up * (y - height / 2)) / scale],
    };
  }

  magnify(factor, about = this.centre) {
    const zoom = clamp(this.zoom * factor, 0.4, this.most);
    this.centre = this.centre.map((c, k) => about[k] + ((c - about[k]) * this.zoom) / zoom);
    this.zoom = zoom;
  }
}

// Over the unit square. The grid is far taller than wide, so its rows spread before its columns.
export class GridViewport extends Viewport {
  window(rows, columns) {
    this.most = Math.max(rows / 8, 1);
    this.zoom = clamp(this.zoom, 1, this.most);
    const down = 1 / this.zoom;
    const across = clamp((1.5 * rows * down) / columns, down, 1);
    const spans = [across, down];
    this.centre = this.centre.map((c, k) => clamp(c, spans[k] / 2, 1 - spans[k] / 2));
    return { left: this.centre[0] - across / 2, top: this.centre[1] - down / 2, across, down };
  }

  most = 1e6;
}
