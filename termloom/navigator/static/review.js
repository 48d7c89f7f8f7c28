// Review by keyboard, for any table of rows.
//
//   <div data-review="URL" class="scroll"> … <tr data-key data-status data-revision> … <tr data-more="URL">
//
// A decision posts {rows: [{key, status, revision}]}, and the answer is {rows: [{key, status, revision}]} as they
// now stand, with an `error` or a `message` to show. Undo posts to data-undo-url or, without one, posts the rows'
// earlier statuses. Near the end of the list, {shown: [keys]} goes to data-more, which answers with more <tr>s.
// The row under the cursor gets a `review:cursor` event; if it has data-detail="URL", that is loaded into #detail.

import { change, post } from "./changes.js";
import { $, $$, PASS, bindKeys, load, on, saving, toast } from "./page.js";

const ROWS_AHEAD = 6;

const list = () => $("[data-review]");
const rows = () => $$("[data-review] tr[data-key]");
export const rowsFor = (key) => $$(`[data-review] tr[data-key="${CSS.escape(key)}"]`);
const neighbour = (row, step) => {
  const next = step > 0 ? row?.nextElementSibling : row?.previousElementSibling;
  return next?.matches("[data-key]") ? next : null;
};
export const cursor = () => $("[data-review] tr[aria-current]");
export const firstUndecided = () => $('[data-review] tr[data-status=""]');
export const selected = () => $$("[data-review] tr.selected");

// Keys act strictly in the order typed. While rows are on their way, later keys wait their turn.
const typed = [];
let holds = 0;

export function act(action) {
  typed.push(action);
  runTyped();
}

function runTyped() {
  while (typed.length && !holds) typed.shift()();
}

export function holdKeysUntil(promise) {
  holds += 1;
  promise.finally(() => {
    holds -= 1;
    runTyped();
  });
}

/**
 * Type into a field that has yet to load. Meanwhile the keys go to a hidden stand-in, where no letter counts as a
 * decision. `handOver` gets it, still focused unless the user has finished, and with data-entered after Enter.
 */
export function typeAhead(tag, handOver) {
  const early = Object.assign(document.createElement(tag), { className: "unseen early-keys", ariaLabel: "Text" });
  early.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter" || tag !== "input") return;
    early.dataset.entered = "true";
    early.blur();
  });
  $("main").append(early);
  early.focus({ preventScroll: true });
  const finish = async () => {
    await saving.settled();
    await handOver(early);
    early.remove();
  };
  act(() => holdKeysUntil(finish()));
}

export const isTypingAhead = () => document.activeElement.matches(".early-keys");

// Moving

let parked; // where the cursor was when it left the list

export function moveTo(row, { quietly = false } = {}) {
  parked = cursor() ?? parked;
  cursor()?.removeAttribute("aria-current");
  if (!row) return;
  row.setAttribute("aria-current", "true");
  row.scrollIntoView({ block: "nearest" });
  showButtons();
  if (!quietly) row.dispatchEvent(new CustomEvent("review:cursor", { bubbles: true }));
  if (row.dataset.detail) load($("#detail"), row.dataset.detail, { delay: 50 });
}

function step(direction, { from = cursor(), skipsDecided = false } = {}) {
  while (skipsDecided && neighbour(from, direction)?.dataset.status) from = neighbour(from, direction);
  const next = from ? neighbour(from, direction) : parked?.isConnected ? parked : rows()[0];
  if (next) {
    moveTo(next);
    // A screen reader reads the row that has the focus.
    if (!isTypingAhead()) Object.assign(next, { tabIndex: -1 }).focus({ preventScroll: true });
    if (rows().slice(-ROWS_AHEAD).includes(next)) loadMore();
  } else if (from && direction > 0 && $("[data-review] [data-more]")) {
    const goOn = (loaded) => (loaded && from.isConnected ? step(1, { from, skipsDecided }) : dropTyped());
    holdKeysUntil(loadMore().then(goOn));
  } else if (from && direction > 0) {
    toast(`That was the last ${skipsDecided ? "undecided " : ""}row.`);
  }
}

function dropTyped() {
  typed.length = 0; // they were meant for rows that never came
  $$(".early-keys").forEach((early) => early.remove());
}

let loading = null;

function loadMore() {
  const marker = $("[data-review] [data-more]");
  if (!marker) return Promise.resolve(true);
  if (loading?.marker !== marker) loading = { marker, promise: fetchMore(marker) };
  return loading.promise;
}

async function fetchMore(marker) {
  marker.ariaBusy = true;
  await saving.settled();
  const response = await post(marker.dataset.more, { shown: rows().map((row) => row.dataset.key) });
  const text = await response.text();
  marker.ariaBusy = null;
  if (!response.ok) {
    toast(text.startsWith("{") ? JSON.parse(text).error : text, { error: true });
    loading = null;
  } else if (marker.isConnected) {
    marker.outerHTML = text;
    watchEnd();
  }
  return response.ok;
}

const endWatcher = new IntersectionObserver((seen) => seen.some((entry) => entry.isIntersecting) && loadMore());

function watchEnd() {
  endWatcher.disconnect();
  $$("[data-review] [data-more]").forEach((marker) => endWatcher.observe(marker));
}

