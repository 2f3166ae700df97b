// What a student has done: the last address, and the first answer given on each screen.

export class Memory {
  address = "";
  answers = {};

  // Two courses on one host, or two lessons on one course page, each have their own.
  constructor(course) {
    this.key = `vqviz course, version 1: ${course}`;
    this.recall();
  }

  // Another tab may have added answers.
  recall() {
    try {
      Object.assign(this, JSON.parse(localStorage.getItem(this.key)));
    } catch {
      // a sandboxed frame may have no storage
    }
  }

  keep(change) {
    this.recall();
    change(this);
    const { address, answers } = this;
    try {
      localStorage.setItem(this.key, JSON.stringify({ address, answers }));
    } catch {
      // then it lasts until a reload
    }
  }
}
