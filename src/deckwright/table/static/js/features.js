/** The parts of the client that add to its pages. types.d.ts says what a `Feature` may do. */

import { briefing } from "./table/briefing.js";
import { lesson } from "./table/lesson.js";
import { messages } from "./table/messages.js";
import { notices } from "./table/notices.js";
import { recommended } from "./table/quick-start.js";
import { reasons } from "./table/reasons.js";
import { secondThoughts } from "./table/second-thoughts.js";
import { turnAlerts } from "./table/turn-alerts.js";

/** @type {Feature[]} */
export const FEATURES = [
  lesson,
  recommended,
  reasons,
  notices,
  messages,
  briefing,
  secondThoughts,
  turnAlerts,
];
