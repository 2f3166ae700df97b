// The counter of distances, and a switch for each rule with what it adds to the others.

import { el, number, setText } from "../dom.js";
import { glyph } from "../drawing/marks.js";
import { explained, setExplained } from "../glossary.js";

// The method on show with one rule switched.
export function methodWith({ rules, trajectory }, name, on) {
  const names = trajectory.rules.map((rule) => rule.name);
  const chosen = names.filter((each) => (each === name ? on : rules[0].split("+").includes(each)));
  return chosen.join("+") || "full";
}

export class Pruning {
  element = el("section.pruning", { "aria-label": "Pruning" });

  constructor(player) {
    this.player = player;
    this.model = player.model;
  }

  get switches() {
    return this.model.trajectory.rules.filter(({ name }) =>
      this.player.setup.switches.includes(name),
    );
  }

  get counts() {
    const { plain, view, racing } = this.model;
    const taught = (view.pruning && !racing) || this.switches.length > 0; // a race has its own count
    return !plain && (!this.player.setup.lesson || taught);
  }

  get unwanted() {
    return !this.counts && !this.player.setup.switches.includes("escape");
  }

  isOn(name) {
    return name === "escape"
      ? this.player.setup.escape
      : this.model.rules[0].split("+").includes(name);
  }

  build() {
    const { player, model } = this;
    const { fates, glossary, escape: escapeSwitch } = model.trajectory;
    [this.begun, this.possible, this.bar, this.saved] = [
      el("b"),
      el("span"),
      el("i"),
      el("p.saved"),
    ];
    this.counter = el(
      ".counter",
      {},
      el("p", {}, this.begun, " ", this.possible),
      el(".bar", {}, this.bar),
      this.saved,
    );
    const offered = player.setup.switches.includes("escape")
      ? [...this.switches, escapeSwitch]
      : this.switches;
    this.rows = offered.map(({ name, label, summary, fate }) => {
      const flip = () =>
        fate
          ? player.switchRule(name, !this.isOn(name))
          : player.host.send({ kind: "escape", on: !this.isOn(name) });
      const meaning = explained(label, glossary).find((node) => node.dataset)?.dataset.meaning;
      const attributes = { type: "button", onclick: flip, "data-meaning": meaning };
      const toggle = el("button.switch", attributes, el("i.knob"), label);
      toggle.style.setProperty("--colour", fates[fate]?.colour ?? "var(--accent)");
      const credit = el("small.credit");
      const words = el("p", {}, fate && glyph(fates[fate]), " ", summary, " ", credit);
      return { name, toggle, credit, element: el(".rule", {}, toggle, words) };
    });
    this.element.replaceChildren(
      this.counter,
      el(
        ".rules",
        {},
        this.rows.map(({ element }) => element),
      ),
    );
  }

  draw() {
    const { model, counts } = this;
    const { glossary } = model.trajectory;
    const brief = Boolean(model.selection) || model.by === "phase";
    this.element.classList.toggle("brief", brief);
    this.counter.hidden = !counts;
    for (const { name, toggle } of this.rows) toggle.setAttribute("aria-pressed", this.isOn(name));
    if (!counts) return;

    const { searched } = model.current();
    const cost = model.about("cost");
    this.counter.classList.toggle("stale", !cost); // the last count stays, greyed, until this one comes
    if (cost?.problem) setText(this.saved, cost.problem);
    if (cost) {
      const begun = searched ? cost.distances : 0;
      setText(this.begun, cost.problem ? "?" : number(begun));
      setExplained(
        this.possible,
        cost.problem ? "" : `of ${number(cost.possible)} distances`,
        glossary,
      );
      this.bar.style.width = `${(100 * begun) / cost.possible}%`;
      if (!cost.problem)
        setExplained(
          this.saved,
          searched ? cost.saving : "This pass has not been searched yet.",
          glossary,
        );
    }
    // It takes more searches than the count does, so the count goes first.
    const waiting = model.answers.wanted.size && !model.answers.has(this.creditQuestion);
    const credit = !brief && !waiting && this.switches.length ? model.found("credit") : null;
    for (const row of this.rows) setText(row.credit, credit?.[row.name] ?? "");
  }

  get creditQuestion() {
    const { rules, step } = this.model;
    return { kind: "credit", run: 0, rules: rules[0], pass: step.moments[0].pass };
  }
}
