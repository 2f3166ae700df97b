// What is on show as an animation: the race, or the selected vector's search, or else the run.
// Each frame is a figure. Python joins them into a GIF.

import { figureCanvas } from "./figure.js";

const MOST_FRAMES = 48;

export async function saveAnimation(player) {
  const { model, inspector } = player;
  const { index, rival, touched } = model;
  const { key } = model.trajectory;
  model.pause();
  let [count, pause, show] = [model.steps.length, 600, (k) => (model.index = k)];
  if (model.racing)
    [count, pause, show] = [MOST_FRAMES, 100, (k) => (model.race.share = k / (MOST_FRAMES - 1))];
  else if (inspector.search) {
    const rivals = inspector.search.decisions.map(({ codewords }) => codewords[0]);
    [count, pause, show] = [rivals.length, 900, (k) => (model.rival = rivals[k])];
  }

  const frames = [];
  for (const k of chosen(count)) {
    player.say(`Drawing frame ${frames.length + 1}…`, 60);
    show(k);
    model.set({ motion: null, touched: true });
    do await new Promise((done) => setTimeout(done, 10));
    while (model.answers.wanted.size && player.element.isConnected);
    if (!player.element.isConnected || model.trajectory.key !== key) return player.say("");
    frames.push(figureCanvas(player, 1).toDataURL().split(",")[1]);
  }
  model.set({ index, rival, touched });
  player.host.save("animation", { frames, pause });
}

// All of a few; of many, every early one and ever fewer late ones, where little changes.
function chosen(count) {
  if (count <= MOST_FRAMES) return [...Array(count).keys()];
  const late = (k) => Math.round((count - MOST_FRAMES) * (k / (MOST_FRAMES - 1)) ** 3);
  return Array.from({ length: MOST_FRAMES }, (_, k) => k + late(k));
}
