// Building elements and wording numbers. Text is only ever set as text.

export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const button = (text, label, onclick, attributes = {}) =>
  el("button", { type: "button", title: label, "aria-label": label, onclick, ...attributes }, text);

// A row of buttons of which one is pressed. Options are [value, text, hint].
export function choice(label, options, current, choose) {
  const buttons = options.map(([value, text, title]) =>
    el("button", { type: "button", title, "aria-label": text, onclick: () => choose(value) }, text),
  );
  const element = el(".choice", { role: "group", "aria-label": label }, buttons);
  const refresh = () =>
    buttons.forEach((each, k) => each.setAttribute("aria-pressed", options[k][0] === current()));
  return { element, refresh };
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Rebuilds an element's children, and gives the keyboard back to the button that had it.
export function refill(element, ...children) {
  const focused = element.getRootNode().activeElement;
  const label = element.contains(focused) && focused.getAttribute("aria-label");
  element.replaceChildren(...children.flat().filter(Boolean));
  if (label) element.querySelector(`[aria-label="${CSS.escape(label)}"]`)?.focus();
}

const formats = {};

// Prints a number. Where the count of digits matters, Python has chosen it.
export function number(value, digits = 4) {
  const size = Math.abs(value);
  const notation = size && (size < 1e-4 || size >= 1e12) ? "scientific" : "standard";
  formats[notation + digits] ??= new Intl.NumberFormat("en", {
    notation,
    maximumSignificantDigits: digits,
    maximumFractionDigits: 0,
    roundingPriority: "morePrecision",
  });
  return formats[notation + digits].format(value + 0).replace("-", "−");
}

export const fill = (template, values, digits) =>
  template.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "string" ? values[name] : number(values[name], digits),
  );

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
