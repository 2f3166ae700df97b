// Drawing on the 2-D pane: spray, drag and erase points, place codewords, drag a probe.
// A stroke changes a local copy; when it ends, Python gets the result and trains again.

import { label, marker, ring } from "./paint.js";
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
const MOST_POINTS = 20000;

export class Editor {
  version = 0;

  constructor(player) {
    this.player = player;
    this.model = player.model;
    this.settle();
  }

  // Drops the local copies: the film has caught up with them.
  settle() {
    this.points = this.codewords = null;
    this.version++;
  }

  get blank() {
    return this.points?.length === 0 || this.codewords?.length === 0;
  }

  clear() {
    if (this.model.tool === "codewords") this.codewords = [];
    else [this.points, this.model.tool] = [[], "spray"];
    this.version++;
    this.model.select(null);
  }

  undo() {
    const unsent = this.blank;
    this.settle();
    if (!unsent) this.player.host.send({ kind: "undo" });
    this.model.redraw();
  }

  starts() {
    const [reel] = this.model.film.reels;
    return this.codewords ?? reel.books[reel.startBook].positions;
  }

  grab(pane, at) {
    const { model } = this;
    if (model.tool === "inspect") return null;
    const { grid } = model.film.plane;
    const place = (spot) =>
      pane.lens.data(spot).map((value) => +(Math.round(value / grid) * grid).toPrecision(12));
    if (model.tool === "probe") {
      return { move: (spot) => model.select({ reel: pane.reel, probe: pane.lens.data(spot) }) };
    }
    model.select(null);
    const name = model.tool === "codewords" ? "codewords" : "points";
    const list = [
      ...(name === "points" ? (this.points ?? model.film.plane.points) : this.starts()),
    ];
    const stroke = this[name === "points" ? model.tool : "place"](pane, list, at, place);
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
        if (list.length) this.player.host.send({ kind: "edit", [name]: list });
        model.redraw();
      },
    };
  }

  spray(pane, list, _at, place) {
    const single = this.model.film.plane.grid === 1;
    const scatter = () => (Math.random() + Math.random() - 1) * BRUSH;
    let last = null;
    const move = ([x, y]) => {
      if (last && Math.hypot(x - last[0], y - last[1]) < (single ? pane.lens.scale : 4)) return;
      last = [x, y];
      for (let k = 0; k < (single ? 1 : 3) && list.length < 2 * MOST_POINTS; k++) {
        list.push(...place(single ? last : [x + scatter(), y + scatter()]));
      }
    };
    return { move };
  }

  move(pane, list, at, place) {
    const { index } = nearestOnScreen(list, pane.lens, at);
    return { move: (spot) => index >= 0 && list.splice(2 * index, 2, ...place(spot)) };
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
    const held = nearest.gap < 14;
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

  paint({ theme, lens, radius, sheet }, context) {
    if (this.brush) ring(context, this.brush, BRUSH, theme.accent, 1.5, [4, 3]);
    const hint = this.points ? "Drag here to spray points" : "Click to place the first codeword";
    if (this.blank)
      label(context, theme, hint, sheet.width / 2, theme.size, { weight: 600, scale: 1 });
    if (this.model.tool !== "codewords") return;
    const starts = this.starts();
    for (let k = 0; k < starts.length; k += 2) {
      const spot = lens.at([starts[k], starts[k + 1]]);
      marker(context, { shape: "circle", colour: theme.paper }, ...spot, radius);
      ring(context, spot, radius, theme.accent, 3.5);
    }
  }
}
