// One vector's search, a decision at a time.

import { button, calm, el, number, refill } from "../dom.js";
import { Canvas } from "../drawing/canvas.js";
import { glyph } from "../drawing/marks.js";
import { explained } from "../glossary.js";
import { paintRow, paintSum } from "./evidence.js";
import { closer, indexOf, nameOfSelection } from "./match.js";
import { fatesSoFar, readSearch } from "./search.js";

const LIGHTING_MS = 55; // for each component of a running sum
const OPERATIONS = ["Multiplications", "Additions", "Comparisons"];

export class Inspector {
  element = el("section.inspector", { "aria-label": "Inspector" });
  row = new Canvas({ role: "img", "aria-label": "The sorted row and TIE's cut" });
  sum = new Canvas({ role: "img", "aria-label": "The running sum against the best so far" });
  search = null; // the selection's, once it has arrived

  constructor(player) {
    this.player = player;
    this.model = player.model;
  }

  // Brings the search into line with the model.
  follow(wanted) {
    const { model, search } = this;
    const { run, vector, probe } = model.selection ?? {};
    const batch =
      wanted &&
      (probe ? model.about("probe", run, { probe }) : model.about("search", run, { vector }));
    this.problem = batch?.problem;
    if (!batch || batch.problem) {
      const dragging = wanted && probe && search?.pass === model.step.moments[run].pass;
      if (!dragging || batch) this.search = null; // a probe's last search stays until the next comes
      return;
    }
    const k = probe ? 0 : vector - batch.first;
    const open = (everyOne) => {
      const read = readSearch(model.trajectory, batch, k, everyOne);
      this.search = { ...read, run, pass: model.step.moments[run].pass };
    };
    if (search?.batch !== batch || search.k !== k) open(false);
    const hidden = model.rival !== undefined && this.placeOf(model.rival) < 0;
    if ((hidden || this.listing === batch) && !this.search.everyOne) open(true);
  }

  placeOf(rival) {
    return this.search.decisions.findIndex(({ codewords }) => codewords[0] === rival);
  }

  // How many of the decisions are on show: up to the model's rival, or else all.
  get cursor() {
    return this.placeOf(this.model.rival) + 1 || this.search.decisions.length;
  }

  get stepping() {
    return this.placeOf(this.model.rival) >= 0;
  }

  advance(by) {
    const count = this.search.decisions.length;
    this.show(((this.cursor - 1 + by + count) % count) + 1);
  }

  show(cursor) {
    this.began = calm() ? 0 : performance.now();
    this.model.set({ rival: this.search.decisions[cursor - 1].codewords[0], touched: true });
  }

  draw() {
    const { search, problem, model } = this;
    if (!search) {
      // The last search stays for the moment that the next takes, so that stepping does not flicker.
      this.element.classList.toggle("stale", !problem);
      if (this.built && !problem) return;
      this.built = null;
      delete this.element.dataset.testid;
      return refill(
        this.element,
        el("header", {}, el("b", {}, problem || "Searching…"), closer(model)),
      );
    }
    this.element.classList.remove("stale");
    if (this.built?.search !== search || this.built.rival !== model.rival) this.build();
    this.built = { search, rival: model.rival };
    const { probe, vector } = model.selection;
    Object.assign(this.element.dataset, {
      testid: "inspector",
      pass: search.pass,
      vector: probe ? "probe" : vector * model.trajectory.stride,
    });
  }

  // Returns whether a running sum is still lighting up.
  paint() {
    const { model, theme } = this.player;
    if (!this.search) return false;
    const { search, cursor } = this;
    const measured = search.decisions.slice(0, cursor).findLast(({ components }) => components);
    const pace = Math.min(LIGHTING_MS, 900 / model.trajectory.dimension);
    const fresh = measured === search.decisions[cursor - 1];
    const lit = fresh ? Math.floor((performance.now() - (this.began ?? 0)) / pace) + 1 : Infinity;
    paintRow(this.row, theme, model.trajectory, search, cursor);
    paintSum(this.sum, theme, model.trajectory, search, measured, lit);
    return lit <= measured?.components;
  }

  get heading() {
    const { search, cursor, model } = this;
    const { decisions, batch } = search;
    if (cursor < decisions.length) return nameOfSelection(model);
    const [winner] = fatesSoFar(search, cursor).leader.codewords;
    const index = model.trajectory.picture && indexOf(winner, batch.fixed.length);
    return `${nameOfSelection(model)} → codeword ${winner}${index ? `, index ${index}` : ""}`;
  }

  build() {
    const { search, cursor, model } = this;
    const { batch, decisions } = search;
    this.seen = new Set();
    const items = decisions.map((decision, at) => this.item(decision, at));
    const list = el("ol.decisions", {}, items);
    const cost = OPERATIONS.map((operation, k) =>
      el(
        "span",
        {},
        el("small", {}, operation),
        el("b", {}, number(search.ops[k])),
        ` vs ${number(batch.fullOps[k])}`,
      ),
    );
    const listEach = () => {
      this.listing = batch;
      model.redraw();
    };
    const summing = !model.sparing || model.fates.includes(model.trajectory.fates.cut_pde);
    const forward = cursor === decisions.length ? "Step through" : "Next ↓";
    refill(
      this.element,
      el("header", {}, el("b", {}, this.heading), closer(model)),
      el(".holder.row", {}, this.row.element),
      summing && el(".holder.sum", {}, this.sum.element),
      el(
        ".stepper",
        {},
        el(
          ".choice",
          {},
          button("↑", "Previous decision", () => this.advance(-1)),
          button(forward, "Next decision", () => this.advance(1)),
        ),
        el("small", { "aria-live": "polite" }, `${cursor} of ${decisions.length}`),
        el(".spacer"),
        decisions.length < batch.fixed.length
          ? button("List each", "List each codeword", listEach)
          : el("small", {}, "distances are squared"),
      ),
      list,
      el("p.cost", {}, cost, el("small", {}, "vs full search")),
    );
    if (this.stepping) list.scrollTop = items[cursor - 1].offsetTop - list.clientHeight / 2;
  }

  // A decision in words: its mark, who, their fate, and the inequality.
  describe({ fate, codewords, text }, at) {
    const mark = this.model.trajectory.fates[fate];
    const skipped = this.search.unsearched && at > 0;
    if (codewords.length === 1)
      return {
        mark: !skipped && mark,
        who: String(codewords[0]),
        verdict: skipped ? "skipped" : mark.label,
        text,
      };
    const count =
      fate === "cut_tie" ? `${codewords.length} more, from ` : `${codewords.length} codewords `;
    return {
      mark: !skipped && mark,
      who: "…",
      verdict: skipped ? "skipped" : mark.label,
      text: count + text,
    };
  }

  item(decision, at) {
    const { mark, who, verdict, text } = this.describe(decision, at);
    const { cursor, seen } = this;
    const words = (part) => explained(part, this.model.trajectory.glossary, seen);
    const attributes = {
      "data-fate": decision.fate,
      class: at >= cursor && "ahead",
      "aria-current": at === cursor - 1 && "step",
      onclick: () => this.show(at + 1),
    };
    const parts = [
      el("b", {}, who),
      el("span.fate", {}, words(verdict)),
      el("span", {}, words(text)),
    ];
    return el("li", attributes, mark ? glyph(mark) : el("i"), parts);
  }
}
