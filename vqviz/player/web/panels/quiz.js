// A question: it takes the answer, and holds it against the key that lessons/questions.py made.

import { button, el, number, refill } from "../dom.js";

export class Quiz {
  element = el("section.quiz", { "data-testid": "question" });
  answer = []; // the options chosen, or a point

  constructor(player) {
    this.player = player;
    this.model = player.model;
  }

  pose(question) {
    this.answer = [];
    this.model.question = question && { ...question };
    if (question) this.build();
  }

  draw() {}

  // A click on the picture, at a point and perhaps on a codeword.
  clicked(point, codeword) {
    const { kind, options } = this.model.question;
    if (kind === "point") this.choose(point.map((value) => Math.round(value * 10) / 10));
    else if (kind !== "number" && options.includes(codeword.index)) this.press(codeword.index);
  }

  press(option) {
    const others = this.answer.filter((each) => each !== option);
    if (this.model.question.kind !== "codewords") this.choose([option]);
    else this.choose(this.answer.includes(option) ? others : [...others, option]);
  }

  choose(answer) {
    this.answer = answer;
    this.build();
    this.model.redraw();
  }

  mark() {
    const { answer, model } = this;
    const { question } = model;
    const { kind, solution, tolerance, working, reasons, options } = question;
    if (kind === "point") {
      const gap = Math.hypot(answer[0] - solution[0], answer[1] - solution[1]);
      question.right = gap <= tolerance;
      const allowance = `${question.right ? "within" : "over"} the ${number(tolerance)} allowed`;
      this.lines = [...working, `You were off by ${number(gap)}, ${allowance}.`];
    } else {
      const missed = options.filter(
        (option) => answer.includes(option) !== solution.includes(option),
      );
      question.right = !missed.length;
      this.lines = question.right ? working : [...new Set(missed.map((option) => reasons[option]))];
    }
    this.player.host.answered?.(question.right);
    this.reveal();
    this.element.firstChild.scrollIntoView({ block: "nearest" });
  }

  reveal() {
    const { model } = this;
    model.stand(model.question.revealedAt);
    this.build();
    model.redraw();
  }

  build() {
    const { table, right, prompt, instruction, kind } = this.model.question;
    this.element.dataset.right = right ?? "";
    const rows = table.map((cells, r) =>
      el(
        "tr",
        {},
        cells.map((cell) => el(r ? "td" : "th", {}, cell)),
      ),
    );
    const given = rows.length > 0 && el(".scroll", {}, el("table", {}, rows));
    if (right !== undefined)
      return refill(this.element, this.verdict(), el(".asked", {}, el("p", {}, prompt), given));
    const unanswered = kind !== "codewords" && !this.answer.length;
    this.check = button("Check", "Check", () => this.mark(), {
      class: "primary",
      disabled: unanswered && "",
    });
    const inputs = kind === "point" ? this.coordinates() : this.options();
    refill(this.element, given, el("p", {}, instruction), el(".options", {}, inputs), this.check);
  }

  // The question's table and the inspector take turns in the room under it.
  verdict() {
    const { model } = this;
    const { right, revealedAt } = model.question;
    const swap = () => (model.selection ? model.select(null) : this.reveal());
    return el(
      "div",
      { role: "status" },
      revealedAt.vector !== undefined &&
        button("Question / search", "Swap the question and the search", swap),
      el(`b.${right ? "right" : "wrong"}`, {}, right ? "Right. " : "Not quite. "),
      `You answered ${this.answer.join(", ") || "none"}.`,
      el(
        "ul",
        {},
        this.lines.map((text) => el("li", {}, text)),
      ),
    );
  }

  options() {
    const { kind, options } = this.model.question;
    return options.map((option) => {
      const name = `${kind === "number" ? "Component" : "Codeword"} ${option}`;
      const pressed = String(this.answer.includes(option));
      return button(String(option), name, () => this.press(option), { "aria-pressed": pressed });
    });
  }

  coordinates() {
    const oninput = () => {
      const typed = fields.map(({ value }) =>
        Number(value.trim().replace(",", ".").replace("−", "-") || Number.NaN),
      );
      this.answer = typed.every(Number.isFinite) ? typed : [];
      this.check.disabled = !this.answer.length;
      this.model.redraw();
    };
    const fields = [0, 1].map((k) =>
      el("input", { type: "text", size: 6, value: this.answer[k], oninput }),
    );
    return fields.map((field, k) => el("label.labelled", {}, "xy"[k], field));
  }
}
