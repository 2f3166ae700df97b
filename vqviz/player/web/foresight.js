// What to ask for while nothing is awaited, so that the next step or switch is drawn at once.

import { methodWith } from "./panels/pruning.js";

const SMALL_PASS = 400_000; // decisions
const BATCH = 16;

export function questionsAhead({ model, setup, pruning }) {
  const { trajectory, steps, index, answers, view, rules } = model;
  if (model.plain || model.locked) return [];
  const decisions = trajectory.count * trajectory.size;
  const small = decisions <= SMALL_PASS;
  const kinds = ["cost", ...view.needs.filter((kind) => small || kind === "work")];
  if (small && !pruning.unwanted) kinds.push("credit");
  const about = ({ moments }, method) =>
    moments.flatMap(({ pass }, run) =>
      kinds.map((kind) => ({ kind, run, rules: method ?? rules[run], pass })),
    );

  const switches = small && setup.instant ? pruning.switches : [];
  const others = switches.map(({ name }) => methodWith(model, name, !pruning.isOn(name)));
  const reach = small ? 20 : 2;
  const nearby = Array.from({ length: reach }, (_, k) => [
    steps[index + k + 1],
    steps[index - k - 1],
  ]);
  const questions = [
    ...nearby[0].filter(Boolean).flatMap((step) => about(step)),
    ...others.flatMap((method) => about(model.step, method)),
    ...nearby
      .slice(1)
      .flat()
      .filter(Boolean)
      .flatMap((step) => about(step)),
  ];
  return questions.filter((question) => !answers.has(question)).slice(0, small ? BATCH : 2);
}
