// Talks to the server.

import { language, say } from "./words.js";

const READ_SECONDS = 25;
const WRITE_SECONDS = 120;

export class Refused extends Error {
  constructor(status, body) {
    super(body?.error ?? say("unreachable"));
    this.status = status;
    if (status === 401) dispatchEvent(new Event("signed-out"));
  }
}

export async function get(path) {
  return bodyOf(await send("GET", path, { signal: within(READ_SECONDS) }));
}

export async function file(path) {
  return (await send("GET", path, { signal: within(WRITE_SECONDS) })).blob().catch(unreachable);
}

export async function post(path, body = {}) {
  return bodyOf(await send("POST", path, { body, signal: within(WRITE_SECONDS) }));
}

export async function remove(path) {
  await send("DELETE", path, { signal: within(WRITE_SECONDS) });
}

/** A function that reads `path`, and gives null if it is as it was the last time. */
export function changesOf(path) {
  let revision = "";
  return async () => {
    const response = await send("GET", path, { headers: { "If-None-Match": revision }, signal: within(READ_SECONDS) });
    if (response.status === 304) return null;
    const body = await bodyOf(response);
    revision = response.headers.get("ETag") ?? "";
    return body;
  };
}

/** Server-sent events. `EventSource` cannot POST. */
export async function* events(path, body, signal) {
  const reader = (await send("POST", path, { body, signal })).body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines.filter((each) => each.startsWith("data: "))) yield JSON.parse(line.slice(6));
  }
}

/** `fetch` cannot say how far an upload has got. */
export function upload(file, sessionId, onProgress, signal) {
  const [form, request] = [new FormData(), new XMLHttpRequest()];
  form.append("session_id", sessionId);
  form.append("file", file);
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.onabort = () => request.abort();
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onloadend = () =>
      request.status === 200 ? resolve(request.response) : reject(new Refused(request.status, request.response));
    request.open("POST", "api/upload");
    request.setRequestHeader("Accept-Language", language);
    request.responseType = "json";
    request.send(form);
  });
}

async function send(method, path, { body, headers, signal }) {
  const all = { "Accept-Language": language, ...(body && { "Content-Type": "application/json" }), ...headers };
  const response = await fetch(path, { method, signal, headers: all, body: JSON.stringify(body) }).catch(unreachable);
  if (response.ok || response.status === 304) return response;
  throw new Refused(response.status, await response.json().catch(() => null));
}

function bodyOf(response) {
  return response.json().catch(unreachable);
}

/** In place of the browser's own words, which are in English and name no cause. */
function unreachable() {
  throw new Refused(0);
}

function within(seconds) {
  return AbortSignal.timeout(seconds * 1000);
}
