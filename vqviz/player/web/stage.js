// The panes of the current view, and the legend under them.

import { Atlas } from "./atlas.js";
import { el } from "./dom.js";
import { glyph, RAMP } from "./paint.js";
import { FULL_ERROR, Picture } from "./picture.js";
import { Plane } from "./plane.js";
import { Envelopes, Spectrogram } from "./speech.js";

const PANES = {
  plane: Plane,
  twin: Plane,
  atlas: Atlas,
  envelopes: Envelopes,
  spectrogram: Spectrogram,
};

export class Stage {
  element = el(".stage");
  legend = el(".legend", { role: "group", "aria-label": "Legend" });
  made = {};
  panes = [];

  constructor(player) {
    this.player = player;
  }

  draw() {
    const { panes, strip } = this.player.model.view;
    const kinds = strip ? [...panes, strip] : panes;
    if (String(kinds) !== String(this.panes.map(({ kind }) => kind))) {
      this.panes = kinds.map(
        (kind) => (this.made[kind] ??= new (PANES[kind] ?? Picture)(this.player, kind)),
      );
      const elements = this.panes.map(({ element }) => element);
      const below = strip ? [el(".strip", {}, elements.pop())] : [];
      this.element.replaceChildren(el(".panes", {}, elements), ...below);
    }
    this.drawLegend(kinds);
    for (const pane of this.panes) pane.draw();
  }

  drawLegend(kinds) {
    const { film, shade, selection, tool, locked, plain, question } = this.player.model;
    const flat = kinds.includes("plane");
    const searching = flat && selection && selection.codeword === undefined && !locked;
    const key = [film.key, kinds, shade, searching, tool, plain, question?.id].join();
    if (key === this.key) return;
    this.key = key;
    const item = (swatch, text) => el("span", {}, swatch, text);
    const ramp = (name, low, high) => {
      const bar = el("i.ramp");
      bar.style.background = `linear-gradient(90deg, ${RAMP.map((colour) => `rgb(${colour})`)})`;
      return el("span", {}, `${name}: ${low}`, bar, high);
    };
    const items = [];
    if (searching)
      items.push(...Object.values(film.fates).map((fate) => item(glyph(fate), fate.label)));
    else {
      if (flat)
        items.push(
          item(
            glyph({ shape: "circle", colour: "currentColor" }),
            plain ? "codeword" : "changing codeword",
          ),
        );
      if (!plain)
        items.push(
          item(glyph(film.fates.cut_fixed), flat ? "fixed codeword and cell" : "fixed codeword"),
        );
      if (kinds.includes("twin"))
        items.push(item(el("i.ring.parted"), "cell differs between the runs"));
      else if (flat)
        items.push(item(el("i.ring"), "just changed cell"), item(el("i.trail"), "trail"));
      if (flat && Number.isInteger(question?.codeword))
        items.push(item(el("i.cell"), `cell ${question.codeword}`));
      if (tool === "codewords") items.push(item(el("i.ring.handle"), "starting codeword"));
      else if (flat && shade === "cell") items.push(item(el("i.dots"), `${film.noun}s, by cell`));
    }
    if (kinds.includes("error")) items.push(ramp("error", "0", `${FULL_ERROR} levels or more`));
    if (kinds.includes("work") || (flat && shade === "work"))
      items.push(ramp("work (log scale)", "none", "full search"));
    items.push(...film.remarks.map((remark) => el("b", {}, remark)));
    this.legend.replaceChildren(...items);
  }
}
