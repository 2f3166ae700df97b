// Canvases and pixels.

import { el } from "../dom.js";

// A canvas that is as sharp as the screen, drawn on in CSS pixels.
export class Canvas {
  constructor(attributes = {}) {
    this.element = el("canvas", attributes);
    this.context = this.element.getContext("2d");
    this.width = this.height = 0;
  }

  begin(width = this.element.clientWidth, height = this.element.clientHeight) {
    const { element, context } = this;
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (element.width !== across || element.height !== down)
      [element.width, element.height] = [across, down];
    [this.width, this.height] = [width, height];
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width + 1, height + 1);
    context.globalAlpha = 1;
    return context;
  }
}

// An image held at its own resolution, and painted again only when its key changes.
export class Bitmap {
  canvas = el("canvas");

  paint(key, width, height, fillPixels) {
    if (key === this.key) return this.canvas;
    if (this.image?.width !== width || this.image.height !== height) {
      [this.canvas.width, this.canvas.height] = [width, height];
      this.image = new ImageData(width, height);
    }
    fillPixels(new Uint32Array(this.image.data.buffer));
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    this.key = key;
    return this.canvas;
  }
}

export const rgba = (red, green, blue, alpha = 255) =>
  (alpha << 24) | (blue << 16) | (green << 8) | red;

// Any opaque CSS colour as a pixel. A canvas reads it back in the form #rrggbb.
const reader = el("canvas").getContext("2d");
export function packed(colour) {
  reader.fillStyle = colour;
  return rgba(...[1, 3, 5].map((at) => Number.parseInt(reader.fillStyle.substr(at, 2), 16)));
}

export const channelsOf = (pixel) => [0, 8, 16].map((shift) => (pixel >> shift) & 255);

export const pixelAt = (values, at, channels) =>
  channels === 3
    ? rgba(values[at * 3], values[at * 3 + 1], values[at * 3 + 2])
    : rgba(values[at], values[at], values[at]);
