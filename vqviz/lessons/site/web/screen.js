// One screen: its text, its cases, its player and its charts.

import { button, choice, el } from "../../../player/web/dom.js";
import { openStored } from "../../../player/web/hosts/stored.js";
import { Charts } from "./charts.js";
import { load, partOf } from "./files.js";

export class Screen {
  cases = el(".cases");
  text = el(".text");
  another = button("Another question", "Another question", () => {
    this.site.change({ variant: this.state.variant + 1 });
    scrollTo(0, 0);
  });
  score = el("p.score");
  prose = el(".prose", {}, this.score, this.text, this.another);
  stage = el(".stage");
  phone = matchMedia("(max-width: 740px)");

  // The site has an element, change(spot) and answered(right).
  constructor(site, plotly) {
    this.site = site;
    this.charts = new Charts(plotly);
    this.phone.onchange = () => this.placeProse();
  }

  // On a phone it goes among the player's parts, or it would be out of sight below them all.
  placeProse() {
    const holder = this.phone.matches && this.player ? this.player.element : this.site.element;
    if (this.prose.parentNode !== holder) holder.append(this.prose);
  }

  replacePlayer(player) {
    this.player?.close();
    this.player = player;
    this.placeProse();
  }

  // A spot is a screen with its case, its question's variant, and whether Escape is flipped.
  async show(spot) {
    if (spot.screen !== this.spot?.screen) this.begin(spot.screen);
    this.spot = spot;
    this.markCase();
    try {
      await this.open(spot);
    } catch (error) {
      if (spot === this.spot) this.text.append(el("p.problem", { role: "alert" }, error.message));
    }
  }

  begin(screen) {
    this.replacePlayer(null);
    this.charts.show([]);
    this.text.replaceChildren();
    this.another.hidden = true;
    this.stage.hidden = false;
    this.offerCases(screen);
  }

  // The student may move on while it loads, and then it stops.
  async open(spot) {
    const states = (await load(spot.screen.states)).filter((state) => state.case === spot.case);
    if (spot !== this.spot) return;
    const flipped = spot.flipped && states.some((state) => state.flipped);
    const variants = states.filter((state) => state.flipped === flipped);
    const state = (this.state = variants[spot.variant % variants.length]);
    this.text.innerHTML = state.html; // ../prose.py has made it safe
    this.another.hidden = variants.length < 2;
    this.stage.hidden = !state.opening;
    if (state.opening) {
      const player = await openStored(this.stage, (name) => partOf(state, name), {
        answered: (right) => this.site.answered(right),
        send: ({ kind }) => kind === "escape" && this.site.change({ flipped: !flipped }),
      });
      if (spot !== this.spot) return player.close();
      this.replacePlayer(player); // only now, so that the page does not jump between cases
    }
    await this.charts.show(state.charts);
  }

  offerCases({ title, cases, hasSlider }) {
    const choose = (index) => this.site.change({ case: index, variant: 0, flipped: false });
    if (cases.length < 2) {
      this.cases.replaceChildren();
      this.markCase = () => {};
    } else if (hasSlider) {
      const oninput = () => choose(slider.valueAsNumber);
      const range = { type: "range", max: cases.length - 1, "aria-label": title, oninput };
      const [slider, value] = [el("input", range), el("b")];
      this.cases.replaceChildren(slider, value);
      this.markCase = () => {
        slider.value = this.spot.case;
        value.textContent = slider.ariaValueText = cases[this.spot.case];
      };
    } else {
      const options = cases.map((label, index) => [index, label]);
      const buttons = choice(title, options, () => this.spot.case, choose);
      this.cases.replaceChildren(buttons.element);
      this.markCase = buttons.refresh;
    }
  }
}
