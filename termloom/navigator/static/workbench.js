// The list and its filters, and how the term and the document follow it.

import { change } from "./changes.js";
import { $, $$, bindKeys, isPlainClick, on, saving } from "./page.js";
import { markLine, placeOf, readAddress, set, show, state } from "./panes.js";
import {
  act, cursor, decideRows, firstUndecided, holdKeysUntil, isTypingAhead, moveTo, rowsFor, selected, showButtons, stateOf,
} from "./review.js";

const TYPING_DELAY_MS = 80;
const TERM_DELAY_MS = 40;
const DOCUMENT_DELAY_MS = 160; // someone who is deciding at speed is not reading it

const filters = $("#filters");
const fields = () => [...(filters?.elements ?? [])].filter((field) => field.name);
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);

// Filters

function fillFilters() {
  for (const field of fields()) {
    const value = state.get(field.name) ?? "";
    if (isTicked(field)) field.checked = field.type === "radio" ? field.value === value : state.has(field.name);
    else if (field.options && !value) field.selectedIndex = 0;
    else {
      // A long menu lists only some of its values.
      if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option(value));
      field.value = value;
    }
  }
  countFilters();
}

function countFilters() {
  const count = $$("#more-filters [name]").filter((field) => (isTicked(field) ? field.checked : field.value)).length;
  $$("#filter-count").forEach((badge) => Object.assign(badge, { textContent: count, hidden: !count }));
}

const filterValues = () => {
  const data = new FormData(filters);
  return Object.fromEntries(fields().map(({ name }) => [name, data.get(name)]));
};

let typingIn = null; // a run of typing in one field is one step for Back

function applyFilters(typed) {
  set({ ...filterValues(), term: null, ...placeOf() }, { push: !typed || typed !== typingIn });
  typingIn = typed;
  countFilters();
  showList({ delay: typed ? TYPING_DELAY_MS : 0 });
}

filters?.addEventListener("input", ({ target }) => {
  if (!filters.checkValidity()) return;
  applyFilters(target.matches("[type=search], [type=number]") ? target : null);
});
filters?.addEventListener("submit", (event) => event.preventDefault());
filters?.addEventListener("keydown", (event) => {
  const leaves = { Enter: "input", ArrowDown: "[type=search]" }[event.key];
  if (!leaves || !event.target.matches(leaves)) return;
  event.preventDefault();
  event.target.blur();
  typingIn = null;
});
// After a choice with the mouse, the next letter typed is a decision, and must not pick another option.
on("pointerdown", "#filters select", (menu) => menu.addEventListener("change", () => menu.blur(), { once: true }));
on("click", "[aria-controls=more-filters]", (button) => {
  $("#more-filters").hidden = button.ariaExpanded === "true";
  button.ariaExpanded = !$("#more-filters").hidden;
});
on("click", "[data-clear-filters]", () => {
  $$("#more-filters [name]").forEach((field) => (isTicked(field) ? (field.checked = false) : (field.value = "")));
  applyFilters();
});

// The list

function showList(options) {
  const loaded = show("list", options).then((filled) => {
    if (filled) followList();
    else if ($("#list > [role=alert]")) $("#term")?.replaceChildren(); // keys that wait must not decide on it
  });
  holdKeysUntil(loaded);
  return loaded;
}

/** The best match of a search, or else where reviewing goes on: the next key must not overwrite a decision. */
const startingRow = () => (!state.has("q") && firstUndecided()) || $("#list tr[data-key]");

/** Put the cursor on the term that the address names, if it names one. */
function followList() {
  $$("#outdated, #selection, #rerank").forEach((note) => (note.hidden = true));
  const row = state.has("term") ? rowsFor(state.get("term"))[0] : startingRow();
  if (row) moveTo(row, { quietly: true });
  if (row && !state.has("term")) set({ term: row.dataset.key });
  if (state.has("term")) show("term");
  else if ($("#candidates")) $("#term").replaceChildren();
  show("document");
}

