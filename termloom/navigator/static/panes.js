// The address is the state of a page of panes. Each pane is loaded from its data-source with that same query.

import { $, $$, load } from "./page.js";

export const PLACE = ["doc", "at", "size"];
const ADDRESS_DELAY_MS = 150; // browsers limit how often a page may rewrite its address

export let state = new URLSearchParams(location.search);
let addressTimer;

export function readAddress() {
  clearTimeout(addressTimer);
  state = new URLSearchParams(location.search);
}

function writeAddress(method) {
  clearTimeout(addressTimer);
  history[method](null, "", state.size ? `?${state}` : location.pathname);
}

/** Change the state; an empty value removes its name. With `push`, Back returns to how things were. */
export function set(changes, { push = false } = {}) {
  if (push) writeAddress("replaceState");
  for (const [name, value] of Object.entries(changes)) {
    if (value) state.set(name, value);
    else state.delete(name);
  }
  if (push) return writeAddress("pushState");
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => writeAddress("replaceState"), ADDRESS_DELAY_MS);
}
document.addEventListener("click", () => writeAddress("replaceState"), { capture: true });

export const placeOf = (source = {}) => Object.fromEntries(PLACE.map((name) => [name, source[name]]));

/** Load a pane, if this page has it. Resolves to whether it was filled. */
export async function show(id, { delay = 0, ...extra } = {}) {
  const pane = document.getElementById(id);
  if (!pane) return false;
  const query = new URLSearchParams({ ...Object.fromEntries(state), ...extra });
  const filled = await load(pane, `${pane.dataset.source}?${query}`, { delay });
  if (filled) pane.dispatchEvent(new CustomEvent("pane:shown", { bubbles: true, detail: extra }));
  return filled;
}

/** Mark the concordance line that the document is open at. */
export function markLine() {
  const open = $("#document > header")?.dataset;
  for (const line of $$("a[data-place]")) {
    const place = new URLSearchParams(line.search);
    const isOpen = place.get("doc") === open?.doc && place.get("at") === open?.at;
    line.ariaCurrent = isOpen ? "true" : null;
  }
}
