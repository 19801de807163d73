// The shapes that the JSDoc comments refer to. docs/protocol.md describes the server's.

type Value = string | number | boolean;
type Rules = Record<string, Value>;
type Speed = "slow" | "normal" | "fast" | "instant";
type Child = Node | string | number | false | null | undefined | Child[];

interface RuleOption {
  name: string;
  help: string;
  default: Value;
  numeric: boolean;
  values: { value: Value; meaning: string }[];
}

interface Game {
  slug: string;
  title: string;
  summary: string;
  credit: string;
  cooperative: boolean;
  lowest_wins: boolean;
  aces_high: boolean;
  built_in: boolean;
  rules: Rules;
  seats: number;
  options: RuleOption[];
  presets: { name: string; title: string; help: string; rules: Rules }[];
  verbs: { name: string; takes: string; help: string }[];
  displays: { variable: string; label: string; kind: string }[];
}

interface Site {
  games: Game[];
  shared_url: string | null;
}

interface Zone {
  id: string;
  name: string;
  owner: number | null;
  shape: "set" | "stack" | "row";
  seen_by: "everyone" | "owner" | "nobody";
  size: number;
  cards: string[];
  public: string[];
  ruled_out?: string[];
  holds_one_of?: string[][];
  places?: (string | null)[];
  grid?: (number | null)[][];
}

interface GameEvent {
  play: number;
  kind: "move" | "announce" | "shuffle" | "answer" | "show" | "transfer";
  seat?: number;
  move?: string;
  zone?: string;
  place?: number | null;
  to?: string;
  card?: string | null;
  any?: boolean;
}

interface LogLine {
  play: number;
  seat: number | null;
  text: string;
}

interface View {
  rules: Rules;
  to_move: number | null;
  prompt: string;
  legal_moves: string[];
  unfinished: string[];
  more_to_pass?: boolean;
  outlook?: {
    risk: Record<"built" | "unbuilt", "always" | "if-held" | "never">;
    winning_matches: number[];
  };
  zones: Zone[];
  counters: Record<string, number[]>;
  variables: Record<string, any>;
  scores: number[] | null;
  points?: (Record<string, number> | null)[];
  result: { scores: number[]; winners: number[]; outcome: string; story: string } | null;
  events: GameEvent[];
  log: LogLine[];
}

interface Frame extends View {
  number: number;
}

interface Seat {
  name: string;
  bot: string | null;
  open: boolean;
  standing_in: boolean;
  present: boolean;
}

interface Table {
  id: string;
  game: string;
  rules: Rules;
  phase: "waiting" | "playing" | "finale" | "finished";
  origin: string;
  to_act: number | null;
  finale: { turned: number; cards: number } | null;
  sequel: { id: string; origin: string } | null;
  hurried: boolean;
  seats: Seat[];
  watching?: number;
  trouble?: string | null;
  yours?: number[];
}

interface State {
  number: number;
  table: Table;
  you: { seats: number[]; seat: number | null; host: boolean };
  since: number;
  view: View | null;
}

interface Mistake {
  number: number;
  seat: number;
  played: string[];
  better: string[];
  chance: number;
  cost: number;
}

interface Review {
  simulations: number;
  chances: { number: number; seat: number; chance: number }[];
  mistakes: Mistake[];
}

/** All that a skin draws from, live or in a replay. */
interface Scene {
  game: Game;
  table: Table;
  view: View;
  /** Whose eyes it is seen through, and whether to call that seat "You". */
  seat: number | null;
  yours: boolean;
  /** Every event and log line so far. */
  events: GameEvent[];
  log: LogLine[];
  /** The view after each step of the unfinished play. */
  drafts: View[];
  /** Empty unless the viewer may move. */
  legal: string[];
  hinted: string[];
  replaying: boolean;
  play(...steps: string[]): void;
  passTurn(): void;
  /** Lists every card that the viewer can see. */
  inspect(): void;
}

/** A way to draw a game. It shows what the view says, and decides nothing. */
interface Skin {
  name: string;
  poster(game: Game): Child;
  stage(scene: Scene): Child;
  /** The move to try when a card is chosen. The server says why, if it is not legal. */
  moveFor(scene: Scene, card: string, zone: Zone): string | null;
  actions(scene: Scene): Child;
  tip(scene: Scene): [id: string, text: string] | null;
  ending(scene: Scene): Child;
  firstQuestion: string;
  /** Whether to fetch a way to finish each play as soon as it is begun. */
  suggests?: boolean;
  /** Whether to make a step of an unfinished play when it is the only one. */
  hurries?: boolean;
}
