// One question and its answer as it streams in, as items like those of a stored conversation.

import { events, Refused } from "./api.js";
import { say } from "./words.js";

export class Turn {
  isOver = false;
  #before;
  #earlier;
  #wasAnswered = false;

  constructor(session, message, { items, unread }) {
    this.#earlier = new Set(items.map((item) => item.key));
    this.#before = items;
    this.files = unread;
    this.body = { session_id: session, message };
    const text = [message, ...unread.map((name) => `📎 ${name}`)].join("\n").trim();
    this.items = [{ kind: "question", author: "web", text }];
  }

  /** Follows the answer until it ends, the connection breaks or the reader leaves. Throws if it was not taken. */
  async run(onChange, signal) {
    let accepted = false;
    const request = new AbortController();
    const leave = () => accepted && signal.aborted && request.abort(); // any sooner, and the question could be lost
    signal.addEventListener("abort", leave, { signal: request.signal });
    try {
      for await (const event of events("ui/chat", this.body, request.signal)) {
        accepted = true;
        this.#wasAnswered = event.type === "done" || event.type === "error";
        this.#apply(event);
        onChange(event);
        leave();
      }
      if (!accepted) throw new Refused(0);
    } catch (error) {
      if (!accepted) throw error instanceof Refused ? error : new Refused(0);
    } finally {
      request.abort();
      this.isOver = true;
    }
  }

  /** In its place among the stored items, which by now may hold a part of it too. */
  among(stored) {
    const newCards = stored.filter((item) => item.kind === "card" && !this.#earlier.has(item.key));
    const newest = new Map(stored.filter((item) => item.kind === "card").map((item) => [item.key, item]));
    return [...this.#before.map((item) => newest.get(item.key) ?? item), ...this.items, ...newCards];
  }

  /** What the reader would lose if, once it is over, only the stored items were shown. */
  missingFrom({ items, busy }) {
    if (busy && !this.#wasAnswered) return []; // only the connection broke, and the stored items will follow the run
    const kinds = items.filter((item) => !this.#earlier.has(item.key)).map((item) => item.kind);
    const live = this.items.map((item) => ({ ...item, running: false }));
    if (!this.#wasAnswered) live.push({ kind: "failure", text: say("cutOff") });
    if (!kinds.includes("question")) return live;
    const isExplained = ["answer", "failure"].includes(kinds.findLast((kind) => kind !== "card"));
    return isExplained ? [] : live.filter((item) => item.kind === "failure");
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
