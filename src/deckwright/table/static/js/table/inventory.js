/** Every card that the viewer can see, zone by zone: what a small screen has no room for. */

import { chip } from "../art/cards.js";
import { h } from "../dom.js";
import { byRank, capital, nameOf } from "../words.js";

/** @param {Scene} scene */
export function inventory(scene) {
  const owners = [...scene.table.seats.keys(), null];
  return owners.map((owner) => {
    const zones = scene.view.zones.filter((zone) => zone.owner === owner && zone.size > 0);
    const lines = zones.map(({ name, size, cards, shape, places = [] }) =>
      h(
        "p.holding",
        null,
        h("span.caption", null, `${capital(name)} `, h("b", null, size)),
        (shape === "stack" ? topFirst(places) : byRank(cards)).map(chip),
        size > cards.length && h("small", null, `${size - cards.length} unseen`),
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

/** @param {(string | null)[]} places */
function topFirst(places) {
  return places.flatMap((card) => (card && card !== "?" ? [card] : [])).reverse();
}
