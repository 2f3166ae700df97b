// The player: it puts the panes and panels together, and keeps them drawn from the model.
//
// Its host has ask(questions), and answers through receive(). It may also have moved(place),
// link(), and send(command) for what only Python can do. player/contract.py describes the data.

import { el } from "./dom.js";
import { readTheme } from "./drawing/theme.js";
import { questionsAhead } from "./foresight.js";
import { setExplained, showMeanings } from "./glossary.js";
import { listenToKeys } from "./keys.js";
import { Model } from "./model.js";
import { Biography } from "./panels/biography.js";
import { Inspector } from "./panels/inspector.js";
import { Match } from "./panels/match.js";
import { Overview } from "./panels/overview.js";
import { methodWith, Pruning } from "./panels/pruning.js";
import { Quiz } from "./panels/quiz.js";
import { Toolbar } from "./panels/toolbar.js";
import { Transport } from "./panels/transport.js";
import { Editor } from "./panes/editor.js";
import { Panes } from "./panes/panes.js";
import { advanceRace } from "./panes/race.js";

export class Player {
  model = new Model(() => this.draw());
  presenting = false;
  expanded = false; // whether the rarer controls are in sight

  constructor(parent, host) {
    this.host = host;
    const parts = {
      Biography,
      Editor,
      Inspector,
      Match,
      Overview,
      Panes,
      Pruning,
      Quiz,
      Toolbar,
      Transport,
    };
    for (const [name, Part] of Object.entries(parts)) this[name.toLowerCase()] = new Part(this);
    [this.title, this.sentence, this.side] = [el("b"), el("span"), el("aside")];
    this.notice = el("p.notice", { role: "status", hidden: "" });
    const live = { "aria-live": "polite", "aria-atomic": "true" };
    this.element = el(
      ".player",
      { "data-testid": "player" },
      el("p.sentence", live, this.title, this.sentence),
      this.toolbar.element,
      el(".main", {}, this.panes.element, this.panes.legend.element),
      this.transport.element,
      this.side,
      this.notice,
    );
    this.container = el(".container", {}, this.element);
    parent.append(this.container);
    showMeanings();
    this.stopKeys = listenToKeys(this);
    this.resizes = new ResizeObserver(() => this.restyle());
    this.resizes.observe(this.panes.element);
  }

  close() {
    this.model.pause();
    this.stopKeys();
    this.resizes.disconnect();
    cancelAnimationFrame(this.pending);
    this.container.remove();
  }

  load(trajectory, setup, place, refit = true) {
    const { model } = this;
    model.pause();
    model.load(trajectory, refit);
    this.setup = setup;
    model.rules = setup.rules;
    model.sparing = setup.lesson && !setup.switches.includes("fixed");
    this.quiz.pose(setup.question);
    model.stand(setup.question?.askedAt ?? place);
    if (refit) this.editor.settle();
    this.build();
  }

  build() {
    for (const part of [this.toolbar, this.pruning, this.overview]) part.build();
  }

  restyle() {
    if (!this.element.isConnected) return; // the visitor has just left for another page
    this.theme = readTheme(this.element);
    if (this.model.trajectory) this.draw();
  }

  // A title and a sentence.
  get headline() {
    const { step, by, asking, question, empty, touched, plain, view, trajectory } = this.model;
    if (asking) return ["Your turn. ", question.prompt];
    if (empty) return [`No ${empty} yet. `, this.editor.invitation];
    const { lesson, switches } = this.setup;
    const untouched = !touched && !lesson && switches.length > 0 && view === trajectory.views[0];
    if (plain && step.plain && by === "iteration") return [`${step.title}. `, step.plain];
    if (untouched && step.phase === "partition" && trajectory.introduction)
      return ["", trajectory.introduction];
    const ruled = !plain && by === "phase" && this.model.about("cost")?.sentences?.[step.phase];
    return [`${step.title}. `, ruled || (by === "iteration" && step.summary) || step.sentence];
  }

  // The panels beside the picture, from the top.
  get panels() {
    const { selection, question, asking, empty, plain } = this.model;
    if (empty) return [];
    if (question && (asking || !selection)) return [this.quiz];
    let detail = this.overview;
    if (selection?.codeword !== undefined) detail = this.biography;
    else if (selection)
      detail = plain || !this.model.current(selection.run).searched ? this.match : this.inspector;
    if (question) return [this.quiz, detail];
    return [this.pruning, detail].filter((panel) => !panel.unwanted);
  }

