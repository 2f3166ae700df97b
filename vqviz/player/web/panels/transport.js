// Under the pictures: back, play, forward and the scrubber; behind More, a step's size and the speed.

import { button, choice, el, setText } from "../dom.js";

const SPEEDS = [0.5, 1, 2, 4, 8];
const STRIDES = [
  ["iteration", "Iteration", "One step for each pass"],
  ["phase", "Phase", "One step for each line of the algorithm"],
];

export class Transport {
  constructor({ model }) {
    this.model = model;
    const attributes = { type: "range", min: 0, "aria-label": "Step" };
    this.scrubber = el("input", {
      ...attributes,
      oninput: () => model.jump(this.scrubber.valueAsNumber),
    });
    this.parting = el("i.parting", { title: "The runs part here" });
    this.play = button("Play", "Play or pause", () => model.toggle(), { class: "primary" });
    this.position = el("span.position");
    this.by = choice(
      "Step by",
      STRIDES,
      () => model.by,
      (by) => model.stepBy(by),
    );
    this.strides = el("span.labelled.rare", {}, "Step by", this.by.element);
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
        button("‹", "Back", () => model.jump(model.index - 1)),
        this.play,
        button("›", "Forward", () => model.jump(model.index + 1)),
      ),
      el(".track", {}, this.scrubber, this.parting),
      this.position,
      this.strides,
      el("label.labelled.rare", {}, "Speed", speed),
    );
  }

  draw() {
    const { steps, index, step, playing, racing, trajectory, locked, asking } = this.model;
    Object.assign(this.scrubber, { max: steps.length - 1, value: index });
    this.scrubber.setAttribute("aria-valuetext", `${step.title}, ${step.phase}`);
    setText(this.position, step.title);
    setText(this.play, playing ? "Pause" : racing ? "Race" : "Play");
    this.by.refresh();
    this.strides.hidden = trajectory.runs.length > 1;
    const parting = steps.findIndex((each) => each.parting);
    this.parting.hidden = parting < 0;
    this.parting.style.left = `calc(8px + (100% - 16px) * ${parting / (steps.length - 1)})`;
    this.element.inert = locked;
    this.element.hidden = asking;
  }
}
