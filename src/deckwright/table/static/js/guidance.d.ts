// What lessons, plans and second thoughts add to the shapes in types.d.ts.

interface Game {
  has_lesson: boolean;
  has_odds: boolean;
  recommends: Record<string, string>;
}

interface Crew {
  plans: { name: string; title: string; help: string }[];
  advised: string;
  following: string;
  caller: number | null;
}

interface Table {
  crew?: Crew;
}

interface Guide {
  cues: { move: string; say: string }[];
  say: string;
  done: number;
  steps: number;
}

interface Scene {
  /** Whether a lesson is showing the way. */
  guided?: boolean;
  /** The hand's cards that the unfinished play has chosen. */
  picked?: { cards: string[]; putBack(card: string): void };
  /** A move that waits for the player to confirm it. */
  asking?: { question: string; answer(yes: boolean): void };
}

interface You {
  lesson?: Guide;
}

interface Call {
  number: number;
  seat: number;
  plan: string;
}

interface Mistake {
  reason: string;
  /** The titles of two plans, where the mistake is a call. */
  called?: string;
  better_call?: string;
}

interface Review {
  scripted: number;
}
