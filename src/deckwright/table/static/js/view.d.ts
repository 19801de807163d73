// Written by tools/write_types.py from engine/present/shapes.py, which explains them.

interface Zone {
  id: string;
  name: string;
  owner: number | null;
  shape: "set" | "stack" | "row";
  seen_by: "everyone" | "owner" | "side" | "others" | "nobody";
  size: number;
  cards: string[];
  public: string[];
  ruled_out?: string[];
  holds_one_of?: string[][];
  places?: (string | null)[];
  grid?: ((number | null)[])[];
  role: "hand" | "played" | "kept" | "sets" | "spread" | "pile" | "aside";
  label: string;
  count: number;
  numbered: boolean;
}

interface GameEvent {
  play: number;
  kind: string;
  seat?: number;
  move?: string | null;
  text?: string;
  zone?: string;
  place?: number | null;
  to?: string;
  to_place?: number | null;
  card?: string | null;
  cards?: string[];
  any?: boolean;
  least?: number;
  number?: number;
  dealer?: number;
  scores?: (number | null)[];
  counters?: Record<string, (number | null)[]>;
}

interface LogLine {
  play: number;
  seat: number | null;
  text: string;
  ends_deal?: boolean;
  about?: number | null;
  stand_in?: boolean;
}

interface Result {
  scores: number[];
  winners: number[];
  winning_sides: number[];
  outcome: string;
  story: string;
}

interface Deal {
  number: number;
  dealer: number;
}

interface Place {
  zone: string;
  number: number;
}

interface Choice {
  move: string;
  verb: string;
  takes: "" | "CARD" | "RANK" | "SUIT" | "SEAT" | "N";
  label: string;
  named: string;
  cards: string[];
  zones?: string[];
  seat: number | null;
  place: Place | null;
}

interface Score {
  value: number | null;
  known: "whole" | "part" | "none";
}

interface Team {
  seats: number[];
  name: string;
  won: boolean;
}

interface Tally {
  label: string;
  values: (number | null)[];
  texts: string[];
  by_side: boolean;
}

interface Fact {
  variable: string;
  label: string;
  text: string;
}

interface PlayedCard {
  seat: number | null;
  card: string | null;
  zone: string;
}

interface Played {
  cards: PlayedCard[];
  swept: boolean;
  taker: number | null;
  last_taker: number | null;
}

interface SheetRow {
  number: number;
  dealer: number;
  totals: (number | null)[];
  gains: (number | null)[];
  tallies: Tally[];
  played: Played | null;
  shown: Zone[];
  account: string[];
}

interface Finale {
  zone: string;
  cards: number;
  turned: number;
}

interface Odds {
  title: string;
  when: string;
  wins: boolean;
  text: string;
  chance: number;
}

interface Forecast {
  heading: string;
  endings: Odds[];
  assuming: string;
  warning: string;
}

interface FacePart {
  name: string;
  children: (FacePart | string)[];
  vars?: Record<string, string>;
  path?: string;
  picture?: string;
}

interface Face {
  card: string;
  name: string;
  short: string;
  numbers: string;
  count: number;
  description: string;
  standard: string;
  drawing: FacePart | null;
  is_whole: boolean;
  rank: string;
  group: number;
  tone: string;
  ink: string;
  symbol: string;
  fault: string;
}

interface Together {
  choosing: number[];
  chosen: number[];
  choice: string | null;
}

interface View {
  game: string;
  rules: Record<string, string | number | boolean>;
  seat: number | null;
  names: string[];
  sides: number[];
  deal: Deal | null;
  to_move: number | null;
  prompt: string;
  legal_moves: string[];
  unfinished: string[];
  together?: Together;
  zones: Zone[];
  counters: Record<string, (number | null)[]>;
  variables: Record<string, any>;
  scores: (number | null)[] | null;
  result: Result | null;
  events: GameEvent[];
  event_count: number;
  log: LogLine[];
  goal: string;
  scoring: string;
  notice: string;
  sort: "rank" | "suit";
  ranks: string[];
  choices: Choice[];
  attempts: Record<string, string>;
  cautions: Record<string, string>;
  decline: string | null;
  more_to_pass?: boolean;
  teams: Team[];
  partners: boolean;
  standing: Score[];
  tallies: Tally[];
  facts: Fact[];
  played: Played | null;
  unused: string[];
  sheet: SheetRow[] | null;
  finale: Finale | null;
  verdict: string;
  points?: (Record<string, number> | null)[];
}
