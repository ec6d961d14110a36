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
  for (const cell of element.querySelectorAll("th, td")) cell.append(el("div.cell", [...cell.childNodes]));
  for (const table of element.querySelectorAll("table")) {
    const frame = el("div.table");
    table.replaceWith(frame);
    frame.append(table);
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

/**
 * Shows these items, and redraws only those that changed: focus, selection and open folds survive an update.
 * An element with `data-growing` is brought up to date in place, so that a click that began on it still lands.
 */
export function showEach(container, items, draw) {
  const before = [...container.children];
  const focused = before.findIndex((child) => child.contains(document.activeElement));
  const unchanged = new Map(before.map((child) => [drawn.get(child), child]));
  const signatures = items.map((item) => JSON.stringify(item));
  let growing = before.find((child) => "growing" in child.dataset && !signatures.includes(drawn.get(child)));
  const wanted = items.map((item, index) => {
    let element = unchanged.get(signatures[index]) ?? draw(item);
    if (!unchanged.delete(signatures[index]) && element.className === growing?.className) {
      growing.toggleAttribute("data-growing", "growing" in element.dataset);
      patch(growing, element);
      [element, growing] = [growing, null];
    }
    drawn.set(element, signatures[index]);
    return element;
  });
  for (const stale of before.filter((child) => !wanted.includes(child))) stale.remove();
  wanted.forEach((element, index) => {
    if (container.children[index] !== element) container.insertBefore(element, container.children[index] ?? null);
  });
  if (focused >= 0 && !container.contains(document.activeElement)) keepPlace(wanted[focused] ?? wanted.at(-1));
}

function patch(shown, fresh) {
  const [had, wanted] = [[...shown.childNodes], [...fresh.childNodes]];
  wanted.forEach((node, index) => {
    const old = had[index];
    if (!old) shown.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old instanceof Text && node instanceof Text && node.data.startsWith(old.data))
      old.appendData(node.data.slice(old.length));
    else if (old.cloneNode().isEqualNode(node.cloneNode())) patch(old, node);
    else old.replaceWith(node);
  });
  for (const extra of had.slice(wanted.length)) extra.remove();
}

/** Tab goes on from here. It is never a button, which a second Enter would press. */
function keepPlace(element = document.querySelector("main .scroll")) {
  if (!element) return;
  if (!element.matches("a[href], [tabindex]")) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

export function showOne(container, item, draw) {
  showEach(container, item ? [item] : [], draw);
}

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}
