// Above the pictures: the views, and behind More the tools, zoom, sharing and presenting.

import { button, choice, el, refill } from "../dom.js";
import { TOOLS } from "../panes/editor.js";
import { shareMenu } from "./share.js";

export class Toolbar {
  element = el(".toolbar");

  constructor(player) {
    this.player = player;
    const turner = (text, label, name) =>
      button(text, label, () => player.turn(name, !player[name]));
    this.present = turner("Present", "Presenter mode", "presenting");
    this.more = turner("More", "More", "expanded");
    this.more.title = "The settings, the tools and sharing";
  }

  build() {
    const { player } = this;
    const { model, setup, editor } = player;
    const views = model.views.map((view) => [view, view.label]);
    this.views = choice(
      "View",
      views,
      () => model.view,
      (view) => model.show(view),
    );
    const tools = TOOLS.filter(
      ([name]) => model.trajectory.plane?.grid && setup.tools.includes(name),
    );
    if (!tools.some(([name]) => name === model.tool)) model.tool = "inspect";
    this.tools = choice(
      "Tool",
      tools,
      () => model.tool,
      (tool) => editor.choose(tool),
    );
    this.edits = el(
      ".choice",
      {},
      button("Undo", "Undo", () => editor.undo()),
      button("Clear", "Clear", () => editor.clear()),
    );
    this.zoom = el(
      ".choice",
      {},
      button("−", "Zoom out", () => player.zoom(1 / 2)),
      button("+", "Zoom in", () => player.zoom(2)),
      button("Fit", "Fit the whole picture", () => player.zoom(0)),
    );
    this.share = shareMenu(player);
    const corner = el(".corner", {}, this.zoom, this.share, this.present, this.more);
    refill(this.element, this.views.element, this.tools.element, this.edits, corner);
  }

  draw() {
    const { model, presenting, expanded, setup, editor } = this.player;
    const onPlane = model.view.panes[0][0] === "plane";
    const open = expanded && !model.asking;
    const shown = new Map([
      [this.views.element, model.views.length > 1 && !model.locked && (open || !setup.lesson)],
      [
        this.tools.element,
        onPlane &&
          this.tools.element.children.length > 1 &&
          (open || (editor.active && !setup.lesson)),
      ],
      [this.edits, onPlane && editor.active],
      [this.zoom, (open || model.view.zooms === "grid") && !presenting],
      [this.share, open && !presenting],
      [this.present, open || presenting || setup.lesson],
      [this.more, !presenting && !model.asking],
    ]);
    for (const [element, visible] of shown) element.hidden = !visible;
    model.views.forEach((view, k) => {
      this.views.element.children[k].hidden = view.rare && !expanded && view !== model.view;
    });
    for (const tool of this.tools.element.children)
      tool.disabled = model.empty === "points" && tool.textContent !== "Spray";
    this.views.refresh();
    this.tools.refresh();
    this.present.setAttribute("aria-pressed", presenting);
    this.more.setAttribute("aria-pressed", expanded);
  }
}
