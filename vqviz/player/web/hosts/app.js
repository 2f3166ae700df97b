// The player inside the app. ui/player.py and ui/commands.py are the other end.
//
// A post carries every command that Python has not yet obeyed, and the questions of the moment.
// So it does no harm if Streamlit drops one, or if one arrives twice.

import { unpack } from "../packing.js";
import { Player } from "../player.js";
import {
  addressOf,
  followLink,
  keepAddress,
  keepDrawing,
  reloadsFor,
  showAddress,
} from "./page.js";

const PATIENCE_MS = 3000;
const SETTLED_MS = 250;
const BUSY = "[data-test-script-state=running], [data-test-script-state=rerunRequested]";
const sessions = new WeakMap(); // Streamlit mounts again whenever the data or the theme changes
const remembered = new Map(); // where each page's player last stood
let lastId = Date.now();

export const components = {
  address: keepAddress,
  drawing: keepDrawing,
  link: followLink,
  player: mount,
};

function mount({ parentElement, data, setTriggerValue }) {
  if (!sessions.has(parentElement)) sessions.set(parentElement, new Session(parentElement));
  const session = sessions.get(parentElement);
  session.trigger = (name, value) => withoutDelay(() => setTriggerValue(name, value));
  session.update(unpack(data));
  return () => {
    if (parentElement.isConnected) return; // this is also called when a newer message overtakes one
    sessions.delete(parentElement);
    session.close();
  };
}

// Streamlit gathers triggers until a timer fires. A press on the page that came in that time would
// travel with our post, and run the player's fragment alone. So the timer is made a microtask.
function withoutDelay(trigger) {
  const { setTimeout } = window;
  window.setTimeout = (send) => queueMicrotask(send);
  try {
    trigger();
  } finally {
    window.setTimeout = setTimeout;
  }
}

class Session {
  commands = [];
  questions = [];
  timers = {};

  constructor(parent) {
    this.player = new Player(parent, this);
    const fit = () => {
      const { container } = this.player;
      const scrolled = parent.host.closest("[data-testid=stMain]")?.scrollTop ?? 0;
      container.style.setProperty(
        "--above",
        `${Math.round(container.getBoundingClientRect().top + scrolled)}px`,
      );
    };
    fit();
    this.layout = new ResizeObserver(fit);
    this.layout.observe(parent.host.closest("[data-testid=stMainBlockContainer]") ?? document.body);
  }

  close() {
    Object.values(this.timers).forEach(clearTimeout);
    this.layout.disconnect();
    this.player.close();
  }

  // Does a job after a pause, unless another of that name takes its place.
  later(name, job, pause = SETTLED_MS) {
    clearTimeout(this.timers[name]);
    this.timers[name] = setTimeout(job, pause);
  }

  get editing() {
    return this.commands.some(({ kind }) => kind === "edit" || kind === "undo");
  }

  update(message) {
    if (reloadsFor(message.visit)) return;
    const { player } = this;
    const { model, editor } = player;
    const wasEditing = this.editing;
    this.message = message;
    this.commands = this.commands.filter(({ id }) => id > message.obeyed);
    if (message.post === null || message.post === this.posted) this.posted = null;
    const fresh = message.key !== model.trajectory?.key;
    if (fresh && !message.trajectory) return this.post(true);

    const state = () =>
      JSON.stringify([player.setup, model.rules, player.presenting, player.expanded]);
    const before = state();
    const directed = message.goto?.token !== remembered.get(message.slot)?.token;
    if (fresh || directed) this.load(message, directed, wasEditing);
    if (!this.commands.length) this.adopt(message);
    const caughtUp = !this.editing && !editor.stroking && (wasEditing || state() !== before);
    if (caughtUp) editor.settle();
    const awaited = player.receive(message.answers);
    if (message.file) this.download(message.file);
    if (message.remark) player.say(message.remark, 10);
    const newTheme = getComputedStyle(player.element).color !== player.theme?.ink;
    if (fresh || directed || newTheme || message.post === null) player.restyle();
    else if (awaited || caughtUp || state() !== before) player.draw();
    else {
      this.moved(model.place);
      player.askAhead();
    }
    this.post(false);
  }

