// Watches background jobs. When one ends, <body> gets a `job-done` event or, if the page has a
// [data-reload-after-job] element, the page is loaded again.

import { $, $$, on, saving, toast } from "./page.js";

const POLL_MS = 300;
const EXPORT_NOTICES_MS = 2500;

const strip = $("#jobs");
const isBusy = () => Boolean($("[data-running]", strip));
const endedJobs = () => $$("[data-job]:not([data-running])", strip).map((job) => job.dataset.job);
const seen = new Set(endedJobs());
const reload = () => saving.settled().then(() => location.reload());
let lastAnswer;

setInterval(() => isBusy() && htmx.trigger(strip, "poll"), POLL_MS);

strip.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (target !== strip) return;
  if (detail.serverResponse === lastAnswer) detail.shouldSwap = false; // or the bar's motion would restart
  lastAnswer = detail.serverResponse;
});

strip.addEventListener("htmx:afterSettle", () => {
  const ended = endedJobs().filter((job) => !seen.has(job));
  if (!ended.length) return;
  ended.forEach((job) => seen.add(job));
  const dialog = $("dialog[open]"); // it may hold text that is not yet sent
  if (!$("[data-reload-after-job]") || isBusy()) htmx.trigger(document.body, "job-done");
  else if (dialog) dialog.addEventListener("close", reload);
  else reload();
});

on("click", "[data-reloads]", (button) => button.setAttribute("data-reload-after-job", ""));

// A download shows nothing until it is written, and can leave its notices only among the jobs.
on("click", "a[href*='/exports/']", () => {
  toast("Preparing the download…");
  setTimeout(() => htmx.trigger(strip, "poll"), EXPORT_NOTICES_MS);
});
