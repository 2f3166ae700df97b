// One codeword: why it is fixed or changing, and what each pass did to its cell.

import { button, el, fill, number, refill } from "./dom.js";
import { glyph } from "./paint.js";
import { row } from "./wire.js";

const NEW = 0; // the first of the film's states

export class Biography {
  element = el("section.inspector", { "aria-label": "Codeword", "data-testid": "codeword" });

  constructor({ model }) {
    this.model = model;
  }

  draw() {
    const { model } = this;
    const { film, selection, index, by } = model;
    const k = selection.codeword;
    const key = [film.key, selection.reel, k, index, by].join();
    if (key === this.key) return;
    this.key = key;
    const { reel, look, book } = model.shot(selection.reel);
    const exists = k < book.size;
    const place =
      exists && film.plane?.true ? Array.from(row(book.positions, k, 2), (v) => number(v)) : null;
    const header = el(
      "header",
      {},
      el("b", {}, `Codeword ${k}`, place && ` (${place.slice(0, film.dimension).join(", ")})`),
      button("✕", "Close the inspector", () => model.select(null)),
    );
    if (!exists)
      return refill(this.element, header, el("p", {}, "It does not exist yet at this step."));

    const rows = [];
    for (let f = look.judged ?? -1; f >= 0; f--) {
      const frame = reel.frames[f];
      if (frame && reel.books[frame.book].size !== book.size) break;
      if (frame) rows.push(this.pass(frame, k));
    }
    const headings = ["After", "Vectors", "In", "Out", "Moved"].map((text) => el("th", {}, text));
    const table = el("table", {}, el("tr", {}, headings), rows);
    refill(
      this.element,
      header,
      el("p.why", {}, this.why(reel, look, k)),
      rows.length && el(".scroll", {}, table),
    );
  }

  why(reel, look, k) {
    const { states } = this.model.film;
    if (look.judged === null) return states[NEW];
    if (!reel.frames[look.judged])
      return `${look.fixed[k] ? "Fixed" : "Changing"}, after a pass that is not shown.`;
    const { state, count, gained, lost, moved, guard } = reel.frames[look.judged].history;
    const numbers = { count: count[k], gained: gained[k], lost: lost[k], moved: moved[k] };
    return fill(states[state[k]], { ...numbers, ...guard?.[k] });
  }

  pass({ title, history }, k) {
    const { count, gained, lost, moved } = history;
    const stayed = moved[k] === 0 && [glyph(this.model.film.fates.cut_fixed), " 0"];
    const cells = [title, number(count[k]), gained[k], lost[k], stayed || number(moved[k], 3)];
    return el(
      "tr",
      {},
      cells.map((cell) => el("td", {}, cell)),
    );
  }
}