  // Python's word counts once it has heard all of ours.
  adopt({ setup, presenting, expanded }) {
    const { player } = this;
    const rebuild =
      JSON.stringify([setup.switches, setup.tools]) !==
      JSON.stringify([player.setup.switches, player.setup.tools]);
    Object.assign(player, { setup, presenting, expanded });
    player.model.rules = setup.rules;
    if (rebuild) player.build();
  }

  // The same course of training keeps its step; the same data keeps its selection and zoom.
  load({ trajectory, key, goto, slot, data, course, setup }, directed, editing) {
    const { player } = this;
    const { model } = player;
    const last = remembered.get(slot);
    const { by, view, tool, plain, vector, zoom } = last?.place ?? {};
    let place = { by, view, tool, plain };
    if (directed && goto) place = goto.place;
    else if (last?.course === course) place = last.place;
    else if (editing) place.pass = Infinity;
    else if (last?.data === data) Object.assign(place, { vector, zoom });
    const refit = !model.trajectory || directed || (!editing && last?.data !== data);
    remembered.set(slot, { place, data, course, token: goto?.token, touched: last?.touched });
    model.touched ||= last
      ? last.touched
      : Object.keys(place).some((name) => place[name] !== undefined);
    player.load(
      trajectory ? { ...unpack(trajectory), key } : model.trajectory,
      setup,
      place,
      refit,
    );
  }

  ask(questions) {
    this.questions = questions;
    queueMicrotask(() => this.post(false));
  }

  send(command) {
    this.commands.push({ ...command, id: ++lastId });
    queueMicrotask(() => this.post(true));
    // The rest of the page follows a switch of rule once the picture has.
    if (command.kind === "rule") this.later("refresh", () => this.send({ kind: "refresh" }), 500);
  }

  // Questions wait their turn, so that only the latest are asked. Commands do not wait.
  post(urgent) {
    const { commands, questions, player } = this;
    if (!urgent && (this.posted || !(commands.length || questions.length))) return;
    // A post that arrives as a script is ending can make Streamlit drop that script's last output.
    if (document.querySelector(BUSY))
      return this.later(`busy ${urgent}`, () => this.post(urgent), 4);
    this.posted = ++lastId;
    const key = player.model.trajectory?.key ?? null;
    this.trigger("post", { id: this.posted, key, commands, questions });
    const patience = commands.some(({ kind }) => kind === "file") ? 60 * PATIENCE_MS : PATIENCE_MS;
    this.later("again", () => this.posted && this.post(true), patience);
  }

  answered(right) {
    this.send({ kind: "answer", right });
  }

  save(file, more = {}) {
    const { model } = this.player;
    const run = model.selection?.run ?? 0;
    this.player.say("Preparing the file…", 300);
    this.send({
      kind: "file",
      file,
      run,
      pass: model.step.moments[run].pass,
      place: model.place,
      ...more,
    });
  }

  // A file may be too large for a message, so it comes by a download button that is out of sight.
  download({ id, problem }, tries = 100) {
    if (id === this.downloaded) return;
    const button = document.querySelector(`.st-key-file-${id} button`);
    if (!problem && !button)
      return tries && this.later("file", () => this.download({ id }, tries - 1), 50);
    this.downloaded = id;
    this.player.say(problem ?? "", 10);
    button?.click();
    this.later("saved", () => this.send({ kind: "saved", file: id }), PATIENCE_MS);
  }

  moved(place) {
    const { query, slot, follows } = this.message;
    const { touched, playing } = this.player.model;
    Object.assign(remembered.get(slot), { place, touched });
    // Browsers limit the rate of writing, so steps wait. New settings cannot: a reload needs them.
    const write = () => showAddress(this.link().address);
    this.later("address", write);
    if (query !== this.written) write();
    this.written = query;

    const { pass, phase, vector } = place;
    const told = JSON.stringify({ pass, phase, vector });
    if (!follows || playing || told === this.told) return;
    this.later("place", () => this.send({ kind: "place", place: JSON.parse((this.told = told)) }));
  }

  link() {
    const { query, warning, setup } = this.message;
    const { touched, place } = this.player.model;
    return { address: addressOf(query, touched && !setup.lesson ? place : {}), warning };
  }
}
