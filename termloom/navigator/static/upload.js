// Sends chosen or dropped files, and whole dropped folders, with a bar while they travel.

import { $, UNREACHABLE, saving } from "./page.js";

const form = $("#upload");
const [bar, errors, chooser] = ["progress", "[data-errors]", "[type=file]"].map((selector) => $(selector, form));

/** `files` are pairs of a name and a File. */
function send(files) {
  const body = new FormData();
  body.append("language", form.language.value);
  files.forEach(([name, file]) => body.append("files", file, name));
  const tooLarge = files.reduce((sum, [, file]) => sum + file.size, 0) > Number(form.dataset.mostBytes);
  errors.textContent = tooLarge ? form.dataset.refusal : "";
  if (tooLarge) return;
  bar.hidden = false;
  return new Promise((resolve) => {
    const request = new XMLHttpRequest(); // unlike fetch, it reports how much has been sent
    request.upload.onprogress = ({ loaded, total }) => Object.assign(bar, { max: total, value: loaded });
    request.onloadend = () => {
      bar.hidden = true;
      if (request.status === 202) htmx.trigger(document.body, "job-started");
      else errors.textContent = request.responseText || `${UNREACHABLE} If it is, a file is unreadable or too large.`;
      resolve();
    };
    request.open("POST", form.action);
    request.setRequestHeader("HX-Request", "true");
    request.send(body);
  });
}

async function* filesIn(entry) {
  if (entry.isFile) return yield [entry.fullPath.slice(1), await new Promise((...end) => entry.file(...end))];
  const reader = entry.createReader();
  // Each call gives only some of a folder's entries.
  for (let batch; (batch = await new Promise((...end) => reader.readEntries(...end))).length; ) {
    for (const child of batch) if (!child.name.startsWith(".")) yield* filesIn(child);
  }
}

chooser.addEventListener("change", () => {
  const files = [...chooser.files].map((file) => [file.name, file]);
  chooser.value = "";
  if (files.length) saving.add(() => send(files));
});

const carriesFiles = (event) => event.dataTransfer.types.includes("Files") && !$("dialog[open]");
document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
document.addEventListener("dragleave", () => document.body.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dragging");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]); // only readable during the event
  saving.add(async () => {
    const files = [];
    try {
      for (const [entry, file] of dropped) {
        if (entry?.isDirectory) for await (const found of filesIn(entry)) files.push(found);
        else files.push([file.name, file]);
      }
    } catch (error) {
      errors.textContent = `The folder could not be read, so nothing was added. ${error.message}`;
      return;
    }
    await send(files.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true })));
  });
});
