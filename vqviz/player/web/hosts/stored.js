// The player with no Python behind it: exports/prepared.py has answered its questions ahead.

import { nameOf } from "../answers.js";
import { unpack } from "../packing.js";
import { Player } from "../player.js";

async function inflate(encoded) {
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return unpack(new Uint8Array(await new Response(stream).arrayBuffer()));
}

// `fetchPart(name)` gives a prepared part, or a promise of one. `hooks` may have any of a host's
// other members, such as answered(right). Resolves to the player.
export async function openStored(parent, fetchPart, hooks = {}) {
  const parts = new Map();
  const open = (name) => {
    if (!parts.has(name)) parts.set(name, Promise.resolve(fetchPart(name)).then(inflate));
    return parts.get(name);
  };
  const { setup, place, held, batch, missing } = await open("opening");
  const names = new Set(held);

  async function answer(question) {
    const { vector } = question;
    const inBatch = { ...question, kind: "searches", vector: vector - (vector % batch) };
    const name = [{ ...question, probe: undefined }, inBatch]
      .map(nameOf)
      .find((each) => names.has(each));
    const found = name ? await open(name) : { problem: missing };
    return [question, found.shared ? { ...found, ...(await open(found.shared)) } : found];
  }
  const player = new Player(parent, {
    ...hooks,
    async ask(questions) {
      const awaited = questions.filter((question) =>
        player.model.answers.wanted.has(nameOf(question)),
      );
      if (player.receive(await Promise.all(awaited.map(answer)))) player.draw();
    },
  });
  player.load({ ...(await open("trajectory")), key: "stored" }, setup, place);
  player.model.touched = place.pass !== undefined;
  player.restyle();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.restyle());
  return player;
}
