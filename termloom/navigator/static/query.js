// The query page: one-click queries, Enter to run, the caret at a mistake, and XML on request.

import { $, on } from "./page.js";

const field = $("#xpath");

on("click", "[data-xpath]", (choice) => {
  field.value = choice.dataset.xpath;
  field.form.requestSubmit();
});

field.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing) return;
  event.preventDefault();
  field.form.requestSubmit();
});

on("click", "[data-shows-xml]", (button) => {
  const xml = button.nextElementSibling;
  xml.hidden = !xml.hidden;
  button.ariaExpanded = !xml.hidden;
});

on("htmx:afterSwap", "#results", (results) => {
  const before = $("[data-before-mistake]", results)?.textContent.length;
  if (before === undefined) return;
  field.focus();
  field.setSelectionRange(before, before);
});
