// Loads the site's files as they are needed. They are scripts: see ../publishing.py.

import { el } from "../../../player/web/dom.js";

const loaded = new Map();

export function load(file) {
  if (!loaded.has(file)) loaded.set(file, run(file));
  return loaded.get(file);
}

function run(file) {
  const script = el("script", { src: file });
  document.head.append(script);
  return new Promise((resolve, reject) => {
    script.onload = () => resolve(script.content);
    script.onerror = () => {
      loaded.delete(file);
      reject(new Error("A part of the course did not load. Check the connection, and reload."));
    };
  }).finally(() => script.remove());
}

// One of the parts that a player is made from.
export async function partOf({ opening, index }, name) {
  if (name === "opening") return opening;
  const [file] = Object.entries(await load(index)).find(([, names]) => names.includes(name));
  return (await load(file))[name];
}
