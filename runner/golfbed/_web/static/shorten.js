// Runs `golfbed shorten` on the text, and offers what it finds.

import { count, fromBase64 } from "./bytes.js";
import { byId, counted, element } from "./dom.js";
import { editor } from "./editor.js";
import { outcome } from "./outcome.js";
import { settings } from "./settings.js";

function shorten() {
  const { text } = editor;
  const log = element("pre", { hidden: true });
  outcome.open("Shorten", element("p", { className: "dim" }, "It searches for up to 30 s. You can go on typing."), log);
  outcome.outlastsEdits = true;
  outcome.run("shorten", settings.order(text), {
    said(event) {
      log.hidden = false;
      log.append(`${event.text}\n`);
      log.scrollTop = log.scrollHeight;
    },
    shortened: (event) => offer(event, text),
  }, "searching");
}

function offer(event, before) {
  outcome.showHtml(event);
  if (!event.code) return;
  const [plain, code] = [event.plain, event.code].map(fromBase64);
  const button = (text, words) =>
    element("button", { onclick: () => editor.replace(text) }, `${words}, ${counted(count(text).bytes, "byte")}`);
  const choices = plain ? [button(code, "Use it packed"), button(plain, "Use it unpacked")] : [button(code, "Use it")];
  byId("outcome-body").append(element("p", { className: "bar" }, ...choices, button(before, "Go back")));
}

byId("shorten").addEventListener("click", shorten);
