// Draws the editor's text with its colours and white space. It draws on every key, and the server's colours follow.

import { byteOf } from "./bytes.js";
import { element } from "./dom.js";

export const LONGEST_PAINTED = 20000;

const BRACKETS = "([{)]}";
const WHITE = { " ": "space", "\t": "tab", "\n": "newline" };
const INVISIBLE = /[\p{Z}\p{Cc}\p{Cf}]/u;

export class Painter {
  #pre;
  #chars = [];
  #colours = []; // A class for each character.
  #partners = [];

  constructor(pre) {
    this.#pre = pre;
  }

  /** The characters before and after the edit keep their colours. */
  setText(text) {
    const [old, chars] = [this.#chars, [...text]];
    const shared = Math.min(old.length, chars.length);
    let [head, tail] = [0, 0];
    while (head < shared && old[head] === chars[head]) head++;
    while (tail < shared - head && old.at(-1 - tail) === chars.at(-1 - tail)) tail++;
    const added = Array(chars.length - head - tail).fill("");
    this.#colours = this.#colours.slice(0, head).concat(added, this.#colours.slice(old.length - tail));
    this.#chars = chars;
    this.#partners = [];
    this.#draw();
  }

  /** Takes the server's highlighting of the current text. */
  setColours(html) {
    const { content } = element("template", { innerHTML: html });
    const colours = [...content.childNodes].flatMap((node) => [...node.textContent].map(() => node.className ?? ""));
    this.#colours = this.#chars.map((_, at) => colours[at] ?? "");
    this.#draw();
  }

  /** Marks the bracket beside the caret, and its partner. `caret` counts characters, and is null for none. */
  setCaret(caret) {
    const near = caret === null ? undefined : [caret - 1, caret].find((at) => this.#bracket(at) >= 0);
    const partners = near === undefined ? [] : this.#pair(near);
    if (`${partners}` === `${this.#partners}`) return;
    this.#partners = partners;
    this.#draw();
  }

  #bracket(at) {
    const isQuoted = /^t-(s(?!i)|c)/.test(this.#colours[at]);
    return this.#chars[at] && !isQuoted ? BRACKETS.indexOf(this.#chars[at]) : -1;
  }

  #pair(start) {
    const own = this.#bracket(start);
    const step = own < 3 ? 1 : -1;
    for (let at = start, depth = 0; at >= 0 && at < this.#chars.length; at += step) {
      const kind = this.#bracket(at);
      depth += (kind === own) - (kind === own + 3 * step);
      if (!depth) return [start, at];
    }
    return [];
  }

  #draw() {
    if (this.#chars.length > LONGEST_PAINTED) {
      this.#pre.textContent = this.#chars.join("");
      return;
    }
    const runs = [];
    this.#chars.forEach((char, at) => {
      const style = this.#style(char, at);
      const standsAlone = ["tab", "newline", "byte"].includes(style);
      if (runs.at(-1)?.style === style && !standsAlone) runs.at(-1).text += char;
      else runs.push({ style, text: char });
    });
    this.#pre.replaceChildren(...runs.map(span));
  }

  #style(char, at) {
    if (byteOf(char) !== null) return "byte";
    if (INVISIBLE.test(char)) return WHITE[char] ?? "odd";
    return this.#colours[at] + (this.#partners.includes(at) ? " partner" : "");
  }
}

function span({ style, text }) {
  const made = element("span", { className: style }, text);
  // One digit above the other, to fit the width of one character.
  if (style === "byte") made.dataset.hex = [...byteOf(text).toString(16).padStart(2, "0")].join("\n");
  return made;
}
