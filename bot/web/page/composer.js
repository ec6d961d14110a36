// The box where a person types, with its send and stop buttons.

import { Attachments } from "./attachments.js";
import { el } from "./dom.js";
import { draftOf, keepDraft } from "./drafts.js";
import { icon } from "./icons.js";
import { orToast, toast } from "./notices.js";
import { say } from "./words.js";

const NEW_CHAT = "";
const IME_KEY = 229; // Safari ends a composition before the keydown of the Enter that ended it

export class Composer {
  #place;
  #isWaitingForFiles = false;

  constructor(conversation, placeholder, signal) {
    Object.assign(this, { conversation, signal });
    this.attachments = new Attachments(conversation, signal);
    this.text = el("textarea", { rows: 1, placeholder, "aria-label": say("message"), enterkeyhint: "send" });
    this.text.oninput = () => this.#keep();
    this.text.onkeydown = (event) => this.#onKey(event);
    this.text.onpaste = (event) => this.attachments.onPaste(event);
    this.send = el("button.button.primary.square", { "aria-label": say("send") }, icon("send"));
    this.stop = el("button.button.square", { type: "button", hidden: true, "aria-label": say("stop") }, icon("stop"));
    this.stop.onclick = orToast(() => conversation.stop());
    // Stop has a place of its own, so that a second click on Send never lands on it.
    const row = el("div.row", this.attachments.button, this.text, this.stop, this.send);
    const form = el("form.composer", { onsubmit: (event) => this.#submit(event) }, this.attachments.list, row);
    this.element = el("div.dock", form, this.attachments.overlay);
    this.#place = conversation.exists ? conversation.session : NEW_CHAT;
    this.text.value = draftOf(this.#place);
    requestAnimationFrame(() => this.#fit());
  }

  update(unread) {
    if (document.activeElement === this.stop && !this.conversation.busy) this.focus();
    this.stop.hidden = !this.conversation.busy;
    this.attachments.update(unread);
  }

  /** On a phone, focus in the box would raise the keyboard over the answer. */
  focus() {
    (matchMedia("(hover: hover)").matches ? this.text : this.send).focus();
  }

  /** The new chat now has an address, and its draft goes with it. */
  begun() {
    if (this.signal.aborted) return;
    keepDraft(this.#place, "");
    this.#place = this.conversation.session;
    this.#keep();
  }

  #onKey(event) {
    if (event.isComposing || event.keyCode === IME_KEY) return;
    if (event.key === "Escape" && this.conversation.busy) this.stop.click();
    if (event.key === "Enter" && !event.shiftKey) this.#submit(event);
  }

  async #submit(event) {
    event.preventDefault();
    if (document.activeElement === this.send) this.focus();
    // What is sent during an answer is a command, which takes no files.
    if (!this.conversation.busy && !(await this.#filesAreIn())) return;
    const message = this.text.value.trim();
    if (!message && (this.conversation.busy || this.attachments.isEmpty)) return;
    this.#write("");
    if (!(await this.conversation.ask(message))) this.#write(`${message}\n${this.text.value}`.trim());
  }

  async #filesAreIn() {
    if (this.#isWaitingForFiles) return false;
    this.#isWaitingForFiles = true;
    const allArrived = await this.attachments.uploaded();
    this.#isWaitingForFiles = false;
    if (!allArrived) toast(say("heldBack"));
    return allArrived && !this.signal.aborted; // for a reader who has left, it is still the draft
  }

  #write(text) {
    this.text.value = text;
    this.#keep();
  }

  #keep() {
    keepDraft(this.#place, this.text.value);
    this.#fit();
  }

  #fit() {
    this.text.style.height = "auto";
    this.text.style.height = `${this.text.scrollHeight}px`;
  }
}
