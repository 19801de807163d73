/** Going on to a rematch, also from the review of the game before it. */

import { icon } from "../art/icons.js";
import { h, render } from "../dom.js";
import { tokenFor } from "../memory.js";
import { go } from "../navigation.js";
import { announce } from "./keyboard.js";
import { Session } from "./session.js";

/** @type {(sequel: Sequel, plays: boolean) => Child} */
export function joinButton({ id, origin }, plays) {
  const game = origin === "same-deal" ? "the same deal" : "the rematch";
  const words = `${plays ? "Join" : "Watch"} ${game}`;
  return h("button.primary", { onclick: () => go(`/t/${id}`) }, icon("again"), words);
}

/** Tells a player who is reading a review that the next game waits. @type {(id: string, signal: AbortSignal) => void} */
export function watchForNextGame(id, signal) {
  if (!tokenFor(id)) return;
  const box = document.body.appendChild(h("div"));
  signal.addEventListener("abort", () => box.remove());
  const session = new Session(id, draw, signal);
  /** @type {string | undefined} */
  let dismissed;

  function draw() {
    const sequel = session.state?.you.in_series && session.state.table.sequel;
    if (!sequel || sequel.finished || sequel.id === dismissed) return render(box, null);
    const words = "The next game is waiting for you.";
    if (!box.firstChild) announce(words);
    const onclick = () => {
      dismissed = sequel.id;
      draw();
    };
    const close = h("button.tool", { "aria-label": "Dismiss this notice", onclick }, icon("close"));
    const attributes = { "aria-label": "The next game" };
    render(
      box,
      h(
        "aside.floating.next-game",
        attributes,
        h("b", null, words),
        joinButton(sequel, true),
        close,
      ),
    );
  }
}
