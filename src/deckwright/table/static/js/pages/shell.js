/** What every page has. */

import { icon } from "../art/icons.js";
import { lettering } from "../art/lettering.js";
import { field, h, render } from "../dom.js";
import { useCardsOf } from "../own-cards.js";

/** @type {(title: string, game?: Game) => void} */
export function dress(title, game) {
  document.title = title ? `${title} · Deckwright` : "Deckwright";
  useCardsOf(game);
  if (game) document.body.dataset.skin = game.slug;
  else delete document.body.dataset.skin;
}

/** @type {(title: string, back: [href: string, label: string], ...tools: Child[]) => Child} */
export function bar(title, [href, label], ...tools) {
  return h(
    "header.bar",
    null,
    h("a.tool", { href, "aria-label": label }, icon("back")),
    h("h1", { class: { long: title.length > 16 } }, lettering(title, 1.9)),
    h("div.tools", null, tools),
  );
}

/** @type {(label: string, picture: Parameters<typeof icon>[0], onclick: () => void) => Child} */
export function tool(label, picture, onclick) {
  return h(
    "button.tool",
    { key: label, "aria-label": label, class: { [`tool-${picture}`]: true }, onclick },
    icon(picture),
    h("span", null, label),
  );
}

/** @type {(root: HTMLElement, reason: string) => void} */
export function showProblem(root, reason) {
  dress("");
  render(
    root,
    h(
      "main.problem",
      null,
      h("h1", null, lettering("No game here")),
      h("p", { role: "alert" }, reason),
      h("a.button.primary", { href: "/" }, "See the games"),
    ),
  );
}

/** @type {(site: Site, slug: string) => Game} */
export function gameOf(site, slug) {
  const game = site.games.find((each) => each.slug === slug);
  if (!game) throw new Error("This server does not offer that game.");
  return game;
}

/** @type {(label: string, checked: boolean, set: (checked: boolean) => void) => Child} */
export function tick(label, checked, set) {
  /** @param {Event} event */
  const onchange = (event) => set(field(event).checked);
  return h(
    "label.choice",
    { key: label },
    h("input", { type: "checkbox", checked, onchange }),
    label,
  );
}

/** A button that opens a file. @type {(label: string, accept: string, take: (file: File) => void) => Child} */
export function filePicker(label, accept, take) {
  /** @param {Event} event */
  const onchange = async (event) => {
    const input = /** @type {HTMLInputElement} */ (event.currentTarget);
    if (input.files?.[0]) take(input.files[0]);
    input.value = "";
  };
  return h(
    "label.button.quiet",
    null,
    icon("upload"),
    label,
    h("input.unseen", { type: "file", accept, onchange }),
  );
}
