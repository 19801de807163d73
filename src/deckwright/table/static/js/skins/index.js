/** Fetching each game's own skin. What a skin leaves out is drawn as on the plain table. */

import { plain } from "./plain.js";

/** @type {Map<string, Skin>} */
const skins = new Map();

/** @param {Game} game */
export function skinOf(game) {
  return skins.get(game.slug) ?? plain;
}

/** One that cannot be loaded is reported to the console, and the game stays playable. @param {Game} game */
export async function loadSkin({ slug, skin: { script, styles } }) {
  await Promise.all([
    script && import(script).then((own) => skins.set(slug, overPlain(slug, own.default))),
    ...styles.map((href) => loadStyle(href, `[data-skin="${slug}"]`)),
  ]).catch((error) => console.error(`The skin of ${slug} cannot be loaded:`, error));
}

/** A part that fails is drawn the plain way. @type {(slug: string, own: Record<string, any>) => Skin} */
function overPlain(slug, own) {
  const parts = Object.entries(plain).map(([name, usual]) => {
    /** @param {any} given */
    const draw = (given) => {
      try {
        return (own[name] ?? usual)(given);
      } catch (error) {
        console.error(`The skin of ${slug} failed:`, error);
        return usual(given);
      }
    };
    return [name, draw];
  });
  return { ...own, ...Object.fromEntries(parts) };
}

/** @type {(href: string, scope: string) => Promise<void>} */
async function loadStyle(href, scope) {
  const link = document.createElement("link");
  await new Promise((onload, onerror) =>
    document.head.append(
      Object.assign(link, { rel: "stylesheet", media: "not all", href, onload, onerror }),
    ),
  );
  if (link.sheet) confine(link.sheet.cssRules, scope);
  Object.assign(link, { media: "all", onload: null });
}

/** Games share the front page, so each one's rules must reach only its own part of it. @type {(rules: CSSRuleList, scope: string) => void} */
function confine(rules, scope) {
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) {
      const within = selectors(rule.selectorText).map((selector) =>
        /^(:root|body)\b/.test(selector)
          ? selector.replace(/^(?::root|(body))/, `$1${scope}`)
          : `:where(${scope}) ${selector}`,
      );
      rule.selectorText = within.join(", ");
    } else if (rule instanceof CSSGroupingRule) confine(rule.cssRules, scope);
    else if (rule instanceof CSSImportRule && rule.styleSheet)
      confine(rule.styleSheet.cssRules, scope);
  }
}

/** A list of selectors, split at the commas outside brackets. @param {string} list */
function selectors(list) {
  /** @type {string[]} */
  const found = [];
  for (const part of list.split(",")) {
    const last = found.at(-1) ?? "";
    if (last.split(/[([]/).length > last.split(/[)\]]/).length)
      found[found.length - 1] += `,${part}`;
    else found.push(part.trim());
  }
  return found;
}
