// Redraws the page whenever its campaign changes.

import { redraw } from "./drawing.js";
import { inTurn, page } from "./page.js";

let events = null;
let due = false;

// Browsers allow few connections to one server, so only a page that can be seen keeps one open.
export function listen() {
  const url = page.querySelector("[data-events]")?.dataset.events;
  events?.close();
  if (!url || document.hidden) return;
  events = new EventSource(url);
  events.onopen = () => document.body.classList.remove("offline");
  events.onerror = () => document.body.classList.add("offline");
  events.onmessage = () => {
    if (due) return;
    due = true;
    inTurn(() => {
      due = false;
      return redraw();
    });
  };
}
