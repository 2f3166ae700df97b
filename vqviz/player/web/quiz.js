// A question: it takes the answer, sends it to Python, and shows the marking.

import { button, el, refill } from "./dom.js";

export class Quiz {
  element = el("section.quiz", { "data-testid": "question" });

  constructor(player) {
    this.player = player;
    this.model = player.model;
  }

  pose(question) {
    this.answer = question?.kind === "codewords" ? [] : null;
    this.model.question = question;
    if (question) this.build();
  }

  // A click on the stage, at a point and perhaps on a codeword.
  clicked(point, codeword) {
    const { kind, options } = this.model.question;
    if (kind === "point") this.choose(point.map((value) => Math.round(value * 10) / 10));
    else if (kind === "codewords" && options.includes(codeword.index)) this.toggle(codeword.index);
  }

  toggle(k) {
    this.choose(
      this.answer.includes(k) ? this.answer.filter((other) => other !== k) : [...this.answer, k],
    );
  }

  choose(answer) {
    this.answer = answer;
    this.build();
    this.model.redraw();
  }

  mark(marking) {
    this.model.question.marking = marking;
    this.build();
  }

  build() {
    const { question } = this.model;
    const { marking, table } = question;
    this.element.dataset.right = marking?.right ?? "";
    const rows = table.map((cells, r) =>
      el(
        "tr",
        {},
        cells.map((cell) => el(r ? "td" : "th", {}, cell)),
      ),
    );
    const given = rows.length && el(".scroll", {}, el("table", {}, rows));
    if (marking)
      return refill(
        this.element,
        this.verdict(marking),
        el(".asked", {}, el("p", {}, question.prompt), given),
      );
    const check = () =>
      this.player.host.send({ kind: "answer", answer: this.answer, question: question.id });
    this.check = button("Check", "Check", check, {
      class: "primary",
      disabled: !this.answer && "",
    });
    refill(
      this.element,
      given,
      el("p", {}, question.instruction),
      el(".options", {}, question.kind === "point" ? this.coordinates() : this.options()),
      this.check,
    );
  }

  // The question's table and the inspector take turns in the room under it.
  verdict({ right, lines, place }) {
    const { model } = this;
    const swap = () => {
      if (model.selection) return model.select(null);
      model.load(model.film, place);
      model.redraw();
    };
    const yours = `You answered ${[this.answer].flat().join(", ") || "none"}.`;
    return el(
      "div",
      { role: "status" },
      place.vector !== undefined &&
        button("Question / search", "Swap the question and the search", swap),
      el(`b.${right ? "right" : "wrong"}`, {}, right ? "Right. " : "Not quite. "),
      yours,
      el(
        "ul",
        {},
        lines.map((text) => el("li", {}, text)),
      ),
    );
  }

  options() {
    const { kind, options } = this.model.question;
    const several = kind === "codewords";
    return options.map((option) => {
      const pressed = several ? this.answer.includes(option) : this.answer === option;
      const act = () => (several ? this.toggle(option) : this.choose(option));
      const name = `${several ? "Codeword" : "Component"} ${option}`;
      return button(String(option), name, act, { "aria-pressed": String(pressed) });
    });
  }

  coordinates() {
    const oninput = () => {
      const typed = fields.map((field) => field.valueAsNumber);
      this.answer = typed.every(Number.isFinite) ? typed : null;
      this.check.disabled = !this.answer;
      this.model.redraw();
    };
    const fields = [0, 1].map((k) =>
      el("input", { type: "number", step: "any", value: this.answer?.[k], oninput }),
    );
    return fields.map((field, k) => el("label.labelled", {}, "xy"[k], field));
  }
}
