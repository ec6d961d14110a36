// What has been typed and not sent. It lasts as long as the tab, since it may hold a secret.

const PREFIX = "draft:";

export function draftOf(place) {
  return sessionStorage.getItem(PREFIX + place) ?? "";
}

export function keepDraft(place, text) {
  sessionStorage.removeItem(PREFIX + place);
  try {
    if (text) sessionStorage.setItem(PREFIX + place, text);
  } catch {
    // A paste of megabytes is over the browser's quota. It is still in the box.
  }
}

export function forgetDrafts() {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
}