document.addEventListener("review:cursor", ({ target }) => {
  if (target.dataset.key === state.get("term")) return;
  typingIn = null;
  set({ term: target.dataset.key, ...placeOf() });
  show("term", { delay: TERM_DELAY_MS });
  show("document", { delay: DOCUMENT_DELAY_MS });
});

/** Show a term that need not be in the list. Without a place, the document moves to its first occurrence. */
export function openTerm(key, place) {
  set({ term: key, ...placeOf(place) }, { push: true });
  moveTo(rowsFor(key)[0], { quietly: true });
  holdKeysUntil(show("term")); // until then, a decision would go to the term that is still showing
  if (!place) show("document");
}

on("click", "[data-term-link]", (link, event) => {
  if (!isPlainClick(event)) return;
  event.preventDefault();
  openTerm(link.dataset.termLink);
});

async function choose(changes) {
  set(changes, { push: true });
  const focused = document.activeElement.dataset.set;
  await show($("#term") ? "term" : "list");
  if (focused) $(`[data-set="${focused}"]`)?.focus();
}

on("click", "[data-set]", (button) => choose(Object.fromEntries(new URLSearchParams(button.dataset.set))));
const tabKey = (tab) => () => act(() => state.has("term") && choose({ tab }));
bindKeys({ 1: tabKey(null), 2: tabKey("profile"), 3: tabKey("entry") });

// Decisions

const shownTerm = () => $("#term > header");

document.addEventListener("review:decide", ({ detail }) => shownTerm() && decideRows([stateOf(shownTerm())], detail));
document.addEventListener("review:saved", ({ detail }) => {
  for (const { key, status, term, synonyms } of detail) {
    const headers = shownTerm()?.dataset.key === key ? [shownTerm()] : [];
    for (const element of [...rowsFor(key), ...headers]) {
      if (term) $(".headword", element).textContent = term;
      if (term) $(".synonyms", element)?.toggleAttribute("hidden", !synonyms);
    }
    const links = $$(`[data-term-link="${CSS.escape(key)}"]`);
    for (const element of [...headers, ...links]) element.dataset.status = status ?? "";
  }
  showButtons(cursor() ?? shownTerm());
  $("#rerank")?.toggleAttribute("hidden", state.has("sort"));
});
document.addEventListener("review:reverted", () => {
  if (state.has("term") && !isTypingAhead()) show("term");
});
document.addEventListener("review:selection", () => {
  const count = selected().length;
  $$("#selection").forEach((bar) => (bar.hidden = !count));
  $$("#selection strong").forEach((label) => (label.textContent = `${count} selected`));
});
on("click", "[data-decide-view]", (button) => {
  if (!confirm(button.dataset.question)) return;
  const { url, revision } = button.parentElement.dataset;
  saving.add(() => change(url, { status: button.dataset.decideView || null, revision: Number(revision) }));
  showList();
});

// The page

function refresh() {
  if (!$("#candidates")) return;
  act(() => {
    set({ term: null, ...placeOf() });
    showList({ wait: 1 });
  });
}

document.addEventListener("pane:shown", () => {
  markLine();
  showButtons(cursor() ?? shownTerm());
});
// New documents or settings change the list, but never under the reader's hands.
document.body.addEventListener("job-done", () => $("#outdated")?.removeAttribute("hidden"));
on("click", "[data-refresh]", refresh);
bindKeys({ l: refresh });
window.addEventListener("popstate", () => {
  readAddress();
  typingIn = null;
  const before = filters && JSON.stringify(filterValues());
  fillFilters();
  if (filters && ($("#concordance") || before !== JSON.stringify(filterValues()))) return showList();
  moveTo(null);
  followList();
});

fillFilters();
if ($("#list[data-unfilled]")) {
  set(filterValues());
  showList();
} else {
  followList();
}
