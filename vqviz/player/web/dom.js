// Building elements and wording numbers. Text is only ever set as text.

export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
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

const GROUPED = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

export function number(value, digits = 4) {
  const whole = Math.abs(value) >= 10 ** (digits - 1) && Math.abs(value) < 1e12;
  return (whole ? GROUPED.format(value) : String(+value.toPrecision(digits))).replace("-", "−");
}

// Fills {names} in, with enough digits that a value and its bound look as different as they are.
export function fill(template, numbers) {
  const { value = 0, bound = 0 } = numbers;
  let digits = 4;
  while (digits < 17 && value !== bound && number(value, digits) === number(bound, digits))
    digits++;
  return template.replace(/\{(\w+)\}/g, (_, name) => number(numbers[name], digits));
}

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
