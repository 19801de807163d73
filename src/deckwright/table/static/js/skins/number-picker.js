/** One control for a move that offers too many numbers to give each a button. */

import { withChips } from "../art/cards.js";
import { field, h, render } from "../dom.js";

const MOST_BUTTONS = 20;

/** What is typed and not yet played, which a redrawing must keep. @type {Map<string, string>} */
const typed = new Map();

/**
 * The choices that need a picker, by verb. A number with words of its own keeps its button.
 * @type {(choices: Choice[]) => Choice[][]}
 */
export function manyNumbers(choices) {
  const numbers = choices.filter((each) => each.takes === "N" && each.named === numberOf(each));
  return [...new Set(numbers.map(({ verb }) => verb))]
    .map((verb) => numbers.filter((choice) => choice.verb === verb))
    .filter((alike) => alike.length > MOST_BUTTONS);
}

/** @type {(scene: Scene, choices: Choice[]) => Child} */
export function numberPicker(scene, choices) {
  const numbers = choices.map(numberOf);
  const [{ verb }] = choices;
  const [low, high] = [numbers[0], numbers[numbers.length - 1]];
  // The next player at a shared device must not find it.
  const key = `${scene.seat} ${verb} ${low} ${high}`;
  const chosen = choices.find((choice) => scene.chosen?.steps.includes(choice.move));
  const value = () => typed.get(key) ?? (chosen ? numberOf(chosen) : low);
  const move = () => `${verb} ${Number(value())}`;

  /** @type {(event: Event, text: string) => void} */
  const change = (event, text) => {
    typed.set(key, text);
    render(/** @type {HTMLFormElement} */ (field(event).form), controls());
  };
  /** @returns {Child} */
  const controls = () => [
    h("input.slider", {
      type: "range",
      "aria-hidden": "true",
      tabindex: -1,
      min: 0,
      max: numbers.length - 1,
      value: numbers.filter((number) => Number(number) < Number(value())).length,
      oninput: (/** @type {Event} */ event) => change(event, numbers[Number(field(event).value)]),
    }),
    h("input.number", {
      type: "number",
      inputmode: "numeric",
      required: true,
      "aria-label": `Number for ${verb}, from ${low} to ${high}`,
      min: low,
      max: high,
      value: value(),
      onfocus: (/** @type {Event} */ event) => field(event).select(),
      oninput: (/** @type {Event} */ event) => change(event, field(event).value),
    }),
    h(
      "button.move",
      {
        "data-move": move(),
        "aria-pressed": chosen?.move === move() && "true",
        class: { hinted: scene.hinted[0] === move(), chosen: chosen?.move === move() },
      },
      h("span", null, withChips(choices[0].label.replace(new RegExp(`\\b${low}\\b`), value()))),
    ),
  ];
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const made = move();
    typed.clear();
    scene.play(made);
  };
  return h("form.number-picker", { key: verb, onsubmit }, controls());
}

/** @param {Choice} choice */
function numberOf({ move, verb }) {
  return move.slice(verb.length + 1);
}
