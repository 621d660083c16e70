// Keyboard shortcuts.

import { page, whenIdle } from "./page.js";

export function pressKey(event) {
  const field = event.target.closest("textarea, select, input:not([type=checkbox], [type=radio])");
  // A field marked data-shortcuts, such as the box for a die, has no use for letters.
  const typing = field && !(field.hasAttribute("data-shortcuts") && /^[a-z]$/i.test(event.key));
  if (typing || event.altKey || event.repeat || page.querySelector("dialog")) return;
  let key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) key = { z: event.shiftKey ? "y" : "z", y: "y" }[key];
  if (!/^[a-z0-9]$/.test(key ?? "")) return;
  event.preventDefault();
  // A key pressed early acts on the page that it was meant for.
  whenIdle(() => page.querySelector(`[data-key="${key}"]:not(:disabled)`)?.click());
}
