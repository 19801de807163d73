/** Building elements, and bringing those on the page up to date. Text only ever goes in as text. */

const HANDLERS = ["onclick", "oninput", "onchange", "onsubmit", "onfocus"];

/** Each element's first class, of those that never come and go. @type {WeakMap<Node, string>} */
const kinds = new WeakMap();

/** @typedef {Record<string, any>} Attributes */

/** @type {(selector: string, attributes?: Attributes | null, ...children: Child[]) => HTMLElement} */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, attributes ?? {}, children);
}

/** @type {(selector: string, attributes?: Attributes | null, ...children: Child[]) => SVGElement} */
export function svg(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(element, classes, attributes ?? {}, children);
}

/**
 * `class` maps names to whether they apply, `vars` sets CSS variables, and `key` gives an identity.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {string[]} classes
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, classes, attributes, children) {
  const { class: flags = {}, vars = {}, key, ...rest } = attributes;
  const names = [...classes, ...Object.keys(flags).filter((name) => flags[name])];
  kinds.set(element, classes[0] ?? "");
  if (names.length) element.classList.add(...names);
  for (const name in vars) element.style.setProperty(`--${name}`, vars[name]);
  if (key !== undefined) element.dataset.key = key;
  for (const [name, value] of Object.entries(rest)) {
    if (value === false || value === null || value === undefined) continue;
    if (HANDLERS.includes(name)) Object.assign(element, { [name]: value });
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

/** @type {(child: Child) => Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined || child === "") return [];
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/**
 * Make `parent` hold `content`, keeping the elements that are already right, so that focus,
 * scrolling and running animations survive.
 * @param {Element} parent
 * @param {Child} content
 */
export function render(parent, content) {
  const spare = [...parent.childNodes];
  const fresh = nodes(content);
  const focused = document.activeElement;
  const matches = fresh.map((node) => {
    const index = spare.findIndex((old) => identity(old) === identity(node));
    return index < 0 ? null : spare.splice(index, 1)[0];
  });
  if (focused?.parentNode === parent) followWords(focused, fresh, matches, spare);
  const wanted = fresh.map((node, index) => (matches[index] ? update(matches[index], node) : node));
  for (const old of spare) old.remove();
  wanted.forEach((node, index) => {
    // An element that is moved loses the focus, so those in its way are moved instead.
    if (node.contains(focused))
      while (parent.childNodes[index] !== node) parent.append(parent.childNodes[index]);
    else if (parent.childNodes[index] !== node)
      parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/**
 * When a button comes or goes beside the one in focus, that one must not become its neighbour.
 * @type {(focused: Element, fresh: Node[], matches: (ChildNode | null)[], spare: ChildNode[]) => void}
 */
function followWords(focused, fresh, matches, spare) {
  /** @param {Node | undefined} node */
  const isTwin = (node) =>
    node && identity(node) === identity(focused) && node.textContent === focused.textContent;
  const [at, twin] = [matches.indexOf(focused), fresh.findIndex(isTwin)];
  if (twin < 0 || isTwin(fresh[at])) return;
  const displaced = matches[twin];
  matches[twin] = focused;
  if (at >= 0) matches[at] = displaced;
  else spare.splice(spare.indexOf(focused), 1, ...(displaced ? [displaced] : []));
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${kinds.get(node) ?? node.classList[0]} ${node.getAttribute("data-key")}`;
}

/** @type {(old: any, fresh: any) => Node} */
function update(old, fresh) {
  if (!(old instanceof HTMLElement || old instanceof SVGElement)) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  const { value, checked } = fresh;
  if (old instanceof HTMLDetailsElement) fresh.open = old.open;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy forbids the style attribute, but not the style object.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Object.assign(old, { [name]: fresh[name] });
  render(old, [...fresh.childNodes]);
  if (old instanceof HTMLInputElement) old.checked = checked;
  if (old.matches("select, textarea, input:not([type=file])") && "value" in old) {
    if (old.value !== value) old.value = value;
  }
  return old;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The control that an event came from. @param {Event} event */
export function field(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget);
}

/** @param {number} count */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}
