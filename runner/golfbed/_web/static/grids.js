// Paints the digits of an ARC grid in their usual colours, since such a task is about shapes.

import { element } from "./dom.js";

export function paintGrids(failure) {
  for (const row of failure.querySelectorAll("samp")) {
    if (!/^\d+$/.test(row.textContent)) continue;
    const cells = [...row.childNodes].flatMap((node) =>
      [...node.textContent].map((digit) => element(node.localName ?? "span", { className: `d${digit}` }, digit)),
    );
    row.className = "grid";
    row.replaceChildren(...cells);
  }
}
