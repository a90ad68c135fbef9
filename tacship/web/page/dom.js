// Building elements, and bringing the page up to date without replacing what has not changed.
// Strings only ever become text nodes or attribute values, so a name cannot be read as markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | Leaf[][]} Child */
/** @typedef {string | number | boolean | null | undefined | (() => void)} Value */
/** @typedef {Record<string, Value>} Attributes */

/** What a tap on each element does. @type {WeakMap<Node, () => void>} */
const taps = new WeakMap();

/** @param {Element} element @param {string} name @param {string} value */
function set(element, name, value) {
  // The content security policy refuses a style attribute, but not the property.
  if (name === "style" && element instanceof HTMLElement) element.style.cssText = value;
  else element.setAttribute(name, value);
}

/**
 * @param {Element} element
 * @param {Attributes} attributes `tap` is what a tap does, and `key` tells siblings apart.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      taps.set(element, value);
    } else if (name === "key") {
      element.setAttribute("data-key", String(value));
    } else if (value || value === 0 || (value === false && name.startsWith("aria-"))) {
      set(element, name, String(value));
    }
  }
  for (const child of children.flat(2)) {
    if (child || child === 0) {
      element.append(typeof child === "number" ? String(child) : child);
    }
  }
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Attributes} attributes @param {Child[]} children */
export function button(attributes, ...children) {
  return html("button", { type: "button", ...attributes }, ...children);
}

/**
 * Text for a screen reader alone.
 * @param {Child[]} children
 */
export function spoken(...children) {
  return html("span", { class: "spoken" }, ...children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Node} node */
function identity(node) {
  const key = node instanceof Element ? node.getAttribute("data-key") : null;
  return `${node.nodeName} ${key}`;
}

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) set(old, name, value);
  }
  const tap = taps.get(fresh);
  if (tap) taps.set(old, tap);
  else taps.delete(old);
  show(old, ...fresh.childNodes);
}

/**
 * Give an element these children. Those that it has already stay in the document, and so keep
 * the focus, their scrolling and a screen reader's place.
 * @param {Element} parent @param {Child[]} children
 */
export function show(parent, ...children) {
  const wanted = [...html("div", {}, ...children).childNodes];
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const old of parent.childNodes) {
    const alike = spare.get(identity(old)) ?? [];
    alike.push(old);
    spare.set(identity(old), alike);
  }
  const kept = wanted.map((fresh) => {
    const old = spare.get(identity(fresh))?.shift();
    if (old) update(old, fresh);
    return old ?? fresh;
  });
  for (const unused of [...spare.values()].flat()) unused.remove();
  let next = parent.firstChild;
  for (const node of kept) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

document.addEventListener("click", (event) => {
  const tapped = event.composedPath().find((each) => each instanceof Node && taps.has(each));
  if (tapped instanceof Element && tapped.getAttribute("aria-disabled") !== "true") {
    taps.get(tapped)?.();
  }
});
