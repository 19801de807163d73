/** Every card that the viewer can see, zone by zone: what a small screen has no room for. */

import { chip, chips } from "../art/cards.js";
import { h } from "../dom.js";
import { byRank, nameOf } from "../words.js";

/** @param {Scene} scene */
export function inventory(scene) {
  const owners = [...scene.table.seats.keys(), null];
  return owners.map((owner) => {
    const zones = scene.view.zones.filter((zone) => zone.owner === owner && zone.size > 0);
    if (owner === null && !zones.length) return null;
    const lines = zones.map(({ label, count, size, cards, shape, places = [] }) =>
      h(
        "p.holding",
        null,
        h("span.caption", null, `${label} `, h("b", null, count)),
        shape === "stack" ? topFirst(places) : chips(byRank(cards)),
        shape !== "stack" &&
          size > cards.length &&
          h("small", null, `${size - cards.length} unseen`),
      ),
    );
    return h(
      "section.inventory",
      null,
      h("h3", null, owner === null ? "On the table" : nameOf(scene, owner)),
      lines,
    );
  });
}

/** With the unseen cards counted where they lie, so that a known one keeps its depth. @param {(string | null)[]} places */
function topFirst(places) {
  /** @type {(string | number)[]} */
  const runs = [];
  for (const card of places.toReversed()) {
    const last = runs.at(-1);
    if (card !== "?") runs.push(card ?? "");
    else if (typeof last === "number") runs[runs.length - 1] = last + 1;
    else runs.push(1);
  }
  return runs.map((run) =>
    typeof run === "number" ? h("small", null, `${run} unseen`) : chip(run),
  );
}
