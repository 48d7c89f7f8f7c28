// Sending changes to the server.

import { UNREACHABLE, toast } from "./page.js";

const RETRY_MS = 1000;

/** Names this page to the server. It is not kept in sessionStorage, which a duplicated tab would share. */
export const TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Post JSON until the server answers, so that a decision outlasts a restart or a dropped connection. */
export async function post(url, body) {
  const headers = { "Content-Type": "application/json", "X-Tab": TAB };
  for (let warning; ; await new Promise((resolve) => setTimeout(resolve, RETRY_MS))) {
    const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => null);
    if (response && ![502, 503, 504].includes(response.status)) {
      warning?.remove();
      return response;
    }
    warning ??= toast(`${UNREACHABLE} Keep this page open: your work is saved when it is back.`, { error: true });
  }
}

/** Post a change, show the answer's `error` or `message`, and resolve to the answer. */
export async function change(url, body) {
  const response = await post(url, body);
  const answer = await response.json().catch(() => ({ error: `The change was refused (${response.status}).` }));
  if (answer.error) toast(answer.error, { error: true });
  else if (answer.message) toast(answer.message);
  if (response.headers.has("HX-Trigger")) htmx.trigger(document.body, response.headers.get("HX-Trigger"));
  return answer;
}
