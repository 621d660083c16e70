// Pages are drawn by the server. This script posts their forms, redraws them in place, and listens for changes.
//
//   form[data-act], button[data-act]   posts JSON; data-auto posts on every change, data-confirm asks first
//   button[data-act][data-with-form]   posts its form to another address
//   form[data-ask][data-into]          loads a fragment with the form's values into another element
//   [data-load]                        is filled with a fragment, again after each redraw
//   [data-show]                        redraws the page with this query
//   [data-key]                         is clicked by that key

const page = document.getElementById("page");
let drawn = page.innerHTML;
let queue = Promise.resolve();
let waiting = 0;
let acting = false;

// One thing at a time, so that a key pressed early acts on the page that it was meant for.
function inTurn(job) {
  waiting += 1;
  page.ariaBusy = "true";
  queue = queue
    .then(job)
    .catch(() => say(["Grognard does not answer. Is it still running?"], true))
    .finally(() => (page.ariaBusy = String(--waiting > 0)));
}

function say(lines, bad = false) {
  const box = document.getElementById("said");
  box.className = bad ? "bad" : "";
  box.firstElementChild.replaceChildren(
    ...lines.map((line) => Object.assign(document.createElement("p"), { textContent: line })),
  );
  box.hidePopover();
  if (lines.length) box.showPopover();
}

// Forms

