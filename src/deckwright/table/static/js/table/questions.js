/** The designer's own questions, in the form that rates a game. */

import { field, h } from "../dom.js";

const LONGEST_REPLY = 500;

/**
 * @param {Record<string, string[]>} asked The answers on offer, by question.
 * @param {Record<string, string>} given
 * @param {(answers: Record<string, string>) => void} change Gets all the answers so far.
 * @returns {Child}
 */
export function questions(asked, given, change) {
  const answers = new Map(Object.entries(given));
  return Object.entries(asked).map(([question, offered], index) => {
    /** @param {Event} event */
    const oninput = (event) =>
      change(Object.fromEntries(answers.set(question, field(event).value)));
    const value = answers.get(question) ?? "";
    if (!offered.length) {
      const input = h("input", { type: "text", maxlength: LONGEST_REPLY, value, oninput });
      return h("label.field", { key: question }, question, input);
    }
    const labels = offered.map((answer) => {
      const input = { type: "radio", name: `question-${index}`, value: answer, oninput };
      return h(
        "label.choice",
        null,
        h("input", { ...input, checked: answer === value }),
        h("span", null, answer),
      );
    });
    return h("fieldset", { key: question }, h("legend", null, question), labels);
  });
}
