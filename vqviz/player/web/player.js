// The player. Python sends a film; this puts the parts together and keeps them drawn.
//
// The host gives search(request), which leads to receive(batch) or refuse(text). A host with
// Python behind it also gives send(message), link() and the tools on offer.

import { Biography } from "./biography.js";
import { el, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { Inspector } from "./inspector.js";
import { listenToKeys } from "./keys.js";
import { Model } from "./model.js";
import { Overview } from "./overview.js";
import { readTheme } from "./paint.js";
import { Viewport } from "./pane.js";
import { Quiz } from "./quiz.js";
import { Stage } from "./stage.js";
import { Toolbar } from "./toolbar.js";
import { Transport } from "./transport.js";

const INTRO_MS = 2400;

export class Player {
  model = new Model(() => this.draw());
  viewports = { plane: new Viewport(), picture: new Viewport() };
  presenting = false;

  constructor(parent, host) {
    this.host = host;
    const parts = { Biography, Editor, Inspector, Overview, Quiz, Stage, Toolbar, Transport };
    for (const [name, Part] of Object.entries(parts)) this[name.toLowerCase()] = new Part(this);
    [this.title, this.sentence, this.side] = [el("b"), el("span"), el("aside")];
    this.notice = el("p.notice", { role: "status", hidden: "" });
    this.element = el(
      ".player",
      { "data-testid": "player" },
      el(
        ".top",
        {},
        el(
          "p.sentence",
          { "aria-live": "polite", "aria-atomic": "true" },
          this.title,
          this.sentence,
        ),
        this.toolbar.corner,
      ),
      el(".main", {}, this.toolbar.element, this.stage.element, this.stage.legend),
      this.side,
      this.transport.element,
      this.notice,
    );
    this.frame = el(".frame", {}, this.element);
    parent.append(this.frame);
    this.stopKeys = listenToKeys(this);
    this.resizes = new ResizeObserver(() => this.restyle());
    this.resizes.observe(this.stage.element);
  }

  close() {
    this.model.pause();
    this.stopKeys();
    this.resizes.disconnect();
    cancelAnimationFrame(this.pending);
    this.frame.remove();
  }

  load(film, place, { refit = true, intro = false, question = null } = {}) {
    const { model, viewports } = this;
    model.load(film, place);
    if (film.plane && (refit || !viewports.plane.box)) viewports.plane.fit(film.plane.box);
    if (film.picture && refit)
      viewports.picture.fit([0, 0, film.picture.width, film.picture.height]);
    if (refit) model.search = null;
    if (refit) this.editor.settle();
    if (intro && film.plane) model.animate({ intro }, INTRO_MS);
    this.toolbar.build();
    this.overview.build();
    this.quiz.pose(question);
    this.wanted = this.problem = null;
    this.restyle();
  }

  restyle() {
    if (!this.element.isConnected) return; // the visitor has just left for another page
    this.theme = readTheme(this.element);
    if (this.model.film) this.draw();
  }

  draw() {
    const { model } = this;
    const { step, selection, locked, question } = model;
    setText(this.title, locked ? "Your turn. " : `${step.title}. `);
    setText(
      this.sentence,
      locked ? question.prompt : (model.by === "iteration" && step.overview) || step.sentence,
    );
    this.fetchSearch();

    const panel = !selection
      ? this.overview
      : selection.codeword === undefined
        ? this.inspector
        : this.biography;
    const panels = [question && this.quiz, !locked && !(question && !selection) && panel].filter(
      Boolean,
    );
    const elements = panels.map(({ element }) => element);
    if (
      elements.length !== this.side.children.length ||
      elements.some((each, k) => each !== this.side.children[k])
    ) {
      this.side.replaceChildren(...elements);
    }
    this.element.classList.toggle("locked", locked);
    this.element.classList.toggle("plain", model.plain && !selection && !question);
    this.toolbar.draw();
    this.transport.draw();
    if (panels.includes(panel)) panel.draw(this.problem);
    this.stage.draw();
    Object.assign(this.element.dataset, {
      steps: model.steps.length,
      step: model.index,
      film: model.film.key,
    });
    this.host.moved?.(model.place);
    if (model.motion || panel === this.inspector) this.soon(false);
  }

  // Draws the next frame of whatever is moving. Only the canvases change.
  soon(stage = true) {
    this.stale ||= stage;
    const asked = performance.now();
    this.pending ||= requestAnimationFrame(() => {
      const { model } = this;
      const stall = performance.now() - asked; // the opening glide waits while the page loads
      if (model.motion?.intro && stall > 100) model.motion.began += stall;
      const gliding = Boolean(model.motion);
      if (model.progress === 1) model.motion = null;
      if (gliding || this.stale) this.stage.draw();
      this.pending = this.stale = null;
      if ((model.search && this.inspector.paint()) || model.motion) this.soon(false);
    });
  }

  fetchSearch() {
    const { selection, locked } = this.model;
    if (!selection || selection.codeword !== undefined || locked) {
      this.wanted = this.model.search = null;
      return;
    }
    const request = { ...selection, frame: this.model.shot(selection.reel).look.frame };
    if (JSON.stringify(request) === JSON.stringify(this.wanted)) return;
    [this.wanted, this.problem] = [request, null];
    this.host.search(request);
  }

  // A probe that has moved on since still shows the answer: a newer one is on its way.
  receive(batch) {
    const { wanted } = this;
    if (wanted?.frame !== batch.frame || wanted.reel !== batch.reel) return;
    const k = wanted.probe ? batch.probe && 0 : wanted.vector - batch.first;
    if (!(k >= 0 && k < batch.offsets.length - 1)) return;
    this.inspector.open(batch, k);
    this.draw();
  }

  refuse(problem) {
    this.problem = problem;
    this.model.set({ search: null });
  }

  zoom(factor) {
    const { film } = this.model;
    for (const name of ["plane", "picture"].filter((each) => film[each])) {
      if (factor) this.viewports[name].magnify(factor);
      else this.viewports[name].fit(film[name].box ?? this.viewports[name].box);
    }
    this.draw();
  }

  present(on) {
    if (on === this.presenting) return;
    this.presenting = on;
    this.element.classList.toggle("presenting", on);
    this.host.presented?.(on);
    this.restyle();
  }

  say(text, seconds = 5) {
    Object.assign(this.notice, { textContent: text, hidden: !text });
    clearTimeout(this.saying);
    this.saying = setTimeout(() => (this.notice.hidden = true), 1000 * seconds);
  }
}