// A name such as a/b nests, and one that ends in [] makes a list. Empty and unchanged fields are left out.
async function valuesOf(form, button) {
  const values = {};
  for (const field of form ? form.elements : [button]) {
    const listed = field.name.endsWith("[]");
    const unticked = ["checkbox", "radio"].includes(field.type) && !field.checked;
    if (!field.name || field.disabled || (field.tagName === "BUTTON" && field !== button)) continue;
    if (unticked && (listed || field.type === "radio")) continue;
    let value = field.type === "checkbox" && !listed ? field.checked : field.value;
    if (field.type === "file") value = field.files.length ? await base64(field.files[0]) : "";
    if (value === "" || String(value) === field.dataset.usual) continue;
    const path = field.name.replace(/\[\]$/, "").split("/");
    const last = path.pop();
    const holder = path.reduce((table, key) => (table[key] ??= {}), values);
    holder[last] = listed ? [...(holder[last] ?? []), value] : value;
  }
  return values;
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

function act(form, button) {
  const source = button?.dataset.act ? button : form;
  const auto = form?.hasAttribute("data-auto") && !button;
  if (acting && !auto) return;
  if (source.dataset.confirm && !confirm(source.dataset.confirm)) return;
  const values = valuesOf(form, button);
  const seen = revision();
  acting = true;
  inTurn(async () => {
    try {
      const body = JSON.stringify(await values);
      await post(source.dataset.act, body, auto ? revision() : seen, form);
    } finally {
      acting = false;
    }
  });
}

function revision() {
  return page.querySelector("[data-revision]")?.dataset.revision ?? "0";
}

async function post(url, body, seen, form) {
  const headers = { "Content-Type": "application/json", "X-Revision": seen };
  const response = await fetch(url, { method: "POST", headers, body });
  const json = response.headers.get("Content-Type").includes("json");
  const reply = json ? await response.json() : { error: await response.text() };
  say(reply.error ? [reply.error] : (reply.say ?? []), !response.ok);
  if (reply.go && reply.go !== location.pathname) {
    location.assign(reply.go);
    // The page stays busy while the next one loads, so that a second click does nothing.
    return new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  }
  if (reply.go) history.replaceState(null, "", reply.go);
  if (response.ok || response.status === 409) return redraw(form);
  if (form?.hasAttribute("data-auto")) form.reset();
  else if (form?.contains(document.activeElement)) document.activeElement.select?.();
}

async function ask(form) {
  const target = document.getElementById(form.dataset.into);
  target.dataset.load = form.dataset.ask + encodeURIComponent(JSON.stringify(await valuesOf(form)));
  load(target.id);
}

// Fragments load beside play. A newer request drops the older one, and the server then drops its work too.
const loading = new Map();
const PAUSE = 200;

async function load(id) {
  loading.get(id)?.abort();
  const { signal } = loading.set(id, new AbortController()).get(id);
  const url = document.getElementById(id).dataset.load;
  document.getElementById(id).ariaBusy = "true";
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  const html = await fetch(url, { headers: { "X-Fragment": "1" }, signal })
    .then((response) => response.text())
    .catch(() => "");
  const target = document.getElementById(id);
  if (signal.aborted || !target) return;
  keeping(target, null, () => (target.innerHTML = html));
  target.ariaBusy = "false";
}

// Redrawing

async function redraw(sent) {
  const response = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("page");
  if (!fresh) return location.reload();
  if (fresh.innerHTML === drawn) return;
  drawn = fresh.innerHTML;
  keeping(page, sent, () => {
    for (const old of page.querySelectorAll("[data-load]")) {
      fresh.querySelector(`#${CSS.escape(old.id)}`)?.replaceChildren(...old.childNodes);
    }
    page.replaceChildren(...fresh.childNodes);
  });
  wake();
  document.dispatchEvent(new Event("redrawn"));
}

function identity(element) {
  const form = element.form;
  const own = ["checkbox", "radio", "submit"].includes(element.type) ? element.value : "";
  const purpose = element.dataset.act ?? element.dataset.show ?? element.href ?? element.parentElement?.id;
  const parts = [form?.id, form?.dataset.act, element.tagName, element.name, own, element.name ? "" : purpose];
  return element.id || parts.join("|");
}

function edited(field) {
  if (field.type === "checkbox" || field.type === "radio") return field.checked !== field.defaultChecked;
  if (field.tagName !== "SELECT") return field.type !== "file" && field.value !== field.defaultValue;
  return field.selectedIndex !== Math.max([...field.options].findIndex((option) => option.defaultSelected), 0);
}

// Whatever the person was in the middle of outlasts a change of the content, except in the form just sent.
function keeping(root, sent, change) {
  const all = (selector) => [...root.querySelectorAll(selector)];
  const active = root.contains(document.activeElement) && document.activeElement;
  const focus = active && identity(active);
  const unsent = (field) => !sent || field.form?.dataset.act !== sent.dataset.act || field.form?.id !== sent.id;
  const typed = all("input, select, textarea").filter((field) => edited(field) && unsent(field));
  const drafts = new Map(typed.map((field) => [identity(field), field]));
  const open = new Map(all("details[id]").map((details) => [details.id, details.open]));
  const scrolled = all("[id]").filter((box) => box.scrollTop || box.scrollLeft);
  const places = new Map(scrolled.map((box) => [box.id, [box.scrollLeft, box.scrollTop]]));
  change();
  for (const details of all("details[id]")) details.open = open.get(details.id) ?? details.open;
  for (const field of all("input, select, textarea")) {
    const draft = drafts.get(identity(field));
    if (draft) Object.assign(field, { value: draft.value, checked: draft.checked });
  }
  for (const dialog of all("dialog:not([open])")) dialog.showModal();
  for (const [id, place] of places) document.getElementById(id)?.scrollTo(...place);
  const same = focus && all("a, button, input, select, textarea, summary").find((one) => identity(one) === focus);
  const wanted = root.querySelector("[autofocus]");
  const stays = same && (!wanted || !sent || same.closest("dialog"));
  (stays ? same : wanted)?.focus({ preventScroll: stays });
}

function wake() {
  for (const dialog of page.querySelectorAll("dialog:not([open])")) dialog.showModal();
  for (const form of page.querySelectorAll("form[data-ask][data-auto]")) ask(form);
  for (const target of page.querySelectorAll("[data-load]:not([data-asked])")) load(target.id);
}

function show(query) {
  history.replaceState(null, "", location.pathname + (query && "?" + query));
  inTurn(() => redraw());
}

// Events

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.act && !form.dataset.ask) return;
  event.preventDefault();
  if (form.dataset.act) act(form, event.submitter);
  else ask(form);
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.upload && target.files.length) {
    inTurn(() => post(target.dataset.upload, target.files[0], "0").finally(() => (target.value = "")));
  } else if (target.dataset.query) {
    show(target.dataset.query + encodeURIComponent(target.value));
  } else if (target.form?.dataset.act && target.form.hasAttribute("data-auto")) {
    target.form.requestSubmit();
  }
});

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.dataset.ask && form.hasAttribute("data-auto") && form.checkValidity()) ask(form);
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("button, [data-show]");
  if (!target) return;
  // The second half of a double click may land on the next fighter's button.
  if (event.detail > 1 && !target.hasAttribute("data-repeats")) return event.preventDefault();
  if (target.hasAttribute("data-show")) {
    event.preventDefault();
    if (target.hasAttribute("data-reset")) target.closest("form").reset();
    show(target.dataset.show);
  } else if (target.dataset.fill) {
    const field = document.getElementById(target.dataset.fill);
    field.value = target.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (target.dataset.act) {
    event.preventDefault();
    act(target.hasAttribute("data-with-form") ? target.form : null, target);
  }
});

document.addEventListener("cancel", ({ target }) => target.tagName === "DIALOG" && show(""), true);

document.addEventListener("keydown", (event) => {
  const chord = event.ctrlKey || event.metaKey;
  const field = event.target.closest("textarea, select, input:not([type=checkbox], [type=radio])");
  // A box that takes only dice has no use for letters, so they stay shortcuts.
  const forDice = field?.hasAttribute("data-dice") && /^[a-z]$/i.test(event.key);
  if ((field && !forDice) || event.altKey || event.repeat || page.querySelector("dialog")) return;
  let key = event.key.toLowerCase();
  if (chord) key = { z: event.shiftKey ? "y" : "z", y: "y" }[key];
  if (!/^[a-z0-9]$/.test(key ?? "")) return;
  event.preventDefault();
  const press = () => page.querySelector(`[data-key="${key}"]:not(:disabled)`)?.click();
  if (waiting) queue.then(press);
  else press();
});

// Browsers allow few connections to one server, so only a page that can be seen keeps one open.
let events = null;
let due = false;

function listen() {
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

document.addEventListener("visibilitychange", listen);
if (new URLSearchParams(location.search).has("key")) history.replaceState(null, "", location.pathname);
page.ariaBusy = "false";
listen();
wake();
