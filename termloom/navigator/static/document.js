// The document pane: going to a place, stepping through hits, and choosing terms in the text.

import { change } from "./changes.js";
import { $, $$, bindKeys, isPlainClick, on, saving, toast } from "./page.js";
import { markLine, placeOf, set, show, state } from "./panes.js";
import { act, holdKeysUntil } from "./review.js";
import { openTerm } from "./workbench.js";

const pane = $("#document");
const header = () => $("#document > header");
const language = () => $(".text", pane)?.lang;
const marksOf = (key) => $$(`[data-term="${CSS.escape(key.replace(`${language()}:`, ""))}"]`, pane);

function markCurrent() {
  $$(".current", pane).forEach((mark) => mark.classList.remove("current"));
  if (state.has("term")) marksOf(state.get("term")).forEach((mark) => mark.classList.add("current"));
}

pane.addEventListener("pane:shown", ({ detail }) => {
  if (!header()) return;
  const own = $("#details")?.dataset.doc;
  set(placeOf(header().dataset));
  if (own && own !== header().dataset.doc) return location.replace(`?${state}`); // a hit led to another document
  markCurrent();
  const scroller = $(".scroll", pane);
  const target = detail.heading ? $(`[data-node="${detail.heading}"]`, pane) : $("mark", pane);
  const offset = target ? target.getBoundingClientRect().top - scroller.getBoundingClientRect().top : 0;
  scroller.scrollTop = offset - (detail.heading ? 12 : scroller.clientHeight / 3);
});

// An earlier part goes in above the text that is being read, which must stay where it is.
let distanceFromEnd = null;
pane.addEventListener("htmx:beforeSwap", ({ target }) => {
  const scroller = target.matches(".more.start") && target.closest(".scroll");
  distanceFromEnd = scroller ? scroller.scrollHeight - scroller.scrollTop : null;
});
pane.addEventListener("htmx:afterSwap", () => {
  const scroller = $(".scroll", pane);
  if (distanceFromEnd !== null) scroller.scrollTop = scroller.scrollHeight - distanceFromEnd;
  distanceFromEnd = null;
  markCurrent();
});

on("click", "a[data-place]", (link, event) => {
  if (!isPlainClick(event)) return;
  event.preventDefault();
  set(placeOf(Object.fromEntries(new URLSearchParams(link.search))), { push: true });
  show("document");
});
on("change", ".contents", (menu) => {
  set({ at: null, size: null });
  show("document", { heading: menu.value });
});

function stepTo(step) {
  const place = state.has("doc") && !state.has("at") ? { at: 0 } : {};
  const showLine = () => $("a[data-place][aria-current]")?.scrollIntoView({ block: "nearest" });
  act(() => holdKeysUntil(show("document", { step, ...place }).then(showLine)));
}
on("click", "[data-step]", (button) => stepTo(button.dataset.step));

// A click chooses the longest term at that point; another click, the next one inside it.
on("click", "#document [data-term]", (innermost) => {
  if (!getSelection().isCollapsed) return;
  const nest = [];
  for (let mark = innermost; mark; mark = mark.parentElement.closest("[data-term]")) nest.unshift(mark);
  const { term, at, size } = nest[(nest.findIndex((mark) => mark.matches(".current")) + 1) % nest.length].dataset;
  const [key, place] = [`${language()}:${term}`, { doc: header().dataset.doc, at, size }];
  if (!$("#term")) return location.assign(`${$("h2 a", pane).pathname}?${new URLSearchParams({ term: key, ...place })}`);
  $$("mark", pane).forEach((old) => old.replaceWith(...old.childNodes));
  Object.assign(header().dataset, place);
  $("#hits").hidden = false;
  $("#hits span").replaceChildren();
  openTerm(key, place);
  markCurrent();
  markLine();
});

document.addEventListener("review:saved", ({ detail }) => {
  for (const { key, status } of detail) marksOf(key).forEach((mark) => (mark.dataset.status = status ?? ""));
});

// Adding the selected words as a term

const WORD_PART = /[\p{L}\p{M}\p{N}]/u;

/** The selection, widened to whole words, if it lies in the text. */
function selectedRange() {
  const selection = getSelection();
  if (selection.isCollapsed || !$(".text", pane)?.contains(selection.getRangeAt(0).commonAncestorContainer)) return null;
  const range = selection.getRangeAt(0).cloneRange();
  const inWord = (node, offset) => [-1, 0].every((side) => WORD_PART.test(node.data?.[offset + side] ?? ""));
  while (inWord(range.startContainer, range.startOffset)) range.setStart(range.startContainer, range.startOffset - 1);
  while (inWord(range.endContainer, range.endOffset)) range.setEnd(range.endContainer, range.endOffset + 1);
  return range;
}

document.addEventListener("selectionchange", () => {
  const [button, range] = [$("#add-term"), selectedRange()];
  if (!button) return;
  button.hidden = !range;
  if (!range) return;
  const { bottom, left, width } = range.getBoundingClientRect();
  const frame = pane.getBoundingClientRect();
  button.style.top = `${Math.min(bottom - frame.top + 6, frame.height - 40)}px`;
  button.style.left = `${Math.max(80, Math.min(left + width / 2 - frame.left, frame.width - 80))}px`;
});
pane.addEventListener("scroll", () => $("#add-term")?.setAttribute("hidden", ""), { capture: true });

let addedAt = null; // the pane is shown again when the term is in, from where it was being read

function addTerm() {
  const text = selectedRange()?.toString().trim();
  if (!text) return toast("Select some words in the document first.");
  const top = pane.getBoundingClientRect().top;
  const near = $$("[data-term]", pane).findLast((mark) => selectedRange().comparePoint(mark, 0) <= 0);
  addedAt = { at: near?.dataset.at, offset: near?.getBoundingClientRect().top - top, doc: header().dataset.doc };
  const body = { language: language(), text };
  getSelection().removeAllRanges();
  saving.add(() => change($("[data-review]").dataset.addUrl, body));
}

document.body.addEventListener("job-done", async () => {
  const [added, doc] = [addedAt, header()?.dataset.doc];
  addedAt = null;
  if (!$("#details") && added?.doc !== doc) return;
  if (!(await show("document", added?.at ? { at: added.at, size: 1 } : {})) || !added?.at) return;
  const anchor = $("mark", pane);
  $(".scroll", pane).scrollTop += anchor.getBoundingClientRect().top - pane.getBoundingClientRect().top - added.offset;
  anchor.replaceWith(...anchor.childNodes);
});

on("mousedown", "#add-term", (_, event) => event.preventDefault()); // or the click would clear the selection
on("click", "#add-term", addTerm);
bindKeys({ n: () => stepTo("next"), p: () => stepTo("previous"), t: addTerm });
