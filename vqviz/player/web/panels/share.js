// The Share menu: the link, figures, and the files that Python makes.

import { el } from "../dom.js";
import { saveAnimation } from "../figures/animation.js";
import { saveFigure } from "../figures/figure.js";

const FILES = [
  ["page", "Web page that works offline (HTML)"],
  ["run", "Saved run, to reopen here"],
  ["decisions", "Every decision of this pass (CSV)"],
  ["trace", "Codebook of every pass (CSV)"],
  ["codebook", "Final codebook (CSV)"],
];

export function shareMenu(player) {
  const { host } = player;
  const menu = el("details.menu", {}, el("summary", {}, "Share"));
  const item = (text, act) => {
    const onclick = () => {
      menu.open = false;
      player.model.set({ touched: true }); // a figure describes its step, and a link names it
      act();
    };
    return el("button", { type: "button", onclick }, text);
  };
  const items = [
    host.link && item("Copy the link to this step", () => copyLink(player)),
    item("This picture (SVG)", () => saveFigure(player, "svg")),
    item("This picture (PNG)", () => saveFigure(player, "png")),
  ];
  if (host.save) {
    items.push(item("The animation (GIF)", () => saveAnimation(player)));
    items.push(...FILES.map(([file, text]) => item(text, () => host.save(file))));
  }
  menu.append(el(".items", {}, items));
  return menu;
}

async function copyLink(player) {
  const { address, warning } = player.host.link();
  try {
    if (!warning) await navigator.clipboard.writeText(address);
    player.say(warning || "Link copied.");
  } catch {
    player.say("The link is in the address bar: copy it from there."); // no clipboard without HTTPS
  }
}
