/** One modal dialog at a time. */

import { icon } from "./art/icons.js";
import { h, render } from "./dom.js";

/** @type {{element: HTMLDialogElement, draw: () => void} | null} */
let current = null;

/** @type {(title: string, content: () => Child) => void} */
export function openDialog(title, content) {
  closeDialog();
  const element = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-label": title }));
  const close = { "aria-label": "Close", onclick: closeDialog };
  const draw = () =>
    render(element, [
      h("div.dialog-head", null, h("h2", null, title), h("button.tool", close, icon("close"))),
      h("div.dialog-body", { tabindex: 0, role: "group", "aria-label": title }, content()),
    ]);
  element.onclick = (event) => {
    if (event.target === element) closeDialog();
  };
  element.onclose = () => {
    element.remove();
    if (current?.element === element) current = null;
    dispatchEvent(new Event("dialogclosed"));
  };
  current = { element, draw };
  draw();
  document.body.append(element);
  element.showModal();
}

export function refreshDialog() {
  current?.draw();
}

export function closeDialog() {
  if (!current?.element.open) return;
  current.element.close();
  // The dialog's own event comes a moment later, by when a second tap may have landed.
  dispatchEvent(new Event("dialogclosed"));
}
