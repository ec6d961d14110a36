// One question and its answer as it streams in, as items like those of a stored conversation.

import { events } from "./api.js";
import { say } from "./words.js";

export class Turn {
  #accepted = false;
  #earlier;
  #request = new AbortController();

  constructor(session, message, { items, unread }) {
    this.#earlier = new Set(items.map((item) => item.key));
    this.body = { session_id: session, message };
    const text = [message, ...unread.map((name) => `📎 ${name}`)].join("\n").trim();
    this.items = [{ kind: "question", author: "web", text }];
  }

  /** Throws only if the question was not taken. Any later fault becomes an item. */
  async run(onChange) {
    let ended = false;
    try {
      for await (const event of events("api/chat", this.body, this.#request.signal)) {
        this.#accepted = true;
        ended = event.type === "done" || event.type === "error";
        this.#apply(event);
        onChange(event);
      }
    } catch (error) {
      if (!this.#accepted && !this.#request.signal.aborted) throw error;
    }
    for (const item of this.items) item.running &&= false;
    if (!ended && !this.#request.signal.aborted) this.items.push({ kind: "failure", text: say("cutOff") });
  }

  /** In its place among the stored items, which by now may hold a part of it too. */
  among(stored) {
    const newCards = stored.filter((item) => item.kind === "card" && !this.#earlier.has(item.key));
    return [...stored.filter((item) => this.#earlier.has(item.key)), ...this.items, ...newCards];
  }

  /** What the reader would lose if, once it has ended, only the stored items were shown. */
  missingFrom(stored) {
    const kinds = stored.filter((item) => !this.#earlier.has(item.key)).map((item) => item.kind);
    if (!kinds.includes("question")) return this.items;
    const isExplained = ["answer", "failure"].includes(kinds.at(-1));
    return isExplained ? [] : this.items.filter((item) => item.kind === "failure");
  }

  /** The server stops a run whose request has gone. */
  abandon() {
    this.#request.abort();
  }

  #apply(event) {
    const { type, call_id: id, parent, tool } = event;
    if (["text", "done", "error"].includes(type) && this.items.at(-1).draft) this.items.pop();
    if (type === "text" && event.html) this.items.push({ kind: "answer", html: event.html, draft: true });
    if (type === "done")
      this.items.push({ kind: "answer", text: event.response, html: event.html, status: event.note });
    if (type === "error") this.items.push({ kind: "failure", text: event.error });
    if (type === "tool_start")
      this.items.push({ kind: "call", id, parent, tool, arguments: event.arguments, running: true });
    if (type === "tool_end") {
      const call = this.items.findLast((item) => item.id === id && item.parent === parent);
      Object.assign(call, { running: false, evidence: event.evidence });
    }
  }
}
