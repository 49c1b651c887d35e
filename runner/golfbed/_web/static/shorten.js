// Runs `golfbed shorten` on the text, and offers what it finds.

import { count, fromBase64 } from "./bytes.js";
import { byId, counted, element } from "./dom.js";
import { editor } from "./editor.js";
import { outcome } from "./outcome.js";
import { settings } from "./settings.js";

function shorten() {
  const { text } = editor;
  const log = element("pre", { hidden: true });
  const remark = element("p", { className: "dim" }, "You can go on typing. Stop gives the best so far.");
  outcome.open("Shorten", remark, log);
  outcome.outlastsEdits = true;
  const handlers = {
    said(event) {
      log.hidden = false;
      log.append(`${event.text}\n`);
      log.scrollTop = log.scrollHeight;
    },
    shortened: (event) => offer(event, text),
  };
  outcome.run("shorten", settings.order(text), handlers, "searching for up to 30 s");
}

function offer(event, before) {
  outcome.showHtml(event);
  if (!event.code) return;
  const [plain, code] = [event.plain, event.code].map(fromBase64);
  const button = (text, words) =>
    element("button", { onclick: () => editor.replace(text) }, `${words}, ${counted(count(text).bytes, "byte")}`);
  const choices = [button(code, plain ? "Use it packed" : "Use it"), plain && button(plain, "Use it unpacked")];
  choices[0].className = "main";
  byId("outcome-body").prepend(element("p", { className: "bar" }, ...choices, button(before, "Go back")));
}

byId("shorten").addEventListener("click", shorten);
