// The pictures of the current view, and the legend under them.

import { el } from "../dom.js";
import { Atlas } from "./atlas.js";
import { Grid } from "./grid.js";
import { Legend } from "./legend.js";
import { Picture } from "./picture.js";
import { Plane } from "./plane.js";
import { Racer } from "./race.js";
import { Rival } from "./rival.js";
import { Envelopes, Spectrogram } from "./speech.js";

const KINDS = {
  plane: Plane,
  grid: Grid,
  race: Racer,
  rival: Rival,
  atlas: Atlas,
  envelopes: Envelopes,
  spectrogram: Spectrogram,
};

export class Panes {
  element = el(".pictures");
  made = {};
  shown = [];

  constructor(player) {
    this.player = player;
    this.legend = new Legend(player);
  }

  // Returns whether any pane is in mid-movement.
  draw() {
    const { player } = this;
    const wanted = player.model.view.panes.map(
      ([kind, run]) => (this.made[[kind, run]] ??= new (KINDS[kind] ?? Picture)(player, kind, run)),
    );
    if (wanted.length !== this.shown.length || wanted.some((pane, k) => pane !== this.shown[k])) {
      this.shown = wanted;
      const elements = wanted.map(({ element }) => element);
      const below = wanted.at(-1).kind === "spectrogram" ? [el(".strip", {}, elements.pop())] : [];
      this.element.replaceChildren(el(".panes", {}, elements), ...below);
    }
    this.legend.draw();
    return wanted.map((pane) => pane.draw()).includes(true);
  }
}
