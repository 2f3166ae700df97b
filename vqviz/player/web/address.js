// Keeps the address bar in step with the page, without adding to the history.

const USUAL = { phase: "partition", by: "iteration", shade: "cell" };
const KEYS = ["pass", "phase", "by", "vector", "codeword", "view", "shade"];

export function addressOf(query, place = {}) {
  const extra = KEYS.filter((key) => place[key] !== undefined && place[key] !== USUAL[key]);
  const parts = [query, ...extra.map((key) => `${key}=${place[key]}`)];
  return `${location.origin}${location.pathname}?${parts.join("&")}`;
}

export function showAddress(address) {
  if (address !== location.href) history.replaceState(history.state, "", address);
}

// After a restart the server has a new visit, begun from whatever address the page first had.
// The address bar knows better, so load that.
export function reloadsFor(visit) {
  globalThis.vqvizVisit ??= visit;
  if (visit !== globalThis.vqvizVisit) location.reload();
  return visit !== globalThis.vqvizVisit;
}

// As a component of its own, for pages without a player.
export default ({ data }) => {
  if (!reloadsFor(data.visit)) showAddress(addressOf(data.query));
};
