// Under the stage: back, play, forward, the scrubber, the size of a step and the speed.

import { button, choice, el, setText } from "./dom.js";

const SPEEDS = [0.5, 1, 2, 4, 8];
const STRIDES = [
  ["iteration", "Iteration", "One step for each pass"],
  ["phase", "Phase", "One step for each line of the algorithm"],
];

export class Transport {
  constructor({ model }) {
    this.model = model;
    const go = (index) => {
      model.pause();
      model.go(index);
    };
    const attributes = { type: "range", min: 0, "aria-label": "Step" };
    this.scrubber = el("input", { ...attributes, oninput: () => go(this.scrubber.valueAsNumber) });
    this.parting = el("i.parting", { title: "The runs part here" });
    this.play = button("Play", "Play or pause", () => model.toggle(), { class: "primary" });
    this.counter = el("span.counter");
    this.by = choice(
      "Step by",
      STRIDES,
      () => model.by,
      (by) => model.stepBy(by),
    );
    this.strides = el("span.labelled", {}, "Step by", this.by.element);
    const speed = el(
      "select",
      { "aria-label": "Speed", onchange: () => (model.speed = Number(speed.value)) },
      SPEEDS.map((value) => el("option", { value, selected: value === 1 && "" }, `${value}×`)),
    );
    this.element = el(
      ".transport",
      {},
      el(
        ".choice",
        {},
        button("|‹", "First step", () => go(0)),
        button("‹", "Back", () => go(model.index - 1)),
        this.play,
        button("›", "Forward", () => go(model.index + 1)),
        button("›|", "Last step", () => go(Infinity)),
      ),
      el(".track", {}, this.scrubber, this.parting),
      this.counter,
      this.strides,
      el("label.labelled", {}, "Speed", speed),
    );
  }

  draw() {
    const { steps, index, step, timer, film, locked } = this.model;
    Object.assign(this.scrubber, { max: steps.length - 1, value: index });
    this.scrubber.setAttribute("aria-valuetext", `${step.title}, ${step.phase}`);
    setText(this.counter, `${index + 1} of ${steps.length}`);
    setText(this.play, timer ? "Pause" : "Play");
    this.by.refresh();
    this.strides.hidden = film.reels.length > 1;
    const parting = steps.findIndex((each) => each.parting);
    this.parting.hidden = parting < 0;
    this.parting.style.left = `calc(8px + (100% - 16px) * ${parting / (steps.length - 1)})`;
    this.element.inert = locked;
  }
}
