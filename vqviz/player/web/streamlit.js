// The player inside the app. ui/player.py and ui/replies.py are the other end of these messages.

import { addressOf, reloadsFor, showAddress } from "./address.js";
import { Player } from "./player.js";
import { download } from "./share.js";
import { unpack } from "./wire.js";

const PATIENCE_MS = 2000;
const sessions = new WeakMap(); // Streamlit calls mount again whenever the data or the theme changes
const places = (globalThis.vqvizPlaces ??= new Map()); // where each page's player last stood

export default function mount({ parentElement, data, setTriggerValue }) {
  if (!sessions.has(parentElement)) sessions.set(parentElement, new Session(parentElement));
  const session = sessions.get(parentElement);
  session.trigger = setTriggerValue;
  session.update(unpack(data));
  return () => {
    sessions.delete(parentElement);
    session.close();
  };
}

class Session {
  constructor(parent) {
    this.player = new Player(parent, this);
    this.fit = () => {
      const { frame } = this.player;
      const scrolled = parent.host.closest("[data-testid=stMain]")?.scrollTop ?? 0;
      frame.style.setProperty(
        "--above",
        `${Math.round(frame.getBoundingClientRect().top + scrolled)}px`,
      );
    };
    this.layout = new ResizeObserver(this.fit);
    this.layout.observe(parent.host.closest("[data-testid=stMainBlockContainer]") ?? document.body);
  }

  close() {
    clearTimeout(this.writing);
    clearTimeout(this.waiting);
    this.layout.disconnect();
    this.player.close();
  }

  update(message) {
    if (reloadsFor(message.visit)) return;
    const { player } = this;
    const { model } = player;
    const previous = this.message;
    this.message = message;
    this.tools = message.tools;
    this.fit();
    if (message.key !== model.film?.key && !message.film) return this.send({ kind: "film" });
    const directed = message.goto?.token !== this.remembered?.token;
    if (message.key !== model.film?.key || directed) this.load(message, directed);
    else requestAnimationFrame(() => player.restyle());
    if (this.edit && this.edit === message.edited) {
      this.edit = null; // Python has caught up with the last stroke
      if (!player.editor.stroking) player.editor.settle();
      player.draw();
    }
    if (message.present !== previous?.present) {
      this.told = message.present;
      player.present(message.present);
    }
    this.moved(model.place);

    const { reply } = message;
    if (reply && reply.id !== this.handled) this.handle(reply);
    else if (this.asked) this.ask(); // a change of setting overtook the request
  }

  get remembered() {
    return places.get(this.message.slot);
  }

  // The same course of training keeps its step; the same data keeps its selection and zoom.
  load({ film, key, goto, slot, data, course, question }, directed) {
    const { model } = this.player;
    const next = film ? { ...unpack(film), key } : model.film;
    const last = this.remembered;
    const drawing = this.edit && !directed;
    let place = { by: last?.place.by, shade: last?.place.shade, view: last?.place.view };
    if ((directed || question) && goto)
      place = { by: "iteration", shade: "cell", tool: "inspect", plain: false, ...goto.place };
    else if (last?.course === course) place = last.place;
    else if (drawing) place.pass = Infinity;
    else if (last?.data === data) place.vector = last.place.vector;
    const refit = !model.film || directed || (!drawing && last?.data !== data);
    places.set(slot, { place, data, course, token: goto?.token });
    model.touched ||= place.pass !== undefined;
    this.asked = null;
    model.pause();
    this.player.load(next, place, { refit, question, intro: !model.film && !model.touched });
  }

  handle(reply) {
    const { player } = this;
    this.handled = reply.id;
    if (reply.id === this.asked?.id) this.asked = null;
    if (reply.search) player.receive(reply.search);
    if (reply.problem || reply.file) player.say(reply.problem ?? "", 10);
    if (reply.file) download(reply.name, new Blob([reply.file]));
    if (reply.marking && player.model.locked) {
      player.quiz.mark(reply.marking);
      player.model.load(player.model.film, reply.marking.place);
      player.draw();
    }
    if (!this.asked && this.queued) this.search(this.queued);
  }

  // One search at a time is on its way; of those wanted meanwhile, only the last is asked for.
  search(request) {
    this.queued = this.asked ? request : null;
    if (!this.asked) this.ask(request);
  }

  ask(request = this.queued ?? this.asked.request) {
    this.queued = null;
    this.asked = {
      request,
      id: this.send({ kind: request.probe ? "probe" : "search", ...request }),
    };
    clearTimeout(this.waiting);
    this.waiting = setTimeout(() => this.asked && this.ask(), PATIENCE_MS);
  }

  send(request) {
    const id = Math.random();
    if (request.kind === "edit" || request.kind === "undo") this.edit = id;
    this.trigger("request", { ...request, id, film: this.player.model.film?.key });
    return id;
  }

  presented(on) {
    if (on !== this.told) this.send({ kind: "present", on });
    this.told = on;
  }

  moved(place) {
    if (this.remembered) this.remembered.place = place;
    clearTimeout(this.writing);
    // Browsers limit the rate of writing, so steps wait. New settings cannot: a reload needs them.
    const write = () => showAddress(this.link().address);
    this.writing = setTimeout(write, 250);
    if (this.message.query !== this.written) write();
    this.written = this.message.query;
  }

  link() {
    const { query, warning, positioned } = this.message;
    const { touched, place } = this.player.model;
    return { address: addressOf(query, positioned && touched ? place : {}), warning };
  }
}
