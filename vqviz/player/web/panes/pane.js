// One picture, with its caption, and the pointer and keyboard input that it takes.

import { clamp, el } from "../dom.js";
import { Canvas } from "../drawing/canvas.js";
import { label, segment } from "../drawing/marks.js";
import { setExplained } from "../glossary.js";

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Subclasses give caption() and paint(context). They may name the viewport that it `zooms`, and
// take input with click(at), hover(at), and grab(at), which may return a drag.
export class Pane {
  constructor(player, kind, run) {
    Object.assign(this, { player, kind, run, model: player.model });
    this.canvas = new Canvas({ tabindex: 0, role: "img", "data-pane": kind });
    this.title = el("figcaption");
    this.element = el(`figure.${kind}`, {}, this.title, el(".holder", {}, this.canvas.element));
    const canvas = this.canvas.element;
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

  get viewport() {
    return this.model.viewports[this.zooms];
  }

  // Returns whether it is in mid-movement.
  draw() {
    const context = this.canvas.begin();
    const { width, height } = this.canvas;
    this.moving = false;
    if (width && height) this.paintOn(context, width, height);
    const caption = this.caption();
    setExplained(this.title, caption, this.model.trajectory.glossary);
    this.canvas.element.setAttribute("aria-label", caption || "The vectors and the codewords");
    if (this.crosshair) {
      const [x, y] = this.crosshair;
      segment(context, x - 12, y, x + 12, y, this.theme.accent, 2);
      segment(context, x, y - 12, x, y + 12, this.theme.accent, 2);
    }
    return this.moving;
  }

  // The one drawing, for the screen and for a file.
  paintOn(context, width, height) {
    Object.assign(this, { width, height, onScreen: context === this.canvas.context });
    this.paint(context);
  }

  // In place of a picture that is not there: why not.
  excuse(context, answer) {
    const searched = this.model.current(this.run).searched;
    const text = searched
      ? answer?.problem
        ? "Not held for this pass."
        : ""
      : "No distance has been measured yet.";
    label(context, this.theme, text, this.width / 2, this.height / 2, {
      colour: this.theme.muted,
      scale: 1.05,
    });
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
    else if (held.moved && viewport && this.lens) {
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
    else if (held?.moved) this.model.set({ touched: true });
    else if (held) this.click?.(at);
  }

  // Once the whole picture is in view, the wheel scrolls the page again.
  wheel(event, at) {
    const { viewport } = this;
    if (!viewport || !this.lens || (event.deltaY > 0 && viewport.zoom <= 1)) return;
    event.preventDefault();
    viewport.magnify(Math.exp(-clamp(event.deltaY, -100, 100) / 400), this.lens.data(at));
    if (viewport.zoom <= 1) viewport.reset();
    this.model.set({ touched: true });
  }

  // Shift and the arrows move a crosshair. Enter clicks there, or takes hold and lets go.
  onKey(event) {
    const nudge = event.shiftKey && NUDGES[event.key];
    if (!nudge && event.key !== "Enter") return;
    event.preventDefault();
    const limits = [this.width, this.height];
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
