// Shows on the score plots what the cut-off would take in, while it is being moved.

import { $, $$, on } from "./page.js";

on("input", "[name=cutoff]", ({ valueAsNumber: cutoff, form }) => {
  let likely = 0;
  for (const plot of $$(".scores")) {
    const bars = $$("rect", plot);
    ["x1", "x2"].forEach((end) => $("line", plot).setAttribute(end, cutoff * bars.length));
    bars.forEach((bar, step) => {
      if (bar.classList.toggle("likely", (step + 0.5) / bars.length >= cutoff)) likely += Number(bar.dataset.count);
    });
  }
  $("output", form).value = `${cutoff.toFixed(2)}: ${likely.toLocaleString("en")} likely`;
});
