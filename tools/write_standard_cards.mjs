// Writes the table's drawings of the standard cards to a file, for pages that run no script.

import { writeFileSync } from "node:fs";

const TARGET = "../src/deckwright/engine/present/faces/standard_cards.svg";

/** Just enough of an element for `dom.js` to build. */
class Node {
  attributes = {};
  children = [];
  classList = { add() {} };

  constructor(tag) {
    this.tag = tag;
  }

  setAttribute(name, value) {
    this.attributes[name] = value;
  }

  append(...children) {
    this.children.push(...children);
  }

  toString() {
    const written = Object.entries(this.attributes).map(([name, value]) => ` ${name}="${value}"`);
    return `<${this.tag}${written.join("")}>${this.children.join("")}</${this.tag}>`;
  }
}

const sprites = new Node("defs");
globalThis.Node = Node;
globalThis.document = {
  createElementNS: (_, tag) => new Node(tag),
  getElementById: (id) => (id === "sprites" ? sprites : null),
};
const { face } = await import("../src/deckwright/table/static/js/art/faces.js");
const { RANKS, SUITS } = await import("../src/deckwright/table/static/js/words.js");

const cards = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => rank + suit));
for (const card of [...cards, "JOKER", "JOKER2"]) face(card, "full");
writeFileSync(
  new URL(TARGET, import.meta.url),
  `<!-- Written by tools/write_standard_cards.mjs from the table's art/faces.js. -->
<svg xmlns="http://www.w3.org/2000/svg" display="none"><defs>
${sprites.children.join("\n")}
</defs></svg>
`,
);
