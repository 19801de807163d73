/** What a designer asks for by hand: varying an option, and a diagnosis. */

import { field, h } from "/static/js/dom.js";
import { address, command, page } from "./actions.js";
import { results } from "./figures.js";
import { findingList, fold, menu, omissions, panel, progress } from "./parts.js";
import { train } from "./training.js";

const MOST_VALUES = 6;
/** @type {Record<string, string>} */
const VERDICTS = {
  found: "Found",
  "not-found": "Not found",
  disputed: "Disputed",
  unsettled: "Unsettled",
  skipped: "Skipped",
};

/** @type {{option: string, values: string | null}} */
const form = { option: "", values: null };

/** Every value if they are few, and otherwise the usual one between the two ends. @param {Game["options"][number]} option */
function suggested({ values, default: usual }) {
  const all = values.map(({ value }) => value);
  const chosen = new Set(all.length <= MOST_VALUES ? all : [all[0], usual, all.at(-1)]);
  return [...chosen]
    .map((value) => (value === true ? "on" : value === false ? "off" : value))
    .join(", ");
}

/** @type {(run: Studio.Run, state: Studio.State) => Child} */
export function outdated(run, state) {
  const version = run.answered ?? run.version;
  const isOld = version !== undefined && version !== state.version;
  return isOld && h("p.outdated", null, `This is about version ${version}, not the latest.`);
}

/** @type {(state: Studio.State, game: Game) => Child} */
export function varying(state, { options }) {
  const run = state.runs.vary;
  const option = options.find(({ name }) => name === (form.option || run.option)) ?? options[0];
  if (!option) {
    const advice = "Declare a kit.Number, kit.Choice or kit.Switch, and compare its values here.";
    return panel("vary", "Vary an option", null, h("p.muted.small", null, advice));
  }
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const values = (form.values ?? suggested(option)).split(",").map((value) => value.trim());
    command("/vary", { option: option.name, values: values.filter(Boolean) });
  };
  return panel(
    "vary",
    "Vary an option",
    null,
    h(
      "form.controls",
      { onsubmit },
      menu(
        "Option",
        option.name,
        options.map(({ name }) => [name, name]),
        (name) => {
          Object.assign(form, { option: name, values: null });
          page.draw();
        },
      ),
      h(
        "label.menu.wide",
        null,
        h("span", null, "Values"),
        h("input", {
          value: form.values ?? suggested(option),
          oninput: (/** @type {Event} */ event) => (form.values = field(event).value),
        }),
      ),
      h("button.slim", null, "Compare"),
    ),
    h("p.muted.small", null, option.help),
    outdated(run, state),
    progress("vary", run, "Dealing the first games…"),
    results("vary", run),
  );
}

/** @type {(kind: Studio.Question, state: Studio.State) => Child} */
function harderButton(kind, { runs, version }) {
  const onclick = () => command(`/${kind}`, { effort: runs[kind].harder, bots: runs[kind].bots });
  const isReady = runs[kind].answered === version && runs[kind].status !== "running";
  return isReady && h("button.slim", { onclick, title: "Play four times as much" }, "Look harder");
}

/** For the panel's heading, unless a finding has the button. @type {(kind: Studio.Question, state: Studio.State) => Child} */
export function harderTool(kind, state) {
  const { basis, findings } = state.runs[kind];
  return basis && !findings.some(({ button }) => button === "harder") && harderButton(kind, state);
}

/** A button for what the finding advises. @type {(kind: Studio.Question, state: Studio.State) => (finding: Studio.Finding) => Child} */
export function advised(kind, state) {
  return ({ button }) =>
    button === "train"
      ? state.runs.train.status !== "running" && h("button.slim", { onclick: train }, "Train a bot")
      : button === "harder" && harderButton(kind, state);
}

/** @type {(kind: Studio.Question) => Child} */
export function reportLink(kind) {
  const href = `${address("/report")}&of=${kind}`;
  return h("a.button.slim", { href, target: "_blank" }, "Full report");
}

/** @param {Studio.State} state */
export function diagnosis(state) {
  const run = state.runs.diagnose;
  const { checked = [] } = run;
  const isCurrent = run.version === state.version && (run.status === "running" || !!run.basis);
  const rows = checked.map(({ question, status, figure }) =>
    h(
      "li",
      null,
      h("div", null, question, h("p.muted.small", null, figure)),
      h("span.verdict", { "data-state": status }, VERDICTS[status]),
    ),
  );
  return panel(
    "diagnose",
    "What is wrong with it?",
    [
      run.basis && reportLink("diagnose"),
      harderTool("diagnose", state),
      !isCurrent && h("button.slim", { onclick: () => command("/diagnose") }, "Diagnose"),
    ],
    run.status === "idle" &&
      h(
        "p.muted.small",
        null,
        "Searching bots look for a move that decides the game, moves that are never or always worth making, a card that is off, a lucky seat, and luck that drowns skill. It can take a few minutes.",
      ),
    outdated(run, state),
    progress(
      "diagnose",
      run,
      "Bots are trying each move both ways. This can take a few minutes.",
      "Looking harder now.",
    ),
    run.basis && [
      findingList(run.findings, "diagnose", advised("diagnose", state)),
      h(
        "div.folds",
        null,
        fold("checked", "All that was looked for", h("ul.rows", null, rows)),
        omissions(run),
      ),
    ],
  );
}
