/** What a review found, in words. A play's number is that of the frame which shows it made. */

import { withChips } from "../art/cards.js";
import { h } from "../dom.js";
import { avatar, colourOf, spokenPlay } from "../skins/parts.js";
import { nameOf, percent } from "../words.js";

const LINES_OF_A_SWING = 6;

/** @typedef {{review: Review, frames: Frame[], scene: Scene, at: number, show(frame: number): void}} Reading */

/** @param {Reading} reading */
export function turningPoint(reading) {
  const { review, frames, scene, show } = reading;
  const point = review.turning_point;
  if (!point) return h("p", null, "No one moment stands out from the luck of the simulations.");
  if (point.kind === "mistake") return mistakeButton(reading, review.mistakes[0]);
  const [from, to] = [frameAt(frames, point.number) + 1, frameAt(frames, point.until)];
  const last = frames.length - 1;
  const end = Math.min(to + 1, last);
  const start = Math.min(from + 1, end);
  const name = nameOf(scene, point.seat);
  const whose = scene.game.cooperative ? "the team’s" : name === "You" ? "your" : `${name}’s`;
  const byScore = review.judged_by === "score";
  const [before, after] = figures(review, point.before, point.after);
  const change =
    to < last
      ? `${whose} ${byScore ? "score to expect" : "chance"} went from ${before} to ${after}`
      : byScore
        ? `${whose} score came to ${after}, where ${before} was expected`
        : `${whose} chance of ${before} became ${point.after ? "a win" : "a loss"}`;
  const lines = frames.slice(start, end + 1).flatMap(({ log }) => log);
  return h(
    "button.swing",
    { onclick: () => show(start - 1) },
    h(
      "span",
      null,
      h("b", null, start < end ? `Plays ${start} to ${end}` : `Play ${end}`),
      `: ${change}.`,
    ),
    lines.length > LINES_OF_A_SWING && h("span.muted", null, "…"),
    lines.slice(-LINES_OF_A_SWING).map(({ text }) => h("span.muted", null, withChips(text))),
  );
}

/** Less the one that is the turning point. @param {Reading} reading */
export function costliestMoves(reading) {
  const isNamed = reading.review.turning_point?.kind === "mistake";
  const mistakes = reading.review.mistakes.slice(isNamed ? 1 : 0);
  const any = isNamed ? "any other move" : "any move";
  if (!mistakes.length) return h("p", null, `The search could not show that ${any} was a mistake.`);
  return h(
    "ol.mistakes",
    null,
    mistakes.map((mistake) => h("li", null, mistakeButton(reading, mistake))),
  );
}

/** @type {(reading: Reading, mistake: Mistake) => Child} */
function mistakeButton({ review, frames, scene, at, show }, mistake) {
  const { seat, played, better, gain, chance, cost, score, score_cost = 0, margin } = mistake;
  const lead = scene.game.lowest_wins ? -score_cost : score_cost;
  const [had, couldHave, gap, doubt] =
    score === undefined
      ? figures(review, chance, chance + cost, margin)
      : figures(review, score, score + lead, margin);
  const frame = frameAt(frames, mistake.number);
  return h(
    "button.mistake",
    { "aria-current": frame === at && "step", onclick: () => show(frame) },
    avatar(scene.table.seats[seat], colourOf(scene.table, seat)),
    h("span.who", null, h("b", null, nameOf(scene, seat)), ` · play ${frame + 1}`),
    h("span.played", null, spokenPlay(scene, played, mistake.played_buttons)),
    h("span.odds", null, had),
    h("span.better", null, "Better: ", spokenPlay(scene, better, mistake.better_buttons)),
    h("span.odds.better", null, couldHave),
    h(
      "span.why.muted",
      null,
      gain && `At once: ${gain}. `,
      `Over ${mistake.worlds.toLocaleString("en")} imagined deals the gap is ${gap}, give or take ${doubt}.`,
    ),
  );
}

/** The last frame that lies no later than so many moves. @type {(frames: Frame[], number: number) => number} */
export function frameAt(frames, number) {
  return frames.findLastIndex((frame) => frame.number <= number);
}

/**
 * Two chances or scores, the gap between them as they are shown, and a margin that is never 0.
 * @type {(review: Review, one: number, other: number, margin?: number) => string[]}
 */
function figures({ judged_by }, one, other, margin = 0) {
  const digits = judged_by === "win" || Math.abs(one - other) < 1 ? 2 : 1;
  const [a, b, doubt] = [one, other, margin].map((each) => Math.round(each * 10 ** digits));
  return [a, b, Math.abs(a - b), Math.max(1, doubt)]
    .map((each) => each / 10 ** digits)
    .map((each) => (judged_by === "win" ? percent(each) : each.toFixed(digits)));
}
