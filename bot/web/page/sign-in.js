// Trades the API token for a cookie. The page never keeps the token itself.

import { post } from "./api.js";
import { el, withCode } from "./dom.js";
import { say, switchLanguage } from "./words.js";

export function signInView() {
  const token = el("input", { id: "token", type: "password", autocomplete: "current-password", required: true });
  const fault = el("p.fault", { role: "alert" });

  async function signIn(event) {
    event.preventDefault();
    try {
      await post("ui/sign-in", { token: token.value });
      location.reload();
    } catch (error) {
      fault.textContent = error.status === 401 ? say("wrongToken") : error.message;
      token.select();
    }
  }

  return el(
    "main.sign-in",
    el(
      "form.panel",
      { onsubmit: signIn },
      el("img", { src: "ui/assets/icon.svg", alt: "", width: 44, height: 44 }),
      el("h1", "PulseAgent"),
      el("label", { for: "token" }, say("token")),
      token,
      el("p.faint", withCode(say("tokenHint"))),
      fault,
      el("button.button.primary", say("signIn")),
    ),
    el("button.button.quiet", { onclick: switchLanguage }, say("otherLanguage")),
  );
}
