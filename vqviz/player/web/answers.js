// What the player has been told about passes, and what it still wants. See player/answers.py.

const MOST_BYTES = 60e6;

export const nameOf = ({ kind, run, rules, pass, vector, probe }) =>
  [kind, run, rules, pass, vector ?? probe].filter((part) => part !== undefined).join("/");

export class Answers {
  known = new Map(); // the least recently used comes first
  wanted = new Map();
  bytes = 0;

  // The answer if it is here. If not, it will be asked for.
  get(question) {
    const name = nameOf(question);
    const answer = this.known.get(name);
    if (answer) {
      this.known.delete(name);
      this.known.set(name, answer);
    } else this.wanted.set(name, question);
    return answer;
  }

  has(question) {
    return this.known.has(nameOf(question));
  }

  add(question, answer) {
    const name = nameOf(question);
    this.wanted.delete(name);
    if (this.known.has(name)) return;
    this.known.set(name, answer);
    this.bytes += weight(answer);
    for (const [oldest, old] of this.known) {
      if (this.bytes < MOST_BYTES) break;
      this.known.delete(oldest);
      this.bytes -= weight(old);
    }
  }
}

const weight = (answer) =>
  Object.values(answer).reduce((total, part) => total + (part?.byteLength ?? 100), 0);
