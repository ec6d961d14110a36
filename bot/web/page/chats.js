// The sidebar's chats: the newest, which are kept up to date, and as many older ones as the reader asks for.

import { get, remove } from "./api.js";
import { el, showEach } from "./dom.js";
import { keepDraft } from "./drafts.js";
import { icon } from "./icons.js";
import { orToast } from "./notices.js";
import { onOverview, overview, refreshOverview } from "./overview.js";
import { say } from "./words.js";

/** `onChange` is told when links have been added. */
export function chatsSection(onChange, signal) {
  const list = el("ul");
  const more = el("button.button.quiet.older", { hidden: true, onclick: orToast(loadOlder) }, say("olderChats"));
  let loaded = []; // all that were on show when older ones were asked for, and those
  let [chats, older] = [[], undefined];

  function show() {
    const newest = new Set(overview.chats.map((chat) => chat.id));
    chats = [...overview.chats, ...loaded.filter((chat) => !newest.has(chat.id))];
    if (loaded.length) loaded = chats; // one that drops out of the newest must leave no gap
    else older = overview.chats.at(-1)?.older;
    more.hidden = !older;
    showEach(
      list,
      chats.map(({ id, title }) => ({ id, title: title || say("untitled") })),
      chatLink,
    );
    onChange();
  }

  async function loadOlder() {
    const page = await get(`ui/sessions?until=${older}`);
    const [count, shown] = [chats.length, new Set(chats.map((chat) => chat.id))];
    [loaded, older] = [[...chats, ...page.filter((chat) => !shown.has(chat.id))], page.at(-1)?.older];
    show();
    list.children[count]?.querySelector("a").focus();
  }

  function chatLink({ id, title }) {
    async function deleteChat() {
      if (!confirm(say("reallyDelete", { title }))) return;
      await remove(`ui/sessions/${id}`);
      keepDraft(id, "");
      const neighbour = row.nextElementSibling ?? row.previousElementSibling;
      (neighbour?.querySelector("a") ?? document.querySelector('.place[href="#chat"]')).focus();
      if (location.hash === `#chat/${id}`) location.replace("#chat");
      await refreshOverview();
      loaded = loaded.filter((chat) => chat.id !== id);
      show();
    }

    const label = say("deleteChat", { title });
    const attributes = { "aria-label": label, title: label, onclick: orToast(deleteChat) };
    const link = el("a.place", { href: `#chat/${id}` }, el("span.clipped", title));
    const row = el("li", link, el("button.button.quiet.square", attributes, icon("trash")));
    return row;
  }

  onOverview(show, signal);
  return el("section", el("h2", say("chats")), list, more);
}
