// Behaviour of every page: errors, dialogs, menus and background jobs.

import { TAB } from "./changes.js";
import { $, $$, UNREACHABLE, bindKeys, isPlainClick, on, saving, toast } from "./page.js";

// A form with a [data-errors] element shows its errors there.
const errorSlot = (element) => element.closest("form")?.querySelector("[data-errors]");

function showError(element, message) {
  const slot = errorSlot(element);
  if (!slot) return toast(message, { error: true });
  slot.textContent = message;
  slot.scrollIntoView({ block: "nearest" });
}

document.addEventListener("htmx:configRequest", ({ detail }) => (detail.headers["X-Tab"] = TAB));
document.addEventListener("htmx:beforeRequest", ({ target }) => errorSlot(target)?.replaceChildren());
document.addEventListener("htmx:responseError", ({ target, detail }) => showError(target, detail.xhr.responseText));
document.addEventListener("htmx:sendError", ({ target }) => showError(target, UNREACHABLE));

// The answer to an element that has since been replaced is out of date, such as an earlier query's progress.
// Events of such an element no longer reach the document.
function dropIfReplaced(event) {
  if (!event.currentTarget.isConnected && event.detail.requestConfig.verb === "get") event.preventDefault();
}
document.addEventListener("htmx:beforeRequest", ({ target }) => target.addEventListener("htmx:beforeOnLoad", dropIfReplaced));

// Nothing is read, and no page is left, while a decision is on its way to the server.
document.addEventListener("htmx:confirm", (event) => {
  if (!saving.waiting) return;
  event.preventDefault();
  saving.settled().then(() => event.detail.issueRequest());
});
window.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !saving.waiting || event.defaultPrevented || !isPlainClick(event)) return;
  event.preventDefault();
  saving.settled().then(() => location.assign(link.href));
});
window.addEventListener("beforeunload", (event) => saving.waiting && event.preventDefault());

// A form in a dialog is done with once the server has taken it.
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (!detail.successful || !target.matches("dialog form")) return;
  target.reset();
  target.closest("dialog").close();
});
on("click", "[data-opens]", (button) => document.getElementById(button.dataset.opens).showModal());
on("click", "[data-closes]", (button) => button.closest("dialog").close());
document.addEventListener("click", ({ target }) => {
  for (const menu of $$(".menu[open]")) menu.open = menu.contains(target) && !target.closest("a, button");
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
  if (event.key !== "Escape" || $("dialog[open]")) return;
  $$(".menu[open]").forEach((menu) => (menu.open = false));
  if (event.target.matches("input, textarea, select")) {
    event.preventDefault(); // or a search field would be emptied
    event.target.blur();
  }
});
bindKeys({
  "?": () => $("#keys").showModal(),
  "/": () => {
    $("[data-search]")?.focus();
    $("[data-search]")?.select();
  },
});
