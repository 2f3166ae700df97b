// What every page of the app needs in the browser: its address kept true, and drawings kept safe.
// ui/browser.py is the other end.

import { showMeanings } from "../glossary.js";

const DRAWING = "vqviz drawing, version 1";
const arrival = [...new URLSearchParams(location.search)];
const embedding = new URLSearchParams(arrival.filter(([key]) => key.startsWith("embed")));

export function addressOf(query, place = {}) {
  const parts = Object.entries(place).map(
    ([key, value]) => `${key}=${String(value).replaceAll("+", "%2B")}`,
  );
  return `${location.origin}${location.pathname}?${[query, ...parts].join("&")}`;
}

// Without adding to the history.
export function showAddress(address) {
  const whole = [address, String(embedding)].filter(Boolean).join("&");
  if (whole !== location.href) history.replaceState(history.state, "", whole);
}

// After a restart the server has a new visit, begun from whatever address the page first had.
// The address bar knows better, so load that.
let firstVisit;
export function reloadsFor(visit) {
  firstVisit ??= visit;
  if (visit !== firstVisit) location.reload();
  return visit !== firstVisit;
}

// For pages without a player.
export function keepAddress({ data }) {
  if (!reloadsFor(data.visit)) showAddress(addressOf(data.query));
}

// Streamlit may draw the link a moment after it has mounted this.
export function followLink() {
  const looking = setInterval(() => {
    const link = document.querySelector(".st-key-unseen-link a");
    if (link) clearInterval(looking);
    link?.click();
  }, 4);
  return () => clearInterval(looking);
}

// A tab has its own drawing, and a new tab begins with the latest.
let offering;
export function keepDrawing({ data, setTriggerValue }) {
  showMeanings();
  let stored = null;
  try {
    for (const storage of data.drawing ? [sessionStorage, localStorage] : [])
      storage.setItem(DRAWING, data.drawing);
    stored = sessionStorage.getItem(DRAWING) ?? localStorage.getItem(DRAWING);
  } catch {
    // a browser may forbid storage, and then only the address keeps a drawing
  }
  // Streamlit can drop a trigger that meets another, so it is repeated until Python has it.
  clearInterval(offering);
  if (data.heard || !(stored || data.awaited)) return;
  const offer = () => setTriggerValue("stored", stored ?? "{}");
  offering = setInterval(offer, 1000);
  offer();
}
