/** What is wrong with the last save, said where it cannot be missed. */

import { icon } from "/static/js/art/icons.js";
import { h } from "/static/js/dom.js";

/** In a sentence, with the panel that says more. @type {(state: Studio.State) => {words: string, panel: string} | null} */
export function alarmOf({ error, version, runs: { check, playtest } }) {
  if (error) {
    const place = error.file ? `: ${error.file}, line ${error.line}` : "";
    return { words: `Your last save has an error${place}`, panel: ".broken" };
  }
  if (playtest.status === "failed")
    return { words: `The bots' games of version ${version} failed`, panel: ".playtest" };
  if (playtest.endless)
    return { words: `Some games of version ${version} never end`, panel: ".playtest" };
  const urgent = check.findings.find((each) => each.urgent);
  const cause = urgent?.headline.replace(/^./, (first) => first.toLowerCase()).replace(/\.$/, "");
  return urgent ? { words: `Version ${version} has a fault: ${cause}`, panel: ".check" } : null;
}

/** For a page that is scrolled past its heading. @param {Studio.State} state */
export function alarmBar(state) {
  const alarm = alarmOf(state);
  if (!alarm) return false;
  const onclick = () => document.querySelector(alarm.panel)?.scrollIntoView({ block: "start" });
  return h(
    "div.alarm",
    { key: "alarm" },
    icon("warning"),
    h("span", null, alarm.words),
    h("button.slim", { onclick }, "Show me"),
  );
}
