// Joins a session's stored items, the turn that is streaming, and the composer. Chats and incidents both have one.

import { changesOf, post } from "./api.js";
import { Composer } from "./composer.js";
import { toast } from "./notices.js";
import { refreshOverview } from "./overview.js";
import { poll } from "./poll.js";
import { Turn } from "./turn.js";

const SECONDS = 1.5;

export class Conversation {
  #stored = { items: [], unread: [], busy: false };
  #turn = null;
  #unkept = []; // a turn that the server does not store, shown until the next
  #read;

  /**
   * `show(items)` draws them. `onAsk` is told of each question, and `onBegin` once the session exists.
   * In a `shared` session the bot does other work too, which the stop button must leave alone.
   */
  constructor({ session, exists, shared, placeholder, signal, show, onAsk, onBegin, onMissing }) {
    Object.assign(this, { session, exists, shared, show, onAsk, onBegin, onMissing });
    this.#read = changesOf(`ui/sessions/${session}`);
    this.composer = new Composer(this, placeholder, signal);
    this.refresh = poll(() => this.#update(), SECONDS, signal);
  }

  get busy() {
    return Boolean(this.#turn) || this.#stored.busy;
  }

  /** False if the question was not taken. */
  async ask(message) {
    if (this.#turn) return false;
    const turn = (this.#turn = new Turn(this.session, message, this.#stored));
    this.#unkept = [];
    this.#draw();
    this.onAsk();
    try {
      await turn.run((event) => (event.type === "session" ? this.begun() : this.#draw()));
      await this.refresh();
      this.#unkept = turn.missingFrom(this.#stored.items);
      return true;
    } catch (error) {
      toast(error.message);
      return false;
    } finally {
      this.#turn = null;
      this.#draw();
      refreshOverview();
    }
  }

  async stop() {
    const turn = this.#turn;
    const askedToStop =
      !(turn && this.shared) && this.exists && (await post(`ui/sessions/${this.session}/stop`)).stopping;
    if (!askedToStop) turn?.abandon();
  }

  begun() {
    if (!this.exists) this.onBegin();
    this.exists = true;
  }

  async #update() {
    if (!this.exists) return;
    const news = await this.#read().catch((error) => {
      if (error.status !== 404) throw error;
      this.exists = false;
      this.onMissing();
    });
    this.#stored = news ?? this.#stored;
    if (news) this.#draw();
  }

  #draw() {
    const { items: stored, busy, unread } = this.#stored;
    const asItStands = (item) => (busy && item.kind === "call" && !item.finished ? { ...item, running: true } : item);
    const items = this.#turn?.among(stored) ?? [...stored.map(asItStands), ...this.#unkept];
    const last = items.findLast((item) => item.kind !== "card");
    const isSilent = this.busy && ["question", "call"].includes(last?.kind) && !items.some((item) => item.running);
    this.show(isSilent ? [...items, { kind: "working" }] : items);
    this.composer.update(this.#turn ? [] : unread);
  }
}
