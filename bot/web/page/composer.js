// The box where a person types, with its send and stop buttons.

import { Attachments } from "./attachments.js";
import { el } from "./dom.js";
import { icon } from "./icons.js";
import { orToast } from "./notices.js";
import { say } from "./words.js";

const IME_KEY = 229; // Safari ends a composition before the keydown of the Enter that ended it

export class Composer {
  constructor(conversation, placeholder, signal) {
    this.conversation = conversation;
    this.attachments = new Attachments(conversation, signal);
    this.text = el("textarea", { rows: 1, placeholder, "aria-label": say("message"), enterkeyhint: "send" });
    this.text.oninput = () => this.#fit();
    this.text.onkeydown = (event) => this.#onKey(event);
    this.text.onpaste = (event) => this.attachments.onPaste(event);
    this.send = el("button.button.primary.square", { "aria-label": say("send") }, icon("send"));
    this.stop = el("button.button.square", { type: "button", hidden: true, "aria-label": say("stop") }, icon("stop"));
    this.stop.onclick = orToast(() => conversation.stop());
    const row = el("div.row", this.attachments.button, this.text, this.send, this.stop);
    const form = el("form.composer", { onsubmit: (event) => this.#submit(event) }, this.attachments.list, row);
    this.element = el("div.dock", form, this.attachments.overlay);
  }

  update(unread) {
    const hadFocus = [this.send, this.stop].includes(document.activeElement);
    [this.send.hidden, this.stop.hidden] = [this.conversation.busy, !this.conversation.busy];
    if (hadFocus && matchMedia("(hover: hover)").matches) this.text.focus();
    this.attachments.update(unread);
  }

  #onKey(event) {
    if (event.key === "Escape" && this.conversation.busy) this.stop.click();
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== IME_KEY)
      this.#submit(event);
  }

  async #submit(event) {
    event.preventDefault();
    await this.attachments.uploaded();
    const message = this.text.value.trim();
    if (this.conversation.busy || (!message && this.attachments.isEmpty)) return;
    this.#write("");
    if (!(await this.conversation.ask(message))) this.#write(`${message}\n${this.text.value}`.trim());
  }

  #write(text) {
    this.text.value = text;
    this.#fit();
  }

  #fit() {
    this.text.style.height = "auto";
    this.text.style.height = `${this.text.scrollHeight}px`;
  }
}
