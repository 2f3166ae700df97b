// One canvas of the stage, with its caption, and the pointer and keyboard input that it takes.

import { clamp, el, setText } from "./dom.js";
import { line, Sheet } from "./paint.js";

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Zoom and pan, which outlive steps and are shared among panes. The centre is in data units.
export class Viewport {
  fit(box) {
    this.box = box;
    this.reset();
  }

  reset() {
    const [left, low, right, high] = this.box;
    this.zoom = 1;
    this.centre = [(left + right) / 2, (low + high) / 2];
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
    const zoom = clamp(this.zoom * factor, 0.4, 200);
    this.centre = this.centre.map((c, k) => about[k] + ((c - about[k]) * this.zoom) / zoom);
    this.zoom = zoom;
  }
}

// Subclasses give caption(), paint(context) and click(at); grab(at) may return a drag.
export class Pane {
  constructor(player, kind) {
    Object.assign(this, { player, kind, model: player.model });
    this.sheet = new Sheet({ tabindex: 0, role: "img", "data-pane": kind });
    this.title = el("figcaption");
    this.element = el(`figure.${kind}`, {}, this.title, el(".easel", {}, this.sheet.canvas));
    const { canvas } = this.sheet;
    const at = (event) => [event.offsetX, event.offsetY];
    canvas.onpointerdown = (event) => {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      this.press(at(event));
    };
    canvas.onpointermove = (event) => this.move(at(event));
    canvas.onpointerup = (event) => this.release(at(event));
    canvas.onpointercancel = () => (this.held = null);
    canvas.onpointerleave = () => this.hover?.(null);
    canvas.onblur = () => (this.crosshair = null);
    canvas.onkeydown = (event) => this.onKey(event);
    canvas.addEventListener("wheel", (event) => this.wheel(event, at(event)), { passive: false });
  }

  get theme() {
    return this.player.theme;
  }

  draw() {
    const caption = this.caption();
    setText(this.title, caption);
    this.sheet.canvas.setAttribute("aria-label", caption || "The vectors and the codewords");
    const context = this.sheet.begin();
    if (!this.sheet.width || !this.sheet.height) return;
    this.paint(context);
    if (!this.crosshair) return;
    const [x, y] = this.crosshair;
    line(
      context,
      [
        [x - 12, y],
        [x + 12, y],
      ],
      this.theme.accent,
      2,
    );
    line(
      context,
      [
        [x, y - 12],
        [x, y + 12],
      ],
      this.theme.accent,
      2,
    );
  }

  press(at) {
    this.held = { from: at, last: at, drag: this.grab?.(at) };
    this.held.drag?.move(at);
    this.player.soon();
  }

  move(at) {
    const { held, viewport } = this;
    if (!held) return this.hover?.(at);
    held.moved ||= Math.hypot(at[0] - held.from[0], at[1] - held.from[1]) > 4;
    if (held.drag) held.drag.move(at);
    else if (held.moved && viewport) {
      const [now, then] = [this.lens.data(at), this.lens.data(held.last)];
      viewport.centre = viewport.centre.map((c, k) => c + then[k] - now[k]);
    }
    held.last = at;
    this.player.soon();
  }

  release(at) {
    const { held } = this;
    this.held = null;
    if (held?.drag) held.drag.end?.();
    else if (held && !held.moved) this.click(at);
  }

  // Once the whole picture is in view, the wheel scrolls the page again.
  wheel(event, at) {
    const { viewport } = this;
    if (!viewport || (event.deltaY > 0 && viewport.zoom <= 1)) return;
    event.preventDefault();
    viewport.magnify(Math.exp(-clamp(event.deltaY, -100, 100) / 400), this.lens.data(at));
    if (viewport.zoom <= 1) viewport.reset();
    this.player.soon();
  }

  // Shift and the arrows move a crosshair. Enter clicks there, or takes hold and lets go.
  onKey(event) {
    const nudge = event.shiftKey && NUDGES[event.key];
    if (!nudge && event.key !== "Enter") return;
    event.preventDefault();
    const limits = [this.sheet.width, this.sheet.height];
    const from = this.crosshair ?? limits.map((side) => side / 2);
    const at = from.map((value, k) => clamp(value + (nudge ? 8 * nudge[k] : 0), 0, limits[k]));
    this.crosshair = at;
    if (nudge) this.move(at);
    else if (this.held) this.release(at);
    else {
      this.press(at);
      if (!this.held.drag) this.release(at);
    }
    this.player.soon();
  }
}

// The index and pixel distance of the point nearest to a place on the canvas.
export function nearestOnScreen(points, lens, [x, y]) {
  let [index, gap] = [-1, Infinity];
  for (let i = 0; 2 * i < points.length; i++) {
    const distance = Math.hypot(lens.x(points[2 * i]) - x, lens.y(points[2 * i + 1]) - y);
    if (distance < gap) [index, gap] = [i, distance];
  }
  return { index, gap };
}
