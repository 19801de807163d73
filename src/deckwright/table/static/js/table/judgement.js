/** What a review found, in words. A play's number is that of the frame which shows it made. */

import { withChips } from "../art/cards.js";
import { h } from "../dom.js";
import { avatar, colourOf, spokenPlay } from "../skins/parts.js";
import { counted, nameOf, percent } from "../words.js";

const LINES_OF_A_SWING = 6;

/** @typedef {{review: Review, frames: Frame[], scene: Scene, at: number, show(frame: number): void}} ReviewOnShow */

/** @param {ReviewOnShow} shown */
export function turningPoint(shown) {
  const { review, frames, scene, show } = shown;
  const point = review.turning_point;
  if (!point) return h("p", null, "No one moment stands out from the luck of the simulations.");
  if (point.kind === "mistake") return mistakeButton(shown, review.mistakes[0]);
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

/** Less the one that is the turning point. @param {ReviewOnShow} shown */
export function costliestMoves(shown) {
  const isNamed = shown.review.turning_point?.kind === "mistake";
  const mistakes = shown.review.mistakes.slice(isNamed ? 1 : 0);
  const any = isNamed ? "any other move" : "any move";
  const scripted = frameAt(shown.frames, shown.review.scripted);
  if (scripted > 0 && scripted === shown.frames.length - 1)
    return h("p", null, "The lesson chose every play, so none of them is judged.");
  return [
    scripted > 0 &&
      h(
        "p",
        null,
        `The lesson chose the first ${counted(scripted, "play")}, so only the rest are judged.`,
      ),
    mistakes.length
      ? h(
          "ol.mistakes",
          null,
          mistakes.map((mistake) => h("li", null, mistakeButton(shown, mistake))),
        )
      : h("p", null, `The search could not show that ${any} was a mistake.`),
  ];
}

/** @type {(shown: ReviewOnShow, mistake: Mistake) => Child} */
function mistakeButton({ review, frames, scene, at, show }, mistake) {
  const { seat, played, better, reason, called, chance, cost, score, score_cost = 0 } = mistake;
  const lead = scene.game.lowest_wins ? -score_cost : score_cost;
  const [had, couldHave] =
    called || score === undefined
      ? [chance, chance + cost].map(percent)
      : figures(review, score, score + lead);
  const frame = frameAt(frames, mistake.number);
  const name = nameOf(scene, seat);
  const isStandIn = !called && frames[frame + 1]?.log.some((line) => line.stand_in);
  const who = isStandIn ? `A bot, playing for ${name.replace(/^You$/, "you")}` : name;
  return h(
    "button.mistake",
    { "aria-current": frame === at && "step", onclick: () => show(frame) },
    avatar(scene.table.seats[seat], colourOf(scene.table, seat)),
    h("span.who", null, h("b", null, who), ` · ${called ? "before play" : "play"} ${frame + 1}`),
    h(
      "span.played",
      null,
      called ? `Called ${called}` : spokenPlay(scene, played, mistake.played_buttons),
    ),
    h("span.odds", null, had),
    h(
      "span.better",
      null,
      "Better: ",
      mistake.better_call ?? spokenPlay(scene, better, mistake.better_buttons),
    ),
    h("span.odds.better", null, couldHave),
    h(
      "span.why.muted",
      null,
      called
        ? "These are the chances of winning. The plays that followed are judged by the plan that was called."
        : withChips(reason),
    ),
  );
}

/** The last frame that lies no later than so many moves. @type {(frames: Frame[], number: number) => number} */
export function frameAt(frames, number) {
  return frames.findLastIndex((frame) => frame.number <= number);
}

/** Two chances or scores, in words. @type {(review: Review, one: number, other: number) => string[]} */
function figures({ judged_by }, one, other) {
  const digits = Math.abs(one - other) < 1 ? 2 : 1;
  return [one, other].map((each) => (judged_by === "win" ? percent(each) : each.toFixed(digits)));
}
