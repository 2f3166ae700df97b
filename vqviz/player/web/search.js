// Unpacks one recorded search from a batch that views/inspection.py made. It decides nothing.

import { fill } from "./dom.js";
import { row } from "./wire.js";

const MANY = -1;
const KEPT = 1; // see lbg/ledger.py
const LISTED_SINGLY = 32;

export function readSearch(film, batch, k, everyOne = false) {
  const { log, offsets, rules, fixed } = batch;
  const { dimension } = film;
  const [first, last] = [offsets[k], offsets[k + 1]];
  const start = log.codeword[first];
  const sorted = batch.rows[start];
  const named = new Set(log.codeword.subarray(first, last));
  const decisions = [];

  for (let at = first; at < last; at++) {
    const [event, components, bound] = [log.event[at], log.components[at], log.bound[at]];
    const fate = film.fateOfEvent[event];
    const decision = (codewords, value) => {
      const phrase = batch.phrases[event];
      const numbers = { value, bound, components, dimension, factor: rules.tie_factor };
      const text = fill((value === bound && phrase.equal) || phrase.text, numbers);
      return { fate, codewords, components, value, bound, text };
    };
    if (log.codeword[at] !== MANY) {
      decisions.push(decision([log.codeword[at]], log.value[at]));
      continue;
    }
    // One entry stands for the fixed codewords, or for the rest of the row.
    const meant = (rival) => fate === "cut_tie" || fixed[rival] || log.event[first] === KEPT;
    const ranks = [...sorted.rivals.keys()].filter((rank) => {
      const rival = sorted.rivals[rank];
      return !named.has(rival) && meant(rival) && named.add(rival);
    });
    const valueAt = (rank) => (fate === "cut_tie" ? sorted.spacings[rank] : log.value[at]);
    const singly = everyOne || (fate === "cut_tie" && fixed.length <= LISTED_SINGLY);
    for (const group of singly ? ranks.map((rank) => [rank]) : [ranks]) {
      decisions.push(
        decision(
          group.map((rank) => sorted.rivals[rank]),
          valueAt(group[0]),
        ),
      );
    }
  }

  const unsearched = log.event[first] === KEPT;
  return {
    batch,
    k,
    start,
    sorted,
    decisions,
    unsearched,
    vector: row(batch.vectors, k, dimension),
    codeword: (index) => row(batch.codebook, index, dimension),
    threshold: rules.tie && !unsearched ? rules.tie_factor * decisions[0].value : null,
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
