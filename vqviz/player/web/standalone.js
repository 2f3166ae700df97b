// The player in an exported page: the film and the searches come from the file itself.

import { Player } from "./player.js";
import { unpack } from "./wire.js";

async function open(encoded) {
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return unpack(new Uint8Array(await new Response(stream).arrayBuffer()));
}

export default async function start(parent, [first, ...rest]) {
  const { film, key, goto } = await open(first);
  const batches = Promise.all(rest.map(open));
  const player = new Player(parent, {
    async search({ reel, frame }) {
      const all = await batches;
      const batch = all.find((each) => each.reel === reel && each.frame === frame);
      if (batch) return player.receive(batch);
      const { frames } = player.model.film.reels[reel];
      const held = all.filter((each) => each.reel === reel).sort((a, b) => a.frame - b.frame);
      const titles = held.map((each) => frames[each.frame].title).join(", ") || "no pass";
      player.refuse(`To stay small, this file holds the searches of: ${titles}.`);
    },
  });
  player.load({ ...unpack(film), key }, goto, { intro: goto.pass === undefined });
  matchMedia("(prefers-color-scheme: dark)").onchange = () => player.restyle();
}
