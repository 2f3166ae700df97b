// The Share menu: the link, the picture, and the files that Python makes.

import { el } from "./dom.js";
import { label, Sheet } from "./paint.js";

const FILES = [
  ["page", "Web page that works offline (HTML)"],
  ["run", "Saved run, to reopen here"],
  ["decisions", "Every decision of this pass (CSV)"],
  ["trace", "Codebook of every pass (CSV)"],
  ["codebook", "Final codebook (CSV)"],
];

export function shareMenu(player) {
  const { host, model } = player;
  const menu = el("details.menu", {}, el("summary", {}, "Share"));
  const item = (text, act) => {
    const onclick = () => {
      menu.open = false;
      act();
    };
    return el("button", { type: "button", onclick }, text);
  };
  const make = (file) => {
    player.say("Preparing the file…", 60);
    const reel = model.selection?.reel ?? 0;
    host.send({ kind: "file", file, reel, frame: model.shot(reel).look.frame, place: model.place });
  };
  const items = [item("This picture (PNG)", () => savePicture(player))];
  if (host.link) items.unshift(item("Copy the link to this step", () => copyLink(player)));
  if (host.send) items.push(...FILES.map(([file, text]) => item(text, () => make(file))));
  menu.append(el(".items", {}, items));
  menu.onkeydown = (event) => event.key === "Escape" && (menu.open = false);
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

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function savePicture({ stage, theme, model }) {
  const box = stage.element.getBoundingClientRect();
  const sheet = new Sheet();
  const context = sheet.begin(box.width, box.height);
  context.fillStyle = theme.paper;
  context.fillRect(0, 0, box.width, box.height);
  for (const { sheet: pane, title } of stage.panes) {
    const { left, top, width, height } = pane.canvas.getBoundingClientRect();
    const [x, y] = [left - box.left, top - box.top];
    context.drawImage(pane.canvas, x, y, width, height);
    label(context, theme, title.textContent, x + width / 2, y - theme.size * 0.7, { scale: 0.95 });
  }
  sheet.canvas.toBlob((blob) => download(`vqviz-pass-${model.step.pass}.png`, blob));
}
