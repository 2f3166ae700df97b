// The course: which screen is on show, the way to the others, the score and the glossary.
//
// An address is index.html#lesson/screen, and perhaps ?case=1&question=2&flipped=1 after that.
// index.html?lesson=NAME has that lesson alone.

import { button, counted, el } from "../../../player/web/dom.js";
import { showMeanings } from "../../../player/web/glossary.js";
import { Memory } from "./memory.js";
import { Screen } from "./screen.js";

export const openSite = (course) => new Site(course).follow();

function addressOf({ screen, case: which, variant, flipped }) {
  const keys = Object.entries({ case: which, question: variant, flipped: Number(flipped) });
  const query = String(new URLSearchParams(keys.filter(([, value]) => value)));
  const path = `#${encodeURIComponent(screen.lesson.name)}/${screen.number}`;
  return query ? `${path}?${query}` : path;
}

class Site {
  constructor({ lessons, glossary, plotly }) {
    const only = new URLSearchParams(location.search).get("lesson");
    const alone = lessons.filter(({ name }) => name === only);
    this.lessons = alone.length ? alone : lessons;
    this.screens = this.lessons.flatMap((lesson) =>
      lesson.screens.map((screen, k) => Object.assign(screen, { lesson, number: k + 1 })),
    );
    this.memory = new Memory(`${location.pathname.replace(/index\.html$/, "")} ${only ?? ""}`);
    this.screen = new Screen(this, plotly);
    this.build(glossary);
    showMeanings();
    addEventListener("hashchange", () => this.follow());
  }

  build(glossary) {
    const { screen, lessons } = this;
    const turner = (text, by) => {
      const onclick = () => this.turnTo(this.screens[this.screens.indexOf(this.spot.screen) + by]);
      return el("button", { type: "button", "data-testid": text.toLowerCase(), onclick }, text);
    };
    [this.previous, this.next] = [turner("Previous", -1), turner("Next", 1)];
    [this.title, this.count] = [el("h1"), el("span")];
    const onchange = () => this.turnTo(lessons[this.menu.selectedIndex].screens[0]);
    const titles = lessons.map(({ title }, k) => el("option", {}, `${k + 1}. ${title}`));
    this.menu = el("select", { "aria-label": "Lesson", onchange }, titles);
    const terms = glossaryDialog(glossary);
    const menus = el(
      ".menus",
      {},
      lessons.length > 1 ? this.menu : el("b", {}, lessons[0].title),
      button("Glossary", "Glossary", () => terms.showModal()),
    );
    this.element = el(
      "main",
      {},
      menus,
      el("nav", {}, this.previous, this.next, this.count),
      this.title,
      screen.cases,
      el(".picture", {}, screen.stage, screen.charts.element),
    );
    document.body.append(this.element, terms);
  }

  // A screen that does not exist is its lesson's first, or else the course's.
  spotAt(address) {
    const [path, query] = address.split("?");
    const named = (screen) => addressOf({ screen });
    const screen =
      this.screens.find((each) => named(each) === path) ??
      this.screens.find((each) => named(each) === `${path.split("/")[0]}/1`) ??
      this.screens[0];
    const keys = new URLSearchParams(query);
    const whole = (key) => (/^\d{1,9}$/.test(keys.get(key)) ? Number(keys.get(key)) : 0);
    const which = whole("case") < screen.cases.length ? whole("case") : 0;
    return { screen, case: which, variant: whole("question"), flipped: keys.has("flipped") };
  }

  follow() {
    this.show(this.spotAt(location.hash || this.memory.address));
  }

  // Back returns to the last screen, but not to each of its cases.
  turnTo(screen) {
    history.pushState(null, "", addressOf({ screen }));
    this.follow();
  }

  change(changes) {
    this.show({ ...this.spot, ...changes });
  }

  show(spot) {
    const { screen } = spot;
    const { lesson, number } = screen;
    const address = addressOf(spot);
    if (screen !== this.spot?.screen) scrollTo(0, 0);
    this.spot = spot;
    history.replaceState(null, "", address);
    this.memory.keep((memory) => (memory.address = address));

    document.title = `${screen.title} · ${lesson.title}`;
    this.title.textContent = screen.title;
    this.menu.selectedIndex = this.lessons.indexOf(lesson);
    this.count.textContent = `${number} of ${lesson.screens.length}`;
    this.previous.disabled = screen === this.screens[0];
    this.next.disabled = screen === this.screens.at(-1);
    const onward = number < lesson.screens.length ? "Next" : "Next lesson";
    this.next.textContent = this.next.disabled ? "The end" : onward;
    this.showScore();
    this.screen.show(spot);
  }

  answered(right) {
    this.memory.keep(({ answers }) => (answers[keyOf(this.spot.screen)] ??= right));
    this.showScore();
  }

  // On the last screen of a lesson that asks several questions.
  showScore() {
    const { screen } = this.spot;
    const { score } = this.screen;
    const asked = screen.lesson.screens.filter(({ asks }) => asks).map(keyOf);
    const given = asked.map((key) => this.memory.answers[key]).filter((each) => each !== undefined);
    score.hidden = screen !== screen.lesson.screens.at(-1) || asked.length < 2 || !given.length;
    if (score.hidden) return score.replaceChildren();
    const left = asked.length - given.length;
    const clear = () => {
      this.memory.keep(({ answers }) => asked.forEach((key) => delete answers[key]));
      this.turnTo(screen.lesson.screens[0]);
    };
    score.replaceChildren(
      el("b", {}, `Score: ${given.filter(Boolean).length} of ${asked.length}`),
      left ? `, with ${counted(left, "question")} not answered ` : " ",
      button("Start again", "Start again", clear),
    );
  }
}

// With the title, so that a score does not pass to another question when a lesson is rewritten.
const keyOf = ({ lesson, number, title }) => `${lesson.name}/${number}/${title}`;

function glossaryDialog(glossary) {
  const entries = glossary.flatMap(([term, meaning]) => [
    el("dt", {}, term),
    el("dd", {}, meaning),
  ]);
  const close = button("✕", "Close the glossary", () => dialog.close());
  const dialog = el(
    "dialog",
    { role: "dialog", "aria-label": "Glossary" },
    el("header", {}, el("h2", {}, "Glossary"), close),
    el("dl", {}, entries),
  );
  return dialog;
}
