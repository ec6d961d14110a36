// An incident as a file, with what that holds said before it is fetched.

import { file } from "./api.js";
import { el, withCode } from "./dom.js";
import { orToast } from "./notices.js";
import { say } from "./words.js";

const SAVING_SECONDS = 60;

export function exportPanel({ id, holds }) {
  function link(words, query) {
    const [href, download] = [`api/incidents/${id}/export${query}`, `incident-${id}.json`];
    // Left to the browser, a refusal would be a failed download that gives no reason.
    const onclick = orToast(async (event) => {
      event.preventDefault();
      const saved = URL.createObjectURL(await file(href));
      el("a", { href: saved, download }).click();
      setTimeout(() => URL.revokeObjectURL(saved), SAVING_SECONDS * 1000);
    });
    return el("a.button", { href, download, onclick }, words);
  }

  return el(
    "section.panel",
    el("h2.label", say("export")),
    el("p", withCode(say("exportWhy"))),
    el("p.faint", holds),
    el("div.buttons", link(say("download"), ""), link(say("downloadRenamed"), "?names=replaced")),
  );
}