  draw() {
    const { model, panels, element } = this;
    const { trajectory, answers } = model;
    answers.wanted.clear();
    const [title, sentence] = this.headline;
    if (this.title.textContent !== title) this.title.textContent = title;
    setExplained(this.sentence, sentence, trajectory.glossary);

    const elements = panels.map((panel) => panel.element);
    const { children } = this.side;
    if (elements.length !== children.length || elements.some((each, k) => each !== children[k]))
      this.side.replaceChildren(...elements);
    const { presenting, expanded } = this;
    const classes = {
      presenting,
      expanded,
      locked: model.locked,
      bare: !panels.length && !model.empty,
    };
    for (const [name, on] of Object.entries(classes)) element.classList.toggle(name, on);
    this.inspector.follow(panels.includes(this.inspector));
    for (const part of [this.toolbar, this.transport, ...panels]) part.draw();
    this.paint();

    const cost = !model.plain && model.found("cost");
    Object.assign(element.dataset, {
      steps: model.steps.length,
      step: model.index,
      run: trajectory.key,
      vectors: model.empty === "points" ? 0 : trajectory.count,
    });
    const { searched } = model.current();
    if (cost || !searched) element.dataset.distances = cost ? cost.distances : 0;
    else delete element.dataset.distances;
    // These two change only once the count and the pictures are those of the step and the rules.
    if (!searched || (cost && model.view.needs.every((kind) => model.about(kind)))) {
      element.dataset.rules = model.rules[0];
      element.dataset.drawn = `${trajectory.key} ${model.index} ${model.rules[0]}`;
    }
    this.host.moved?.(model.place);
    this.askAhead();
  }

  askAhead() {
    const { wanted } = this.model.answers;
    this.host.ask(wanted.size ? [...wanted.values()] : questionsAhead(this));
  }

  // Only the canvases. It goes on, frame after frame, while anything moves.
  paint() {
    const { model } = this;
    if (model.progress === 1) model.motion = null;
    const moving = this.panes.draw();
    if (this.inspector.paint() || moving || model.motion || model.race.running) this.soon();
  }

  soon() {
    this.pending ||= requestAnimationFrame((now) => {
      this.pending = null;
      if (advanceRace(this.model, now)) this.draw();
      else this.paint();
    });
  }

  // Returns whether any of these answers was awaited, so that there is more to draw.
  receive(pairs) {
    const { answers } = this.model;
    const awaited = answers.wanted.size;
    for (const [question, answer] of pairs) answers.add(question, answer);
    return answers.wanted.size < awaited;
  }

  // Exact rules share one trajectory, so the picture need not wait for the host.
  switchRule(name, on) {
    const { model, setup } = this;
    this.host.send?.({ kind: "rule", name, on });
    if (!setup.instant) return;
    const method = methodWith(model, name, on);
    model.restartRace();
    model.set({ rules: model.rules.map(() => method) });
  }

  // Selects, and on a narrow screen scrolls to the explanation, which is under the picture.
  pick(selection, rival) {
    this.model.select(selection, rival);
    const heading = this.side.querySelector("header");
    if (!selection || !heading || this.side.offsetLeft > 0) return;
    // Not past a lesson's text, which would take the picture out of sight.
    const gap =
      heading.getBoundingClientRect().top - this.panes.element.getBoundingClientRect().top;
    if (gap > 0.7 * innerHeight) return;
    heading.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  zoom(factor) {
    const { viewport, trajectory, view } = this.model;
    if (factor) viewport.magnify(factor);
    else viewport.fit(trajectory[view.zooms]?.box ?? viewport.box);
    this.model.set({ touched: true });
  }

  // `name` is "presenting" or "expanded".
  turn(name, on) {
    if (on === this[name]) return;
    this[name] = on;
    this.host.send?.({ kind: "turn", name, on });
    this.draw();
    this.restyle(); // the size of type may have changed
  }

  say(text, seconds = 5) {
    Object.assign(this.notice, { textContent: text, hidden: !text });
    clearTimeout(this.saying);
    this.saying = setTimeout(() => (this.notice.hidden = true), 1000 * seconds);
  }
}
