// The pair beside the list: its alternatives, and its entry. review.js drives the list.

import { change } from "./changes.js";
import { $, bindKeys, load, on, saving } from "./page.js";
import { acknowledge, cursor, moveTo, rowsFor, stateOf, typeAhead } from "./review.js";

const revisions = new Map(); // of pairs that changed after their pane was drawn

document.addEventListener("review:saved", ({ detail: rows }) => {
  for (const { key, revision, target } of rows) {
    revisions.set(key, revision);
    if (target) rowsFor(key).forEach((row) => ($(".target", row).textContent = target));
  }
  // Drawing the pane again would throw away what is being typed in it.
  const shown = $("#edit-pair");
  const isCurrent = shown && rows.some(({ key }) => key === shown.dataset.key && key === cursor()?.dataset.key);
  if (isCurrent && !document.activeElement.matches("#detail input")) load($("#detail"), shown.dataset.url);
});

function start() {
  const row = $('#pair-list tr[data-status=""]') ?? $("#pair-list tr[data-key]");
  if (row) moveTo(row);
  else $("#detail").replaceChildren();
}

document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "pair-list" && start());
start();

function save(row) {
  saving.add(async () => {
    const revision = Math.max(row.revision, revisions.get(row.key) ?? 0);
    const answer = await change($("[data-review]").dataset.review, { rows: [{ ...row, revision }] });
    if (!answer.error) $("[data-review]").focus();
    acknowledge(answer.rows);
    if (!answer.error && cursor()) moveTo(cursor());
  });
}

on("submit", "#edit-pair", (form, event) => {
  event.preventDefault();
  const { key, revision } = stateOf(form);
  save({ key, revision, ...Object.fromEntries(new FormData(form)) });
});

on("submit", "#add-pair", (form, event) => {
  event.preventDefault();
  const key = JSON.stringify([form.dataset.source, form.elements.target.value]);
  save({ key, revision: Number.MAX_SAFE_INTEGER, status: "accepted" });
});

// An alternative that the list does not show gets a row, so that the keys decide on what the pane shows.
on("click", "[data-show]", (button) => {
  const { key, status, revision } = button.closest("li").dataset;
  let [row] = rowsFor(key);
  if (!row) {
    row = cursor().cloneNode(true);
    row.className = "alternative";
    row.removeAttribute("aria-current");
    Object.assign(row.dataset, { key, status, revision, detail: button.dataset.show });
    $(".status span", row).textContent = status || "undecided";
    $(".target", row).textContent = button.textContent;
    $(".badge", row)?.remove();
    row.cells[3].textContent = $(".count", button.closest("li")).textContent;
    row.cells[4].textContent = "";
    cursor().after(row);
  }
  moveTo(row);
});

// Keys may outrun the pane, so it is drawn afresh for the row under the cursor before anything is saved.
async function editTranslation(early) {
  const field = cursor() && (await load($("#detail"), cursor().dataset.detail)) && $("#edit-pair [name=edited]");
  if (!field) return;
  field.value = early.value || field.value;
  if (early.dataset.entered) return field.form.requestSubmit();
  if (document.activeElement !== early) return;
  field.focus();
  field.setSelectionRange(early.value.length, field.value.length); // all of it, if nothing is typed yet
}

bindKeys({ e: () => typeAhead("input", editTranslation) });
