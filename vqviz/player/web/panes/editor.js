// Drawing on the 2-D pane: spray, drag and erase points, place codewords, drag a probe.
// A stroke changes a local copy; when it ends, Python gets the result and trains again.

import { marker, ring } from "../drawing/marks.js";
import { nearestOnScreen } from "./pane.js";

export const TOOLS = [
  ["inspect", "Inspect", "Click a vector or a codeword; drag to pan"],
  ["probe", "Probe", "Drag an extra point about, and watch its search"],
  ["spray", "Spray", "Add points"],
  ["move", "Move", "Drag a point"],
  ["erase", "Erase", "Rub out points"],
  ["codewords", "Codewords", "Drag a starting codeword, click to add one, click one to remove it"],
];
const BRUSH = 22;
const REACH = 16; // pixels within which a point or codeword can be taken hold of

export class Editor {
  version = 0;

  constructor(player) {
    this.player = player;
    this.model = player.model;
    this.settle();
  }

  // Drops the local copies: Python has caught up with them.
  settle() {
    this.points = this.codewords = null;
    this.changed();
  }

  changed() {
    const noPoints = this.points ? !this.points.length : this.player.setup?.empty;
    this.model.empty = noPoints ? "points" : this.codewords?.length === 0 ? "codewords" : "";
    if (noPoints && !this.stroking) this.model.tool = "spray";
    if (this.model.empty) this.model.pause();
    this.version++;
  }

  get active() {
    return !["inspect", "probe"].includes(this.model.tool);
  }

  get placing() {
    return this.model.tool === "codewords";
  }

  get invitation() {
    return this.placing
      ? "Click the picture to place the first."
      : "Drag on the picture to spray some.";
  }

  choose(tool) {
    if (this.model.empty === "codewords") this.codewords = null;
    this.model.tool = tool;
    this.changed();
    this.model.set({ touched: true });
  }

  clear() {
    this.model.select(null);
    if (this.placing) this.codewords = [];
    else this.send("points", (this.points = []));
    this.changed();
    this.model.redraw();
  }

  send(name, values) {
    this.player.host.send({ kind: "edit", name, values });
  }

  undo() {
    if (this.model.empty === "codewords")
      this.settle(); // Python never heard of that
    else this.player.host.send({ kind: "undo" });
    this.model.redraw();
  }

  starts() {
    return this.codewords ?? this.model.trajectory.plane.starts;
  }

  grab(pane, at) {
    const { model } = this;
    if (model.tool === "inspect") return null;
    const { grid } = model.trajectory.plane;
    const place = (spot) =>
      pane.lens.data(spot).map((value) => +(Math.round(value / grid) * grid).toPrecision(12));
    if (model.tool === "probe") {
      return {
        move: (spot) =>
          model.select({
            run: pane.run,
            probe: pane.lens.data(spot).map((value) => +value.toPrecision(12)),
          }),
      };
    }
    model.select(null);
    const name = this.placing ? "codewords" : "points";
    const points = this.points ?? (model.empty === "points" ? [] : model.trajectory.plane.points);
    const list = [...(this.placing ? this.starts() : points)];
    const stroke = this[this.placing ? "place" : model.tool](pane, list, at, place);
    if (!stroke) return null;
    const before = String(list);
    this.stroking = true;
    return {
      move: (spot) => {
        stroke.move(spot);
        this[name] = list;
        this.brush = ["spray", "erase"].includes(model.tool) && spot;
        this.version++;
      },
      end: () => {
        stroke.end?.();
        this.brush = this.stroking = null;
        if (String(list) !== before && (list.length || !this.placing)) this.send(name, list);
        else if (list.length && !this.player.host.editing) this[name] = null;
        this.changed();
        model.redraw();
      },
    };
  }

  spray(pane, list, _at, place) {
    const single = this.model.trajectory.plane.grid === 1;
    const scatter = () => (Math.random() + Math.random() - 1) * BRUSH;
    let last = null;
    const move = ([x, y]) => {
      if (last && Math.hypot(x - last[0], y - last[1]) < (single ? pane.lens.scale : 4)) return;
      last = [x, y];
      for (
        let k = 0;
        k < (single ? 1 : 3) && list.length < 2 * this.model.trajectory.plane.mostPoints;
        k++
      ) {
        list.push(...place(single ? last : [x + scatter(), y + scatter()]));
      }
    };
    return { move };
  }

  move(pane, list, at, place) {
    const { index, gap } = nearestOnScreen(list, pane.lens, at);
    return gap < REACH && { move: (spot) => list.splice(2 * index, 2, ...place(spot)) };
  }

  erase({ lens }, list) {
    const move = ([x, y]) => {
      for (let k = list.length - 2; k >= 0; k -= 2) {
        if (Math.hypot(lens.x(list[k]) - x, lens.y(list[k + 1]) - y) < BRUSH) list.splice(k, 2);
      }
    };
    return { move };
  }

  place(pane, list, at, place) {
    const nearest = nearestOnScreen(list, pane.lens, at);
    const held = nearest.gap < REACH;
    const index = held ? nearest.index : list.length / 2;
    let dragged = !held;
    return {
      move: (spot) => {
        dragged ||= Math.hypot(spot[0] - at[0], spot[1] - at[1]) > 4;
        if (dragged) list.splice(2 * index, 2, ...place(spot));
      },
      end: () => dragged || list.splice(2 * index, 2),
    };
  }

  paint({ theme, lens, radius }, context) {
    if (this.brush) ring(context, this.brush, BRUSH, theme.accent, 1.5, [4, 3]);
    if (!this.placing) return;
    const starts = this.starts();
    for (let k = 0; k < starts.length; k += 2) {
      const spot = lens.at([starts[k], starts[k + 1]]);
      marker(context, { shape: "circle", colour: theme.paper }, ...spot, radius);
      ring(context, spot, radius, theme.accent, 3.5);
    }
  }
}
