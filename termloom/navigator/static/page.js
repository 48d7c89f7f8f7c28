// What every script needs: messages, keys, and loading a pane.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

export const UNREACHABLE = "Termloom does not answer. Is it still running?";

/** Show a message. An error stays until it is clicked away or another message replaces it. */
export function toast(text, { error = false } = {}) {
  const box = Object.assign(document.createElement("div"), { className: "toast", textContent: text });
  if (error) {
    box.classList.add("error");
    box.role = "alert";
    box.append(Object.assign(document.createElement("button"), { className: "quiet", textContent: "Close" }));
    $("#toasts").replaceChildren(box);
  } else {
    $$("#toasts .toast:not(.error)").forEach((old) => old.remove());
    $("#toasts").append(box);
    setTimeout(() => box.remove(), 3000);
  }
  box.addEventListener("click", () => box.remove());
  return box;
}

/** Listen to an event on whatever matches the selector, now or later. */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handler(element, event);
  });
}

export const isPlainClick = (event) => !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);

/** What a key's action returns to leave the key to the browser. */
export const PASS = Symbol("pass");

/** Bind keys by name. They rest while the user types in a field or a dialog is open. */
export function bindKeys(actions) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || $("dialog[open]")) return;
    if (event.target.closest("input:not([type=checkbox], [type=radio]), textarea, select")) return;
    const action = actions[keyName(event)];
    if (action && action(event) !== PASS) event.preventDefault();
  });
}

/** Caps Lock changes nothing, and on a Cyrillic keyboard a key counts as the Latin letter in its place. */
function keyName({ key, code, shiftKey }) {
  if (!/^\p{L}$/u.test(key)) return shiftKey && key.startsWith("Arrow") ? `Shift+${key}` : key;
  const letter = /[a-z]/i.test(key) ? key : code.replace("Key", "");
  return shiftKey ? letter.toUpperCase() : letter.toLowerCase();
}

const latestLoads = new WeakMap();

/**
 * Fill a pane from a URL, once all changes are saved. A later call for the same pane supersedes this one, so that
 * with a delay a held-down key costs one request. Resolves to whether the pane was filled.
 */
export async function load(pane, url, { delay = 0 } = {}) {
  const ticket = {};
  const wanted = () => latestLoads.get(pane) === ticket;
  latestLoads.set(pane, ticket);
  pane.ariaBusy = true;
  if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
  await saving.settled();
  if (!wanted()) return false;
  const response = await fetch(url, { headers: { "HX-Request": "true" } }).catch(() => null);
  const text = await response?.text().catch(() => null);
  if (!wanted()) return false;
  pane.ariaBusy = null;
  if (!response?.ok || text === null) {
    const box = Object.assign(document.createElement("p"), { className: "empty muted message", role: "alert" });
    pane.replaceChildren(Object.assign(box, { textContent: text ?? UNREACHABLE }));
    return false;
  }
  pane.dispatchEvent(new CustomEvent("pane:leaving", { bubbles: true }));
  htmx.swap(pane, text, { swapStyle: "innerHTML", settleDelay: 0 });
  return true;
}

/** Changes go to the server one at a time, in order. Whatever reads the corpus waits for them. */
export const saving = {
  waiting: 0,
  done: Promise.resolve(),
  add(task) {
    this.waiting += 1;
    this.done = this.done.then(task).catch(reportError).finally(() => (this.waiting -= 1));
    return this.done;
  },
  async settled() {
    while (this.waiting) await this.done;
  },
};
