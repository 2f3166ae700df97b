// Above the stage: drawing tools or views, colouring, zoom, sharing and presenting.

import { button, choice, el, refill } from "./dom.js";
import { TOOLS } from "./editor.js";
import { shareMenu } from "./share.js";

const SHADES = [
  ["cell", "Cell", "Colour each vector by its cell"],
  ["work", "Work", "Colour each vector by the squared differences that its search computed"],
];

export class Toolbar {
  element = el(".toolbar");

  constructor(player) {
    this.player = player;
    this.present = button("Present", "Presenter mode", () => player.present(!player.presenting));
    this.corner = el(".corner", {}, shareMenu(player), this.present);
  }

  build() {
    const { player } = this;
    const { model, host, editor } = player;
    const { film } = model;
    const pick = (name, label, options) =>
      choice(
        label,
        options,
        () => model[name],
        (value) => model.set({ [name]: value, touched: true }),
      );
    const choices = [];
    if (film.views.length > 1) {
      const options = film.views.map((view) => [view, view.label]);
      choices.push(pick("view", "View", options));
    }
    const tools = TOOLS.filter(([name]) => film.plane?.grid && host.tools?.includes(name));
    if (tools.length) choices.push(pick("tool", "Tool", tools));
    if (!tools.some(([name]) => name === model.tool)) model.tool = "inspect";
    this.edits = el(
      ".choice",
      {},
      button("Undo", "Undo", () => editor.undo()),
      button("Clear", "Clear", () => editor.clear()),
    );
    const shades = !film.picture && pick("shade", "Colour by", SHADES);
    this.choices = shades ? [...choices, shades] : choices;
    this.shades = shades && el("span.labelled", {}, "Colour", shades.element);
    refill(
      this.element,
      ...choices.map(({ element }) => element),
      this.edits,
      this.shades || "",
      el(".spacer"),
      el(
        ".choice",
        {},
        button("−", "Zoom out", () => player.zoom(1 / 1.5)),
        button("+", "Zoom in", () => player.zoom(1.5)),
        button("Fit", "Fit the whole picture", () => player.zoom(0)),
      ),
    );
  }

  draw() {
    const { model, presenting } = this.player;
    for (const each of this.choices) each.refresh();
    this.edits.hidden = ["inspect", "probe"].includes(model.tool);
    if (this.shades) this.shades.hidden = !this.edits.hidden;
    this.present.setAttribute("aria-pressed", presenting);
  }
}
