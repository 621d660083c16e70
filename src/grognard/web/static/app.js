// Pages are drawn by the server. These scripts post their forms, redraw them in place, and listen for changes.
// A page asks for that with attributes:
//
//   form[data-act], button[data-act]   posts JSON; data-auto posts on every change, data-confirm asks first
//   button[data-act][data-with-form]   posts its form to another address
//   [data-with]                        also sends the fields of that fieldset
//   input[data-upload]                 posts the chosen file as it is
//   form[data-ask][data-into]          loads a fragment with the form's values into a [data-asked] element
//   form[data-ask][method=post]        posts them, where they could be too long for an address
//   form[data-ask][data-beside]        also sends the values of that other form, as q
//   [data-load]                        is filled with a fragment, again after each redraw
//   [data-show], select[data-query]    redraws the page with this query; data-reset clears its form first
//   input[data-ticks]                  ticks or clears every box of its form
//   [data-key]                         is clicked by that key
//   [data-repeats]                     takes a double click as two

import { ask, show, wake } from "./drawing.js";
import { pressKey } from "./keys.js";
import { listen } from "./live.js";
import { page, withdrawError } from "./page.js";
import { act, save, upload } from "./posting.js";

const automatic = (form) => form?.hasAttribute("data-auto");

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.dataset.ask) ask(form);
  else if (automatic(form) && !submitter) save(form);
  else act(form, submitter);
  event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.upload && target.files.length) upload(target);
  else if (target.hasAttribute("data-ticks")) for (const box of target.form.elements) box.checked = target.checked;
  else if (target.dataset.query) show(target.dataset.query + encodeURIComponent(target.value));
  else if (target.form?.dataset.act && automatic(target.form)) target.form.requestSubmit();
});

document.addEventListener("input", ({ target: { form } }) => {
  withdrawError();
  if (form?.dataset.ask && automatic(form) && form.checkValidity()) ask(form);
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("button");
  if (!target) return;
  // The second half of a double click may land on the next fighter's button.
  if (event.detail > 1 && !target.hasAttribute("data-repeats")) return event.preventDefault();
  if (target.hasAttribute("data-show")) {
    event.preventDefault();
    if (target.hasAttribute("data-reset")) target.closest("form").reset();
    show(target.dataset.show);
  } else if (target.dataset.act) {
    event.preventDefault();
    const form = target.hasAttribute("data-with-form") ? target.form : null;
    if (!form?.dataset.ask || form.reportValidity()) act(form, target);
  }
});

document.addEventListener("cancel", ({ target }) => target.tagName === "DIALOG" && show(""), true);
document.addEventListener("keydown", pressKey);
document.addEventListener("visibilitychange", listen);

// The referee's secret is a cookie by now, and is kept off a screen that players may see.
if (new URLSearchParams(location.search).has("key")) history.replaceState(null, "", location.pathname);
page.ariaBusy = "false";
listen();
wake();
