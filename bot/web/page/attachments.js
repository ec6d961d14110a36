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
    this.conversation = conversation;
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

  uploaded() {
    return this.#queue;
  }

  update(unread) {
    showEach(this.#waiting, unread, (name) =>
      chip(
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
      if (file.size > most * 2 ** 20) toast(say("tooLarge", { name: file.name, most }));
      else this.#enqueue(file);
    }
  }

  #enqueue(file) {
    const [request, progress] = [new AbortController(), el("progress", { value: 0, "aria-label": file.name })];
    const shown = chip(file.name, () => request.abort(), progress);
    this.#sending.append(shown);
    this.#queue = this.#queue.then(async () => {
      try {
        await upload(file, this.conversation.session, (share) => (progress.value = share), request.signal);
        this.conversation.begun();
        await this.conversation.refresh();
      } catch (error) {
        if (!request.signal.aborted) toast(say("notUploaded", { name: file.name, why: error.message }));
      }
      shown.remove();
    });
  }

  async #detach(name) {
    await remove(`ui/sessions/${this.conversation.session}/unread?${new URLSearchParams({ name })}`);
    await this.conversation.refresh();
  }
}

function chip(name, onRemove, progress) {
  const attributes = { type: "button", "aria-label": say("detach", { name }), onclick: onRemove };
  return el(
    "li.file",
    icon("document"),
    el("span.clipped", name),
    progress,
    el("button.button.quiet.square", attributes, icon("close")),
  );
}
