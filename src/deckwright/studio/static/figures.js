/** A playtest's results: its findings, its main figures as ranges, and games to watch. */

import { h } from "/static/js/dom.js";
import { findingList, fold, omissions, watchButton } from "./parts.js";

const MOST_HEADLINES = 3;

/** @type {(kind: "playtest" | "vary", run: Studio.Run) => Child} */
export function results(kind, run) {
  const { figures = [], labels = [], notes = [], seen = [] } = run;
  if (!figures.length) return findingList(run.findings, kind);
  const lead = figures.filter(({ lead }) => lead !== null);
  lead.sort((a, b) => Number(a.lead) - Number(b.lead));
  const warnings = [...notes, ...seen].filter(({ tone }) => tone === "warning");
  return h(
    "div.results",
    null,
    findingList([...inBrief(run.findings, labels.length), ...warnings], kind),
    h(
      "div.tiles",
      null,
      lead.map((figure) => tile(figure, labels, isShare(figure) ? lead.filter(isShare) : [figure])),
    ),
    h(
      "p.muted.small",
      null,
      "A dot is the average, and its bar the likely range.",
      labels.length > 1 && " A difference is marked only when luck is unlikely to explain it.",
      " Bots show what the rules reward, and not what is fun.",
    ),
    h("div.examples", null, h("h3.eyebrow", null, "Games to watch"), examples(kind, run)),
    h(
      "div.folds",
      null,
      fold("rest", "The findings in full", findingList([...run.findings, ...notes], kind)),
      kind === "playtest" && fold("seen", `How ${labels.at(-1)} plays`, findingList(seen, kind)),
      fold("all", `All ${figures.length} figures`, table(figures, labels)),
      omissions(run),
    ),
  );
}

/** What stands above the figures. @type {(findings: Studio.Finding[], entrants: number) => Studio.Finding[]} */
function inBrief(findings, entrants) {
  if (entrants > 2) return findings;
  const isAside = (/** @type {Studio.Finding} */ { kind }) =>
    ["more-differences", "no-difference"].includes(kind);
  return findings
    .filter((each, at) => !at || each.tone === "warning" || (at < MOST_HEADLINES && !isAside(each)))
    .map((each) => (each.kind === "difference" ? { ...each, detail: "" } : each));
}

/** @param {Studio.Figure} figure */
function isShare({ cells }) {
  return cells.some((cell) => cell?.fair);
}

/**
 * Figures that are `alike` share a scale, so that seats can be compared by eye.
 * @type {(figure: Studio.Figure, labels: string[], alike: Studio.Figure[]) => Child}
 */
function tile({ name, label, help, cells }, labels, alike) {
  const known = cells.filter((cell) => cell !== null);
  const ends = alike
    .flatMap((figure) => figure.cells)
    .flatMap((cell) => (cell ? [cell.low, cell.high, cell.fair ?? 0] : []));
  // From zero, so that a small change looks small.
  const [least, most] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  /** @param {number} value */
  const at = (value) => `${4 + (92 * (value - least)) / (most - least || 1)}%`;
  const rows = cells.map((cell, place) =>
    h(
      "div.reading",
      { class: { baseline: place === 0 && cells.length > 1, marked: cell?.change?.sure } },
      cells.length > 1 &&
        h("span.of", null, labels[place].replace(/^version /, "v").replace(/^.*=/, "")),
      h(
        "span.track",
        { title: cell && `Likely ${cell.range}` },
        cell && [
          cell.fair !== null && h("i.fair", { vars: { at: at(cell.fair) } }),
          h("i.range", { vars: { at: at(cell.low), to: at(cell.high) } }),
          h("i.dot", { vars: { at: at(cell.mean) } }),
        ],
      ),
      h("b.value", null, cell?.text ?? "–"),
    ),
  );
  const change = cells.length === 2 ? cells[1]?.change : undefined;
  const fair = known.at(-1)?.fair;
  return h(
    "div.tile",
    { key: name, "data-figure": name, class: { sure: known.some((cell) => cell.change?.sure) } },
    h("h3", { title: help }, label, change?.sure && h("span.change", null, change.text)),
    h("div.readings", { class: { single: cells.length === 1 } }, rows),
    !!fair && h("p.caption", null, `│ A fair share is ${Math.round(100 * fair)}%`),
  );
}

/** @type {(kind: "playtest" | "vary", run: Studio.Run) => Child} */
function examples(kind, run) {
  const rows = run.examples.map(({ title, of, description, watch }) =>
    h(
      "li",
      null,
      h(
        "div",
        null,
        h("b", null, title, run.labels?.length !== 1 && ` (${of})`),
        h("p.muted.small", null, description),
      ),
      watchButton(kind, watch),
    ),
  );
  return h("ul.rows", null, rows);
}

/** @type {(figures: Studio.Figure[], labels: string[]) => Child} */
function table(figures, labels) {
  const rows = figures.map(({ name, label, help, group, cells }, at) => [
    group !== figures[at - 1]?.group &&
      h("tr", { key: group }, h("th.eyebrow", { colspan: labels.length + 1 }, group)),
    h(
      "tr",
      { key: name },
      h("th", { scope: "row", title: help }, label),
      cells.map((cell) =>
        h(
          "td",
          null,
          cell?.change?.sure && h("span.change", null, cell.change.text),
          h("b", null, cell?.text ?? "–"),
          h("small", null, cell?.range),
        ),
      ),
    ),
  ]);
  const heads = ["Measure", ...labels].map((label) => h("th", { scope: "col" }, label));
  return h(
    "div.scrolling",
    { tabindex: 0, role: "group", "aria-label": "All figures" },
    h("table", null, h("thead", null, h("tr", null, heads)), h("tbody", null, rows)),
  );
}
