// Builds elements. Strings always become text, never markup.

/** `el("a.chip.small", { href, onclick }, "text", child)`. What is null, undefined or false is left out. */
export function el(name, ...parts) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  const attributes = parts[0]?.constructor === Object ? parts.shift() : {};
  if (classes.length) element.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes).filter(([, value]) => isPresent(value))) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...parts.flat(2).filter(isPresent));
  return element;
}

/** The one way in for markup, and only for the `html` that the server renders. */
export function rendered(html) {
  const element = el("div.prose");
  element.innerHTML = html;
  for (const link of element.querySelectorAll("a")) {
    if (link.href.startsWith(`${location.origin}${location.pathname}#`)) link.removeAttribute("target"); // one of our own views
  }
  return element;
}

/** Plain text in which `this` is code. */
export function withCode(text) {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? el("code", piece) : piece));
}

/** Nothing, unless the address is one that a browser would simply open. */
export function linkOut(name, url, ...children) {
  return (
    /^https?:\/\//i.test(url ?? "") && el(name, { href: url, target: "_blank", rel: "noopener noreferrer" }, children)
  );
}

const drawn = new WeakMap();

/** Shows these items, and redraws only those that changed: focus, selection and open folds survive an update. */
export function showEach(container, items, draw) {
  const before = [...container.children];
  const unchanged = new Map(before.map((child) => [drawn.get(child), child]));
  const wanted = items.map((item) => {
    const signature = JSON.stringify(item);
    const element = unchanged.get(signature) ?? draw(item);
    unchanged.delete(signature);
    drawn.set(element, signature);
    return element;
  });
  for (const stale of before.filter((child) => !wanted.includes(child))) stale.remove();
  wanted.forEach((element, index) => {
    if (container.children[index] !== element) container.insertBefore(element, container.children[index] ?? null);
  });
}

export function showOne(container, item, draw) {
  showEach(container, item ? [item] : [], draw);
}

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}
