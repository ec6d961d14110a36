// Files that are picked, pasted or dropped. Each is uploaded at once, and the server reads it with the next message.

import { remove, upload } from "./api.js";
import { el, showEach } from "./dom.js";
import { icon } from "./icons.js";
import { orToast, toast } from "./notices.js";
import { overview } from "./overview.js";
import { say } from "./words.js";

export class Attachments {
  #queue = Promise.resolve();
  #waiting = el("ul");
  #sending = el("ul");

  constructor(conversation, signal) {
    Object.assign(this, { conversation, signal });
    const picker = el("input", { type: "file", multiple: true, hidden: true });
    picker.onchange = () => {
      this.#add(picker.files);
      picker.value = "";
    };
    const attributes = {
      type: "button",
      "aria-label": say("attach"),
      title: say("attach"),
      onclick: () => picker.click(),
    };
    this.button = el("button.button.quiet.square", attributes, icon("attach"));
    this.list = el("div.attachments", this.#waiting, this.#sending, picker);
    this.overlay = el("div.drop", { hidden: true }, el("p", icon("attach"), say("dropHere")));
    for (const type of ["dragover", "dragleave", "drop"])
      addEventListener(type, (event) => this.#onDrag(event), { signal });
  }

  get isEmpty() {
    return !this.#waiting.children.length;
  }

  /** Waits for the uploads, and says whether they all arrived. */
  async uploaded() {
    for (let last; last !== this.#queue; ) await (last = this.#queue);
    return !this.#sending.children.length;
  }

  update(unread) {
    showEach(this.#waiting, unread, (name) =>
      this.#chip(
        name,
        orToast(() => this.#detach(name)),
      ),
    );
  }

  onPaste(event) {
    const { files, types } = event.clipboardData;
    if (!files.length || types.includes("text/html")) return; // a spreadsheet copies its cells as a picture too
    event.preventDefault();
    this.#add(files);
  }

  #onDrag(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    this.overlay.hidden = event.type !== "dragover";
    if (event.type === "drop") this.#add(event.dataTransfer.files);
  }

  #add(files) {
    const most = overview.state?.max_file_megabytes;
    for (const file of files) {
      if (file.size > most * 2 ** 20) this.#showFailure(file, say("tooLarge", { name: file.name, most }), false);
      else this.#enqueue(file);
    }
  }

  #enqueue(file) {
    const [request, progress] = [new AbortController(), el("progress", { value: 0, "aria-label": file.name })];
    const shown = this.#chip(file.name, () => [request.abort(), shown.remove()], progress);
    this.#sending.append(shown);
    this.#queue = this.#queue.then(async () => {
      try {
        const { session } = this.conversation;
        const { name } = await upload(file, session, (share) => (progress.value = share), request.signal);
        this.conversation.begun();
        await this.conversation.refresh();
        if (request.signal.aborted) await orToast(() => this.#detach(name))(); // removed just as it arrived
      } catch (error) {
        const mayPass = ![400, 413].includes(error.status);
        if (!request.signal.aborted)
          this.#showFailure(file, say("notUploaded", { name: file.name, why: error.message }), mayPass);
      }
      shown.remove();
    });
  }

  /** It stays, and holds the message back, until it is removed or tried again. */
  #showFailure(file, why, mayPass) {
    if (this.signal.aborted) return toast(why);
    const again = () => {
      this.conversation.composer.focus();
      shown.remove();
      this.#enqueue(file);
    };
    const shown = el(
      "li.file.failed",
      icon("alert"),
      el("span", { role: "alert" }, why),
      mayPass && el("button.button.quiet", { type: "button", onclick: again }, say("tryAgain")),
      this.#removeButton(file.name, () => shown.remove()),
    );
    this.#sending.append(shown);
  }

  async #detach(name) {
    await remove(`ui/sessions/${this.conversation.session}/unread?${new URLSearchParams({ name })}`);
    await this.conversation.refresh();
  }

  #chip(name, onRemove, progress) {
    return el("li.file", icon("document"), el("span.clipped", name), progress, this.#removeButton(name, onRemove));
  }

  #removeButton(name, onRemove) {
    const onclick = (event) => {
      if (event.detail > 1) return; // the next chip has moved under the pointer
      this.conversation.composer.focus();
      onRemove();
    };
    const attributes = { type: "button", "aria-label": say("detach", { name }), onclick };
    return el("button.button.quiet.square", attributes, icon("close"));
  }
}
