// A term's entry: its fields, saved one by one, and its synonyms.

import { change } from "./changes.js";
import { $, bindKeys, on, saving, toast } from "./page.js";
import { set, show, state } from "./panes.js";
import { acknowledge, act, select, selected, stateOf, typeAhead } from "./review.js";

const shownTerm = () => stateOf($("#term > header"));
const sayState = (text) => $("#entry-state")?.replaceChildren(text);

/** Queue an edit, merge or split. Resolves to the answer. */
function save(action, body) {
  const url = $("[data-review]").dataset[`${action}Url`];
  return saving.add(async () => {
    const answer = await change(url, body);
    acknowledge(answer.rows);
    return answer;
  });
}

const showAgain = () => state.has("term") && show("term");

on("input", "#entry", () => sayState("Saved as you leave the field."));
on("submit", "#entry", (_, event) => {
  event.preventDefault();
  document.activeElement.blur();
});
on("keydown", "#entry input", (field, event) => event.key === "Enter" && field.blur());

// The row is noted on the way in, because by the time that a field is left the pane may show another term.
const rowOfField = new WeakMap();
on("input", "#entry [name]", (field) => rowOfField.set(field, shownTerm()));

async function saveField(field) {
  const row = rowOfField.get(field);
  if (!rowOfField.delete(field)) return;
  const { name, value } = field;
  const answer = await save("edit", { rows: [row], fields: { [name]: value } });
  if (!answer.error) return field.isConnected && sayState("Saved.");
  toast(`${answer.error}\nYou had written: ${value}`, { error: true });
  if (answer.rows) showAgain();
}

on("change", "#entry [name]", saveField);
const saveFocused = () => saveField(document.activeElement);
document.addEventListener("visibilitychange", saveFocused);
window.addEventListener("popstate", saveFocused);
window.addEventListener("beforeunload", saveFocused, { capture: true });

// If the pane is loaded again while someone writes, they go on writing: their next letters must not be decisions.
let writing = null;
on("pane:leaving", "#term", (pane) => {
  const field = document.activeElement;
  if (!pane.contains(field) || !field.matches("input, textarea")) return;
  const { name, value, selectionStart, selectionEnd } = field;
  writing = { key: shownTerm().key, name, selectionStart, selectionEnd };
  if (rowOfField.has(field) || name === "synonym") writing.value = value;
  saveField(field);
});
on("pane:shown", "#term", (pane) => {
  const field = writing?.key === shownTerm().key && $(`[name=${writing.name}]`, pane);
  if (field) {
    field.value = writing.value ?? field.value;
    field.focus();
    field.setSelectionRange(writing.selectionStart, writing.selectionEnd);
  }
  writing = null;
});

on("click", "[data-fields]", async (button) => {
  const answer = await save("edit", { rows: [shownTerm()], fields: JSON.parse(button.dataset.fields) });
  if (!answer.error) toast(button.dataset.done);
  if ($("#entry")) showAgain();
});

async function writeDefinition(early) {
  if (!state.has("term")) return;
  set({ tab: "entry" });
  const field = (await show("term")) && $("#entry [name=definition]");
  if (!field) return;
  field.value += early.value;
  if (early.value) rowOfField.set(field, shownTerm());
  if (document.activeElement !== early) return saveField(field); // they have finished already
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
}
on("focusout", "#entry [name]", saveField); // text that a script put in gives no change event

// Synonyms. The first term of a merge is the preferred one.

const synonymOf = (button) => ({ ...shownTerm(), key: button.closest("[data-synonym]").dataset.synonym });

on("submit", "#add-synonym", async (form, event) => {
  event.preventDefault();
  const own = shownTerm();
  const preferred = $("[data-synonym]") ? [synonymOf($("[data-synonym]"))] : [];
  const typed = form.synonym.value.trim();
  const other = { ...own, key: `${own.key.split(":")[0]}:${typed}` };
  form.reset();
  const answer = await save("merge", { rows: [...preferred, own, other] });
  if (answer.error) form.synonym.value ||= typed; // to be corrected
  if (answer.rows) showAgain();
});
on("click", "[data-prefer]", (button) => save("merge", { rows: [synonymOf(button)] }).then(showAgain));
on("click", "[data-split]", (button) => save("split", { rows: [synonymOf(button)] }).then(showAgain));

async function mergeSelected() {
  const rows = selected();
  if (rows.length < 2) return toast("Select two terms or more with x, then merge them.");
  select(rows, false);
  const answer = await save("merge", { rows: rows.map(stateOf) });
  if (!answer.error) toast(`Merged into one concept, with '${answer.rows[0].term}' preferred`);
  showAgain();
}

on("click", "[data-merge-selected]", () => act(mergeSelected));
bindKeys({ e: () => typeAhead("textarea", writeDefinition), g: () => act(mergeSelected) });