// Selecting

export function select(chosen, state) {
  chosen.forEach((row) => row?.classList.toggle("selected", state));
  document.dispatchEvent(new CustomEvent("review:selection"));
}

function selectAndStep(direction) {
  select([cursor(), neighbour(cursor(), direction)], true);
  step(direction);
}

on("click", "[data-review] tr[data-key]", (row, event) => {
  if (event.shiftKey && cursor()) {
    const [from, to] = [rows().indexOf(cursor()), rows().indexOf(row)].sort((a, b) => a - b);
    select(rows().slice(from, to + 1), true);
  } else if (event.ctrlKey || event.metaKey || event.target.closest(".status")) {
    select([row]);
  }
  moveTo(row);
});

// Deciding

const history = []; // for each decision, its rows as they were before
const revisions = new Map(); // of rows that this page changed, which may since have left the list
const unsaved = new Map(); // key -> how many decisions on it are still on their way

export const stateOf = ({ dataset }) => ({
  key: dataset.key,
  status: dataset.status || null,
  revision: Number(dataset.revision ?? 0),
});
const latest = (row) => ({ ...row, revision: Math.max(row.revision, revisions.get(row.key) ?? 0) });

function paint(key, status) {
  for (const row of rowsFor(key)) {
    row.dataset.status = status ?? "";
    $(".status span", row).textContent = status || "undecided";
  }
  showButtons();
}

export function showButtons(row = cursor()) {
  if (!row) return;
  for (const button of $$("[data-decide]")) button.ariaPressed = button.dataset.decide === row.dataset.status;
}

/** Take in rows as the server has them. One with a later decision on its way keeps showing that. */
export function acknowledge(changed = []) {
  for (const { key, status, revision } of changed) {
    revisions.set(key, revision);
    if (!unsaved.get(key)) paint(key, status);
  }
  document.dispatchEvent(new CustomEvent("review:saved", { detail: changed }));
}

/** Save a status for rows given by `stateOf`. They show it at once. */
export function decideRows(before, status) {
  const count = (more) => before.forEach(({ key }) => unsaved.set(key, (unsaved.get(key) ?? 0) + more));
  const url = list().dataset.review;
  history.push(before);
  count(1);
  before.forEach(({ key }) => paint(key, status));
  saving.add(async () => {
    const answer = await change(url, { rows: before.map((row) => ({ ...latest(row), status })) });
    count(-1);
    before.refused = Boolean(answer.error);
    acknowledge(answer.rows ?? before.map(latest));
    if (answer.error) document.dispatchEvent(new CustomEvent("review:reverted"));
  });
}

function decide(status) {
  const targets = selected().length ? selected() : [cursor()].filter(Boolean);
  if (!targets.length) return document.dispatchEvent(new CustomEvent("review:decide", { detail: status }));
  // Learning mixes decided rows among the others, and a run of keys must not overwrite them.
  const skipsDecided = !targets.at(-1).dataset.status;
  decideRows(targets.map(stateOf), status);
  select(targets, false);
  if (targets.at(-1) !== cursor()) moveTo(targets.at(-1));
  if (status) step(1, { skipsDecided });
}

async function undo() {
  const { review, undoUrl } = list().dataset;
  const before = history.pop();
  if (!undoUrl && (!before || before.refused)) return toast("There is nothing to undo on this page.");
  const answer = await (undoUrl ? change(undoUrl, {}) : change(review, { rows: before.map(latest) }));
  acknowledge(answer.rows);
  const keys = new Set(answer.rows?.map((row) => row.key));
  const first = rows().find((row) => keys.has(row.dataset.key));
  if (first) moveTo(first);
  document.dispatchEvent(new CustomEvent("review:reverted"));
}

const actions = {
  a: () => decide("accepted"),
  r: () => decide("rejected"),
  m: () => decide("maybe"),
  c: () => decide(null),
  u: () => list() && holdKeysUntil(saving.add(undo)),
  j: () => step(1),
  k: () => step(-1),
  J: () => selectAndStep(1),
  K: () => selectAndStep(-1),
  x: () => select([cursor()]),
  "*": () => select(rows(), true),
  Escape: () => select(selected(), false),
};
const arrows = { ArrowDown: "j", ArrowUp: "k", "Shift+ArrowDown": "J", "Shift+ArrowUp": "K" };
const scrollsElsewhere = ({ target }) => !rows().length || (target.closest(".scroll") && !list().contains(target));

for (const [key, action] of Object.entries(actions)) bindKeys({ [key]: () => act(action) });
for (const [key, letter] of Object.entries(arrows)) {
  bindKeys({ [key]: (event) => (scrollsElsewhere(event) ? PASS : act(actions[letter])) });
}
on("click", "[data-decide]", (button) => act(() => decide(button.dataset.decide)));
on("click", "[data-undo]", () => act(actions.u));

function startList() {
  watchEnd();
  if (!cursor() && !list()?.hasAttribute("data-own-cursor")) moveTo(firstUndecided() ?? rows()[0]);
  showButtons();
}

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.closest("[data-review]") || $("[data-review]", target)) startList();
  else showButtons();
});
startList();
