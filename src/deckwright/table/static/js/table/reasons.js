/** Why a hint says what it does, shown above the dock for as long as the hint is. */

import { withChips } from "../art/cards.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { skinOf } from "../skins/index.js";
import { announce } from "./keyboard.js";

/** @type {Feature} */
export const reasons = {
  table({ session, redraw }) {
    /** @type {{steps: string[], reason: string, plan: string | null} | null} */
    let latest = null;
    /** @type {object | null} */
    let announced = null;
    return {
      received(message) {
        if (message.type === "hint" && session.hint === message.steps) latest = message;
        if (session.hint !== latest?.steps) return;
        if (latest.plan === (session.state?.table.crew?.following ?? null)) return redraw();
        // The plan has changed since the hint was asked for.
        session.hint = [];
        session.askHint();
      },
      commentary(_, scene) {
        const isUnasked = skinOf(scene.game).suggests && scene.drafts.length > 0;
        if (session.hint !== latest?.steps || isUnasked || !scene.choices.length) return null;
        if (!latest.reason) return null;
        if (announced !== latest) announce(latest.reason);
        announced = latest;
        return h("p.reason", null, icon("bulb"), h("span", null, withChips(latest.reason)));
      },
    };
  },
};
