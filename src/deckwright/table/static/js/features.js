/** The parts of the client that add to its pages. types.d.ts says what a `Feature` may do. */

import { messages } from "./table/messages.js";
import { notices } from "./table/notices.js";
import { reasons } from "./table/reasons.js";
import { turnAlerts } from "./table/turn-alerts.js";

/** @type {Feature[]} */
export const FEATURES = [notices, messages, turnAlerts, reasons];
