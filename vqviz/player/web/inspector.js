// One vector's search, a decision at a time.

import { button, calm, capitalised, el, number, refill } from "./dom.js";
import { paintRow, paintSum } from "./evidence.js";
import { glyph, Sheet } from "./paint.js";
import { fatesSoFar, readSearch } from "./search.js";

const LIGHTING_MS = 55; // for each component of a running sum

export class Inspector {
  element = el("section.inspector", { "aria-label": "Inspector" });
  row = new Sheet({ role: "img", "aria-label": "The sorted row and TIE's cut" });
  sum = new Sheet({ role: "img", "aria-label": "The running sum against the best so far" });

  constructor(player) {
    this.player = player;
    this.model = player.model;
  }

  // Shows a search with all its decisions made.
  open(batch, k, everyOne = false) {
    const search = readSearch(this.model.film, batch, k, everyOne);
    this.began = 0;
    const at = search.decisions.findIndex(({ codewords }) => codewords[0] === this.model.rival);
    Object.assign(this.model, { search, cursor: at + 1 || search.decisions.length, rival: null });
  }

  advance(by) {
    const { search, cursor } = this.model;
    const count = search.decisions.length;
    this.show(((cursor - 1 + by + count) % count) + 1);
  }

  show(cursor) {
    this.began = calm() ? 0 : performance.now();
    this.model.set({ cursor });
  }

  draw(problem) {
    const { search, cursor, selection } = this.model;
    if (problem || !search) {
      this.built = null;
      delete this.element.dataset.testid;
      const close = button("✕", "Close the inspector", () => this.model.select(null));
      return refill(this.element, el("header", {}, el("b", {}, problem || "Searching…"), close));
    }
    if (this.built?.search !== search || this.built.cursor !== cursor) this.build();
    this.built = { search, cursor };
    Object.assign(this.element.dataset, { testid: "inspector", pass: search.batch.frame });
    this.element.dataset.vector = selection.probe
      ? "probe"
      : (search.batch.first + search.k) * this.model.film.stride;
    this.paint();
  }

  // Returns whether a running sum is still lighting up.
  paint() {
    const { model, theme } = this.player;
    if (!this.built) return false;
    const { decisions } = model.search;
    const measured = decisions.slice(0, model.cursor).findLast(({ components }) => components);
    const pace = Math.min(LIGHTING_MS, 900 / model.film.dimension);
    const fresh = measured === decisions[model.cursor - 1];
    const lit = fresh ? Math.floor((performance.now() - this.began) / pace) + 1 : Infinity;
    paintRow(this.row, theme, model);
    paintSum(this.sum, theme, model, measured, lit);
    return lit <= measured?.components;
  }

  build() {
    const { search, cursor, film } = this.model;
    const { batch, decisions, vector, k } = search;
    const name = batch.probe
      ? "Probe"
      : `${capitalised(film.noun)} ${(batch.first + k) * film.stride}`;
    const where =
      vector.length <= 3 ? ` (${Array.from(vector, (value) => number(value)).join(", ")})` : "";
    const winner = fatesSoFar(search, decisions.length).leader.codewords[0];
    const bits = Math.ceil(Math.log2(batch.fixed.length));
    const index = film.picture && bits ? `, index ${winner.toString(2).padStart(bits, "0")}` : "";
    const items = decisions.map((decision, at) => this.item(decision, at));
    const list = el("ol.decisions", {}, items);
    const cost = ["Multiplications", "Additions", "Comparisons"].map((operation, o) =>
      el(
        "span",
        {},
        el("small", {}, operation),
        el("b", {}, number(search.ops[o])),
        ` vs ${number(batch.fullOps[o])}`,
      ),
    );
    const grouped = decisions.length < batch.fixed.length;
    const listEach = () => {
      this.open(batch, k, true);
      this.model.redraw();
    };
    refill(
      this.element,
      el(
        "header",
        {},
        el("b", {}, name, where, cursor === decisions.length && ` → codeword ${winner}${index}`),
        button("✕", "Close the inspector", () => this.model.select(null)),
      ),
      el(".easel.row", {}, this.row.canvas),
      el(".easel.sum", {}, this.sum.canvas),
      el(
        ".stepper",
        {},
        el(
          ".choice",
          {},
          button("↑", "Previous decision", () => this.advance(-1)),
          button(cursor === decisions.length ? "Step through" : "Next ↓", "Next decision", () =>
            this.advance(1),
          ),
        ),
        el("small", { "aria-live": "polite" }, `${cursor} of ${decisions.length}`),
        el(".spacer"),
        grouped
          ? button("List each", "List each codeword", listEach)
          : el("small", {}, "distances are squared"),
      ),
      list,
      el(
        "p.cost",
        { title: "This search against full search" },
        cost,
        el("small", {}, "vs full search"),
      ),
    );
    if (cursor < decisions.length)
      list.scrollTop = items[cursor - 1].offsetTop - list.clientHeight / 2;
  }

  item({ fate, codewords, text }, at) {
    const { film, cursor, search } = this.model;
    const several = codewords.length > 1;
    const count =
      fate === "cut_tie" ? `${codewords.length} more, from ` : `${codewords.length} codewords `;
    return el(
      "li",
      {
        "data-fate": fate,
        class: at >= cursor && "ahead",
        "aria-current": at === cursor - 1 && "step",
        onclick: () => this.show(at + 1),
      },
      search.unsearched && at ? el("i") : glyph(film.fates[fate]),
      el("b", {}, several ? "…" : String(codewords[0])),
      el("span.fate", {}, search.unsearched && at ? "skipped" : film.fates[fate].label),
      el("span", {}, several && count, text),
    );
  }
}
