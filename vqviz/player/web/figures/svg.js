// Takes the canvas calls that our pictures make, and writes them as SVG: shapes stay shapes and
// text stays text. So one drawing serves the screen and the file.

import { channelsOf, packed } from "../drawing/canvas.js";

const ANCHORS = { left: "start", center: "middle", right: "end" };
const STATE = [
  "fillStyle",
  "strokeStyle",
  "lineWidth",
  "globalAlpha",
  "font",
  "textAlign",
  "dash",
  "depth",
];
const short = (value) => +value.toFixed(2);

export class SvgContext {
  globalAlpha = 1;
  dash = [];
  depth = 0; // how many groups are open
  saved = [];
  clips = 0;
  measurer = document.createElement("canvas").getContext("2d");

  constructor(width, height) {
    this.root = this.group = node("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  }

  toString() {
    return new XMLSerializer().serializeToString(this.root);
  }

  add(name, attributes) {
    return this.group.appendChild(node(name, attributes));
  }

  open(attributes) {
    this.group = this.add("g", attributes);
    this.depth++;
  }

  save() {
    this.saved.push(Object.fromEntries(STATE.map((name) => [name, this[name]])));
  }

  restore() {
    const state = this.saved.pop();
    for (; this.depth > state.depth; this.depth--) this.group = this.group.parentNode;
    Object.assign(this, state);
  }

  translate(x, y) {
    this.open({ transform: `translate(${short(x)} ${short(y)})` });
  }

  rotate(angle) {
    this.open({ transform: `rotate(${(angle * 180) / Math.PI})` });
  }

  clip() {
    const id = `clip${this.clips++}`;
    this.add("clipPath", { id }).append(node("path", { d: this.path }));
    this.open({ "clip-path": `url(#${id})` });
  }

  beginPath() {
    this.path = "";
  }

  moveTo(x, y) {
    this.path += `M${short(x)} ${short(y)}`;
  }

  lineTo(x, y) {
    this.path += `L${short(x)} ${short(y)}`;
  }

  closePath() {
    this.path += "Z";
  }

  rect(x, y, width, height) {
    this.path += `M${short(x)} ${short(y)}h${short(width)}v${short(height)}h${short(-width)}Z`;
  }

  // Our pictures draw only whole circles.
  arc(x, y, radius) {
    const r = short(radius);
    this.path += `M${short(x - r)} ${short(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;
  }

  setLineDash(dash) {
    this.dash = dash;
  }

  // As #rrggbb and an opacity, which every program reads.
  ink(role, style) {
    const [, opaque, alpha] = /^(#\w{6})(\w\w)$/.exec(style) ?? [];
    const digits = channelsOf(packed(opaque ?? style)).map((value) =>
      value.toString(16).padStart(2, "0"),
    );
    const opacity = Math.min(this.globalAlpha, 1) * (alpha ? Number.parseInt(alpha, 16) / 255 : 1);
    return {
      [role]: `#${digits.join("")}`,
      ...(opacity < 1 && { [`${role}-opacity`]: short(opacity) }),
    };
  }

  get outline() {
    const dashes = this.dash.length && { "stroke-dasharray": this.dash.join(" ") };
    const line = {
      fill: "none",
      "stroke-width": short(this.lineWidth),
      "stroke-linejoin": "round",
    };
    return { ...line, ...this.ink("stroke", this.strokeStyle), ...dashes };
  }

  stroke() {
    if (this.path) this.add("path", { d: this.path, ...this.outline });
  }

  fill() {
    if (this.path) this.add("path", { d: this.path, ...this.ink("fill", this.fillStyle) });
  }

  fillRect(x, y, width, height) {
    const place = { x: short(x), y: short(y), width: short(width), height: short(height) };
    this.add("rect", { ...place, ...this.ink("fill", this.fillStyle) });
  }

  // Our labels are centred on y. Not every program honours a baseline, so it is worked out here.
  text(text, x, y, attributes) {
    const [, weight, size] = /(\d+) ([\d.]+)px/.exec(this.font);
    const type = { "font-family": FONT, "font-size": short(+size), "font-weight": weight };
    const place = {
      x: short(x),
      y: short(y + 0.35 * size),
      "text-anchor": ANCHORS[this.textAlign],
    };
    this.add("text", { ...place, ...type, ...attributes }).textContent = text;
  }

  fillText(text, x, y) {
    this.text(text, x, y, this.ink("fill", this.fillStyle));
  }

  strokeText(text, x, y) {
    this.text(text, x, y, this.outline);
  }

  measureText(text) {
    this.measurer.font = this.font;
    return this.measurer.measureText(text);
  }

  // Enlarged first where pixels should stay square, since slide programs would blur them.
  drawImage(image, x, y, width, height) {
    const times = (wanted, has) =>
      this.imageSmoothingEnabled ? 1 : Math.max(Math.floor(Math.min(2 * wanted, 2000) / has), 1);
    const copy = document.createElement("canvas");
    copy.width = image.width * times(width, image.width);
    copy.height = image.height * times(height, image.height);
    const context = Object.assign(copy.getContext("2d"), { imageSmoothingEnabled: false });
    context.drawImage(image, 0, 0, copy.width, copy.height);
    const element = this.add("image", { x, y, width, height, preserveAspectRatio: "none" });
    element.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", copy.toDataURL());
  }
}

// A file cannot count on the page's own typeface.
export const FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif";

function node(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}
