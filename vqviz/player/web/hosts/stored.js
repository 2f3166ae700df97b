// The player with no Python behind it: exports/prepared.py has answered its questions ahead.

import { nameOf } from "../answers.js";
import { button, el } from "../dom.js";
import { unpack } from "../packing.js";
import { Player } from "../player.js";

async function inflate(encoded) {
  const text = atob(encoded);
  const bytes = new Uint8Array(text.length).map((_, k) => text.charCodeAt(k));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return unpack(new Uint8Array(await new Response(stream).arrayBuffer()));
}

// Each pass's labels are stored XOR the last's.
function restoreLabels({ runs }) {
  for (const run of runs) {
    const labels = run.passes.filter(Boolean).map((pass) => pass.labels);
    for (let pass = 1; pass < labels.length; pass++)
      for (let k = 0; k < labels[pass].length; k++) labels[pass][k] ^= labels[pass - 1][k];
  }
}

// `fetchPart(name)` gives a prepared part, or a promise of one. `hooks` may have any of a host's
// other members, such as answered(right). Resolves to the player.
export async function openStored(parent, fetchPart, hooks = {}) {
  const open = async (name) => inflate(await fetchPart(name));
  const [opening, trajectory] = await Promise.all(["opening", "trajectory"].map(open));
  restoreLabels(trajectory);
  const player = new StoredPlayer(parent, hooks, opening, open);
  player.load({ ...trajectory, key: "stored" }, opening.setup, opening.place);
  player.model.touched = opening.place.pass !== undefined;
  player.restyle();
  return player;
}

class StoredPlayer extends Player {
  scheme = matchMedia("(prefers-color-scheme: dark)");
  coming = new Set(); // the names of the questions whose parts are being opened

  constructor(parent, hooks, opening, open) {
    super(parent, { ...hooks, ask: () => this.answerWanted() });
    Object.assign(this, { opening, open, held: new Set(opening.held) });
    this.scheme.onchange = () => this.restyle();
  }

  close() {
    this.scheme.onchange = null;
    super.close();
  }

  async answerWanted() {
    const fresh = [...this.model.answers.wanted].filter(([name]) => !this.coming.has(name));
    for (const [name] of fresh) this.coming.add(name);
    const pairs = await Promise.all(
      fresh.map(async ([, question]) => [question, await this.answer(question)]),
    );
    for (const [name] of fresh) this.coming.delete(name);
    if (this.receive(pairs) && this.element.isConnected) this.draw();
  }

  partFor(question) {
    const { vector } = question;
    const first = vector - (vector % this.opening.batch);
    const names = [
      { ...question, probe: undefined },
      { ...question, kind: "searches", vector: first },
    ];
    return names.map(nameOf).find((name) => this.held.has(name));
  }

  async answer(question) {
    const name = this.partFor(question);
    if (!name) return { problem: this.apology(question) };
    try {
      const found = await this.open(name);
      return Object.assign(found, ...(await Promise.all((found.shared ?? []).map(this.open))));
    } catch (error) {
      return { problem: error.message };
    }
  }

  // A search is missed in the inspector, which has room for a button beside the words.
  apology(question) {
    const { missing, home } = this.opening;
    if (question.kind !== "search") return missing;
    const { run, vector } = question;
    const there = { ...question, rules: this.setup.rules[run], pass: home.passes[run] };
    const held = this.partFor(there);
    if (!held && home.place.vector === undefined) return home.noSearches;
    const selection = held && { run, vector };
    const goThere = button("Go there", "Go there", () => this.goHome(selection));
    return el("span", {}, held ? home.everySearch : home.oneSearch, " ", goThere);
  }

  // Back to the pass and the rules that it opened on.
  goHome(selection) {
    const { model } = this;
    model.pause();
    model.stand(this.opening.home.place);
    model.locate(model.step.pass, "partition");
    model.set({ rules: this.setup.rules, selection: selection || model.selection });
  }
}
