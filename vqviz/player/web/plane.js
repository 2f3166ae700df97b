// The 2-D pane: codewords and their trails over the cells and vectors, and what a click picks.

import { paintBackdrop } from "./backdrop.js";
import { clamp } from "./dom.js";
import { paintGuard, paintHint, paintQuestion, paintSearch } from "./overlays.js";
import { Bitmap, label, marker, path, ring, Sheet, stroke } from "./paint.js";
import { nearestOnScreen, Pane } from "./pane.js";
import { row } from "./wire.js";

const NUMBERED = 32;

export class Plane extends Pane {
  backdrop = new Sheet();
  bitmap = new Bitmap();
  reel = this.kind === "twin" ? 1 : 0;
  viewport = this.player.viewports.plane;

  caption() {
    const { film } = this.model;
    if (film.reels.length > 1) return film.reels[this.reel].label;
    return film.picture ? "Each block as a point" : film.plane.title;
  }

  // The search to draw here: only one that belongs to this very step.
  get search() {
    const { search, selection, locked } = this.model;
    const mine = selection?.reel === this.reel && search?.batch.reel === this.reel && !locked;
    return mine && search.batch.frame === this.model.shot(this.reel).look.frame ? search : null;
  }

  paint(context) {
    const { model, player, viewport, theme } = this;
    const { width, height } = this.sheet;
    const shot = model.shot(this.reel);
    this.lens = viewport.lens(width, height, Math.min(2.3 * theme.size, width / 16), -1);
    this.radius = theme.size * clamp(1.9 / shot.book.size ** 0.45, 0.17, 0.5);

    const key = [shot.key, model.index, model.by, model.shade, Boolean(model.selection), model.lit];
    key.push(width, height, viewport.zoom, viewport.centre, viewport.box, theme.ink, theme.size);
    key.push(player.editor.version, model.question?.id, model.locked);
    if (String(key) !== this.key) paintBackdrop(this, this.backdrop.begin(width, height), shot);
    this.key = String(key);
    context.drawImage(this.backdrop.canvas, 0, 0, width, height);

    if (!player.editor.blank) this.paintCodewords(context, shot);
    if (this.search) paintSearch(this, context, shot);
    if (model.selection?.reel === this.reel) paintGuard(this, context, shot);
    if (model.question) paintQuestion(this, context, shot);
    else if (!model.touched && !model.motion && !model.selection) paintHint(this, context);
    player.editor.paint(this, context);
  }

  paintCodewords(context, shot) {
    const { model, theme, radius, search } = this;
    const { look, frame, book } = shot;
    const { progress, motion } = model;
    const places = Array.from({ length: book.size }, (_, k) => this.journey(shot, k, progress));
    const spots = places.map((trail) => trail.at(-1));

    if (model.step.phase === "table" && model.film.reels[0].usesTable && book.size <= 64) {
      context.beginPath();
      spots.forEach((a, k) => spots.slice(k + 1).forEach((b) => path(context, [a, b])));
      context.globalAlpha = clamp(4 / book.size, 0.07, 0.7);
      stroke(context, model.film.fates.cut_tie.colour, 1.2);
    }
    context.globalAlpha = search ? 0.2 : motion?.intro ? 0.45 : 0.7;
    context.beginPath();
    for (const trail of places) path(context, trail);
    stroke(context, theme.ink, 1.5);
    context.globalAlpha = 1;

    if (search && look.book === frame.book && !motion) return; // their fates mark them instead
    const changing = { shape: "circle", colour: theme.ink };
    spots.forEach(([x, y], k) => {
      const fixed = look.fixed[k] && !motion?.intro;
      const mark = fixed ? model.film.fates.cut_fixed : changing;
      marker(context, mark, x, y, search ? radius / 2 : radius, theme.paper);
      if (!search && !motion?.intro) this.number(context, k, [x, y], book.size);
    });
    const judged = shot.reel.frames[look.judged];
    for (const k of judged?.reseeded ?? []) {
      const { colour } = model.film.fates.closer;
      ring(context, spots[k], radius * 2.2, colour, 2.5);
      label(context, theme, "re-seeded", spots[k][0], spots[k][1] + radius * 3.6, { colour });
    }
  }

  number(context, k, [x, y], size) {
    if (size > NUMBERED * this.viewport.zoom) return;
    const offset = this.radius * 1.3;
    const below = k % 2 && this.model.shot(this.reel).frame.parents; // two halves lie close
    const [dx, dy, align] = below ? [-offset, offset, "right"] : [offset, -offset, "left"];
    label(context, this.theme, String(k), x + dx, y + dy, { align, weight: 600, scale: 0.9 });
  }

  // A codeword's trail on the canvas, oldest first, ending where it should be drawn just now.
  journey({ reel, look, book }, k, progress) {
    const { motion } = this.model;
    const spot = (someBook, index) => this.lens.at(row(someBook.positions, index, 2));
    const trail = [spot(book, k)];
    const oldest = this.model.step.phase === "start" ? Infinity : look.frame - 4000 / book.size;
    for (let f = look.frame, index = k; f >= Math.max(oldest, 0) && reel.frames[f]; f--) {
      const { book: number, parents } = reel.frames[f];
      if (number !== look.book) trail.unshift(spot(reel.books[number], index));
      if (parents && !motion?.intro) break;
      if (parents) index = parents[index];
    }
    if (motion?.intro) {
      const along = progress * (trail.length - 1);
      const [from, to = from] = trail.slice(Math.floor(along));
      return [...trail.slice(0, Math.floor(along) + 1), between(from, to, along % 1)];
    }
    const before = motion?.from && reel.books[motion.from.looks[this.reel].book];
    const parents = reel.frames[look.frame].parents;
    const parent = before?.size === book.size ? k : before?.size < book.size ? parents?.[k] : null;
    if (parent !== null && parent < before.size) {
      trail.push(between(spot(before, parent), trail.pop(), progress));
    }
    return trail;
  }

  grab(at) {
    return this.model.question ? null : this.player.editor.grab(this, at);
  }

  click(at) {
    const { model, lens, reel } = this;
    const codeword = nearestOnScreen(model.shot(reel).book.positions, lens, at);
    if (model.locked) return this.player.quiz.clicked(lens.data(at), codeword.gap < 30 && codeword);
    const vector = nearestOnScreen(model.film.plane.points, lens, at);
    // A second click on a codeword reaches a vector that lies under it.
    const again = model.selection?.codeword === codeword.index;
    const onCodeword = codeword.gap <= this.radius + 2 && !again;
    model.select(onCodeword ? { reel, codeword: codeword.index } : { reel, vector: vector.index });
  }
}

const between = (a, b, t) => a.map((value, k) => value + (b[k] - value) * t);
