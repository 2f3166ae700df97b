// Unpacks one recorded search from a batch that player/searches.py made. It decides nothing.

import { fill } from "../dom.js";
import { row } from "../packing.js";

const TOGETHER = -1; // in the log, in place of a codeword: several were cut at once
const LISTED_SINGLY = 32;

export function readSearch(trajectory, batch, k, everyOne) {
  const { log, offsets, factor, fixed } = batch;
  const { dimension, fateOfEvent } = trajectory;
  const [first, last] = [offsets[k], offsets[k + 1]];
  const start = log.codeword[first];
  const sorted = batch.rows[start];
  const named = new Set(log.codeword.subarray(first, last));
  const [fates, fateNames] = [row(batch.fates, k, fixed.length), Object.keys(trajectory.fates)];
  const decisions = [];

  for (let at = first; at < last; at++) {
    const [event, components, bound] = [log.event[at], log.components[at], log.bound[at]];
    const [fate, phrase] = [fateOfEvent[event], batch.phrases[event]];
    const decide = (codewords, value) => {
      const numbers = { value, bound, components, dimension, factor };
      const text = fill((value === bound && phrase.equal) || phrase.text, numbers, log.digits[at]);
      decisions.push({ fate, codewords, components, value, bound, text });
    };
    if (log.codeword[at] !== TOGETHER) {
      decide([log.codeword[at]], log.value[at]);
      continue;
    }
    const ranks = [...sorted.rivals.keys()].filter(
      (rank) => fateNames[fates[sorted.rivals[rank]]] === fate && !named.has(sorted.rivals[rank]),
    );
    const spaced = fate === "cut_tie"; // each has a spacing of its own to show
    const singly = everyOne || (spaced && fixed.length <= LISTED_SINGLY);
    for (const group of singly ? ranks.map((rank) => [rank]) : [ranks])
      decide(
        group.map((rank) => sorted.rivals[rank]),
        spaced ? sorted.spacings[group[0]] : log.value[at],
      );
  }

  const unsearched = !log.components[first];
  return {
    batch,
    k,
    start,
    sorted,
    decisions,
    unsearched,
    everyOne,
    vector: row(batch.vectors, k, dimension),
    codeword: (index) => row(batch.codebook, index, dimension),
    threshold: factor && !unsearched ? batch.thresholds[k] : null,
    ops: row(batch.ops, k, 3),
  };
}

// Each codeword's fate among the first `cursor` decisions, and which one leads.
export function fatesSoFar(search, cursor) {
  const fates = new Map();
  let leader = search.decisions[0];
  for (const decision of search.decisions.slice(0, cursor)) {
    // Where a whole vector is skipped, a moving codeword must not be marked as a fixed one.
    const marked = (k) => decision.fate !== "cut_fixed" || search.batch.fixed[k];
    for (const codeword of decision.codewords.filter(marked)) fates.set(codeword, decision.fate);
    if (decision.fate === "closer") leader = decision;
  }
  return { fates, leader };
}
