/** The pieces that every panel is made of. */

import { icon } from "/static/js/art/icons.js";
import { h } from "/static/js/dom.js";
import { command, watch } from "./actions.js";

const SIGNS = { added: "+", removed: "−", changed: "~", fault: "▸", same: "", gap: "⋯" };
/** @type {Record<Studio.Finding["tone"], Parameters<typeof icon>[0]>} */
const PICTURES = { warning: "warning", change: "chart", good: "check", note: "list" };
/** Where this page does what a command would. @type {Record<string, string>} */
const PLACES = {
  cards: "the Cards panel",
  diagnose: "Diagnose",
  playtest: "the figures at the top of this page",
  check: "the Check panel",
};

/** @type {(key: string, title: Child, tools: Child, ...content: Child[]) => Child} */
export function panel(key, title, tools, ...content) {
  return h(
    `section.panel.${key}`,
    { key },
    h("header.spread", null, h("h2", null, title), h("div.controls", null, tools)),
    content,
  );
}

/** @type {(lines: Studio.Line[], label: string) => Child} */
export function code(lines, label) {
  const depths = lines.filter(({ text }) => text.trim()).map(({ text }) => text.search(/\S/));
  const rows = lines.map(({ kind, number, text }) =>
    h(
      "div.line",
      { "data-kind": kind },
      h("span.number", null, number),
      h("span.sign", null, SIGNS[kind]),
      h("code", null, text.slice(Math.min(...depths))),
    ),
  );
  return (
    rows.length > 0 && h("div.code", { role: "group", "aria-label": label, tabindex: 0 }, rows)
  );
}

/** @param {Studio.Fault} fault */
export function fault({ message, file, line, lines }) {
  return h(
    "div.fault",
    null,
    file && h("p.place", null, `${file}, line ${line}`),
    h("p.message", null, message),
    code(lines, "The lines around the error"),
  );
}

/** @type {(run: Studio.RunKind, game: string, label?: string) => Child} */
export function watchButton(run, game, label = "Watch") {
  return h("button.slim", { onclick: () => watch(run, game) }, icon("play"), label);
}

/** `more` gives a finding any further buttons. @type {(findings: Studio.Finding[], run: Studio.RunKind, more?: (finding: Studio.Finding) => Child) => Child} */
export function findingList(findings, run, more) {
  const items = findings.map((each) =>
    h(
      "li.finding",
      { "data-tone": each.tone, "data-kind": each.kind },
      icon(PICTURES[each.tone]),
      h(
        "div.said",
        null,
        h("p.headline", null, each.headline),
        each.place && fault(each.place),
        each.detail && h("p.muted", null, each.detail),
        !!each.points?.length &&
          h(
            "ul.points",
            null,
            each.points.map((point) => h("li", null, point)),
          ),
        each.next && h("p.next", null, h("b", null, "Try next: "), each.next),
        each.watch &&
          watchButton(run, each.watch, run === "check" ? "Open that game" : "Watch a game"),
        more?.(each),
      ),
    ),
  );
  return items.length > 0 && h("ul.findings", null, items);
}

/** @type {(key: string, summary: string, content: Child) => Child} */
export function fold(key, summary, content) {
  return !!content && h("details", { key }, h("summary", null, summary), content);
}

/** What a run did not look at, and what would. @param {Studio.Run} run */
export function omissions({ not_looked_at = [] }) {
  const items = not_looked_at.map(({ what, command: line }) => {
    const place = PLACES[line.split(" ")[1]];
    return h(
      "li",
      null,
      `For ${what}, `,
      place ? `use ${place}.` : ["run ", h("code", null, line)],
    );
  });
  return (
    items.length > 0 &&
    fold("omissions", "What was not looked at", h("ul.points.small", null, items))
  );
}

/** How far a run has got, with the way to stop it. @type {(kind: Studio.RunKind, run: Studio.Run, waiting: string, going?: string) => Child} */
export function progress(kind, run, waiting, going = "Still sharpening.") {
  if (run.status === "failed" && run.error) return fault(run.error);
  if (run.status === "idle") return false;
  const words = {
    running: run.basis ? `${run.basis} ${going}` : waiting,
    cancelled: `Stopped. ${run.basis ?? ""}`,
    done: run.basis,
    failed: "",
  }[run.status];
  return h(
    "div.progress",
    { "data-status": run.status },
    h("p.muted.small", null, words),
    run.status === "running" && [
      h("button.slim", { onclick: () => command("/cancel", { run: kind }) }, "Cancel"),
      h("progress", { max: 1, value: run.share, "aria-label": "Progress" }),
    ],
  );
}

/** @type {(label: string, value: string, choices: string[][], change: (value: string) => void) => Child} */
export function menu(label, value, choices, change) {
  /** @param {Event} event */
  const onchange = (event) => change(/** @type {HTMLSelectElement} */ (event.currentTarget).value);
  const options = choices.map(([each, words]) =>
    h("option", { key: each, value: each, selected: each === value }, words),
  );
  return h(
    "label.menu",
    { key: label },
    h("span", null, label),
    h("select", { onchange }, options),
  );
}

/** @param {number} seconds */
export function timeOf(seconds) {
  const then = new Date(seconds * 1000);
  const isToday = then.toDateString() === new Date().toDateString();
  return then.toLocaleString(
    [],
    isToday ? { timeStyle: "short" } : { month: "short", day: "numeric" },
  );
}
