// Joins a session's stored items, the turn that is streaming, and the composer. Chats and incidents both have one.

import { changesOf, post } from "./api.js";
import { Composer } from "./composer.js";
import { knowEvidence } from "./evidence.js";
import { toast } from "./notices.js";
import { refreshOverview } from "./overview.js";
import { poll } from "./poll.js";
import { Turn } from "./turn.js";

const SECONDS = 1.5;
const STOP_AGAIN_SECONDS = 0.3;

export class Conversation {
  #stored = { items: [], unread: [], busy: false };
  #turn = null;
  #asides = []; // commands given during the turn
  #unkept = []; // what the server does not store, shown until the next turn
  #read;

  /** `show(items)` draws them. `onAsk` is told of each question, and `onBegin` once the session exists. */
  constructor({ session, exists, placeholder, signal, show, onAsk, onBegin, onMissing }) {
    Object.assign(this, { session, exists, signal, show, onAsk, onBegin, onMissing });
    this.#read = changesOf(`ui/sessions/${session}`);
    this.composer = new Composer(this, placeholder, signal);
    this.refresh = poll(() => this.#update(), SECONDS, signal);
  }

  get busy() {
    return Boolean(this.#turn) || this.#stored.busy;
  }

  /** False if it was not taken. During an answer, only a command is. */
  async ask(message) {
    if (this.#turn?.isOver || (this.busy && !this.#turn)) await this.refresh(); // it may just have ended
    if (this.busy) return this.command(message);
    const turn = (this.#turn = new Turn(this.session, message, this.#stored));
    this.#unkept = [];
    this.#draw();
    this.onAsk();
    try {
      await turn.run((event) => this.#hear(event), this.signal);
      await this.refresh();
      return true;
    } catch (error) {
      toast(error.message);
      this.#turn = null;
      this.#draw();
      return false;
    } finally {
      refreshOverview();
    }
  }

  /** Runs at once, beside any answer, and leaves the attachments waiting. False if it was not taken. */
  async command(message) {
    try {
      const { kept, text, html, status } = await post(`ui/sessions/${this.session}/command`, { message });
      const exchange = [
        { kind: "question", author: "web", text: message },
        { kind: "answer", text, html, status },
      ];
      if (!kept) this.#unkept.push(...exchange);
      else if (this.#turn) this.#asides.push(...exchange);
      await this.refresh();
      this.#draw();
      this.onAsk();
      refreshOverview();
      return true;
    } catch (error) {
      toast(error.message);
      return false;
    }
  }

  /** A run that has only just been asked for cannot be stopped yet, so this insists. */
  async stop() {
    const turn = this.#turn;
    do {
      if (this.exists && (await post(`ui/sessions/${this.session}/stop`)).stopping) return;
      await new Promise((resolve) => setTimeout(resolve, STOP_AGAIN_SECONDS * 1000));
    } while (turn && !turn.isOver);
  }

  begun() {
    if (this.exists) return;
    this.exists = true;
    this.onBegin();
    this.composer.begun();
  }

  #hear({ type, evidence }) {
    if (type === "session") this.begun();
    if (evidence && !this.signal.aborted) knowEvidence(this.session, [evidence.id]);
    this.#draw();
  }

  async #update() {
    if (!this.exists) return;
    const over = this.#turn?.isOver && this.#turn; // it stays on show until the server can say what became of it
    const news = await this.#read().catch((error) => {
      if (error.status !== 404) throw error;
      this.exists = false;
      this.onMissing();
    });
    if (this.signal.aborted) return;
    this.#stored = news ?? this.#stored;
    if (news) knowEvidence(this.session, news.evidence);
    if (over) {
      this.#unkept.unshift(...over.missingFrom(this.#stored));
      [this.#turn, this.#asides] = [null, []];
    }
    if (news || over) this.#draw();
  }

  #draw() {
    const { items: stored, busy, unread } = this.#stored;
    const asItStands = (item) => (busy && item.kind === "call" && !item.finished ? { ...item, running: true } : item);
    const items = this.#turn?.among(stored) ?? stored.map(asItStands);
    const isSilent = this.busy && !items.some((item) => item.running || item.draft) && !this.#turn?.isOver;
    const all = [...items, ...(isSilent ? [{ kind: "working" }] : []), ...this.#asides, ...this.#unkept];
    this.show(all.map(withoutOrigin));
    this.composer.update(this.#turn ? unread.filter((name) => !this.#turn.files.includes(name)) : unread);
  }
}

/** An answer is then the same item whether it was streamed or stored, and is not redrawn under its reader. */
function withoutOrigin(item) {
  const { kind, text, html, status, draft } = item;
  return kind === "answer" ? { kind, text, html, status: status ?? "", draft } : item;
}
