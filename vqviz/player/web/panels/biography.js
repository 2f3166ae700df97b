// One codeword: why it is fixed or changing, and what each pass did to its cell.

import { el, fill, number, refill } from "../dom.js";
import { glyph } from "../drawing/marks.js";
import { explained } from "../glossary.js";
import { row } from "../packing.js";
import { closer } from "./match.js";

const NEW = 0; // the first of the trajectory's states

export class Biography {
  element = el("section.inspector", { "aria-label": "Codeword", "data-testid": "codeword" });

  constructor({ model }) {
    this.model = model;
  }

  draw() {
    const { model } = this;
    const { trajectory, selection, index, by } = model;
    const k = selection.codeword;
    const key = [trajectory.key, selection.run, k, index, by].join();
    if (key === this.key) return;
    this.key = key;
    const { run, moment, codebook } = model.current(selection.run);
    const exists = k < codebook.size;
    const place =
      exists && trajectory.plane?.true
        ? Array.from(row(codebook.positions, k, 2), (v) => number(v))
        : null;
    const header = el(
      "header",
      {},
      el(
        "b",
        {},
        `Codeword ${k}`,
        place && ` (${place.slice(0, trajectory.dimension).join(", ")})`,
      ),
      closer(model),
    );
    if (!exists)
      return refill(this.element, header, el("p", {}, "It does not exist yet at this step."));

    const rows = [];
    for (let at = moment.judged ?? -1; at >= 0; at--) {
      const pass = run.passes[at];
      if (pass && run.codebooks[pass.codebook].size !== codebook.size) break;
      if (pass?.history.moved) rows.push(this.row(pass, k));
    }
    const headings = ["After", "Vectors", "In", "Out", "Moved"].map((text) => el("th", {}, text));
    const table = el("table", {}, el("tr", {}, headings), rows);
    refill(
      this.element,
      header,
      model.marksFixed && el("p.why", {}, explained(this.why(run, moment, k), trajectory.glossary)),
      rows.length > 0 && el(".scroll", {}, table),
    );
  }

  why(run, moment, k) {
    const { states } = this.model.trajectory;
    if (moment.judged === null) return states[NEW];
    if (!run.passes[moment.judged])
      return `${moment.fixed[k] ? "Fixed" : "Changing"}, after a pass that is not shown.`;
    const { state, count, gained, lost, moved, guard } = run.passes[moment.judged].history;
    const numbers = { count: count[k], gained: gained[k], lost: lost[k], moved: moved[k] };
    return fill(states[state[k]], { ...numbers, ...guard?.[k] });
  }

  row({ title, history }, k) {
    const { count, gained, lost, moved } = history;
    const stayed = moved[k] === 0 &&
      this.model.marksFixed && [glyph(this.model.trajectory.fates.cut_fixed), " 0"];
    const cells = [
      title,
      number(count[k]),
      number(gained[k]),
      number(lost[k]),
      stayed || number(moved[k], 3),
    ];
    return el(
      "tr",
      {},
      cells.map((cell) => el("td", {}, cell)),
    );
  }
}
