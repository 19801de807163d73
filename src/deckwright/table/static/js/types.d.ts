// The shapes that the JSDoc comments refer to. view.d.ts has the view's, and docs/protocol.md
// describes the server's other ones.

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
  superseded?: boolean;
  rules: Rules;
  seats: number;
  sides: number[];
  goal: string;
  bots: string[];
  seat_option: string | null;
  poster: string[];
  faces: Face[];
  who_starts: string;
  skin: { script: string | null; styles: string[] };
  options: RuleOption[];
  presets: { name: string; title: string; help: string; rules: Rules }[];
  verbs: { name: string; takes: string; help: string }[];
  displays: { variable: string; label: string; kind: string }[];
}

interface Site {
  games: Game[];
  shared_url: string | null;
}

interface Frame extends View {
  number: number;
}

interface Seat {
  name: string;
  bot: string | null;
  open: boolean;
  standing_in: boolean;
  late_plays: number;
  bot_missing?: boolean;
  present: boolean;
}

interface Table {
  id: string;
  game: string;
  rules: Rules;
  phase: "waiting" | "playing" | "finale" | "finished";
  origin: string;
  sides: number[];
  to_act: number | null;
  awaited: number[];
  round: { number: number; seats: number[] } | null;
  sequel: Sequel | null;
  stopped: string;
  hurried: boolean;
  seats: Seat[];
  watching?: number;
  trouble?: string | null;
  yours?: number[];
  doubt?: string;
  watch?: { step: number; caption: string } | null;
  clock?: Clock | null;
  tally?: { games: number; wins: number[] };
  earlier_rules?: Rules | null;
  messages_allowed?: boolean;
}

/** A seat's own choice, while it waits for the others. */
interface Chosen {
  steps: string[];
  buttons: string[];
  stand_in: boolean;
  instead: Pick<View, "prompt" | "legal_moves" | "decline" | "choices" | "attempts" | "cautions">;
}

interface View {
  chosen?: Chosen;
}

interface Sequel {
  id: string;
  origin: string;
  finished: boolean;
}

interface Clock {
  seconds: number;
  left: number | null;
  seconds_to_arrive: number;
  starts_in: number | null;
  running: { seat: number; left: number | null; starts_in: number | null }[];
  missed: { seat: number; number: number } | null;
}

interface Said {
  number: number;
  seat: number | null;
  name: string;
  text: string;
}

interface Feedback {
  seat: number;
  rating: number | null;
  comment: string;
  answers?: Record<string, string>;
}

interface GameRow {
  id: string;
  game: string | null;
  title: string | null;
  rules: Rules;
  origin: string | null;
  seats: { name: string; bot: string | null; open: boolean }[];
  yours: number[];
  phase: Table["phase"] | null;
  awaited: number[];
  played: number | null;
  result: { winners: number[]; scores: number[]; outcome: string } | null;
  stopped: boolean;
  problem: string | null;
}

interface You {
  seats: number[];
  seat: number | null;
  host: boolean;
  in_series: boolean;
  departed: "moved" | "freed" | null;
  feedback?: Feedback[];
  questions?: Record<string, string[]>;
  last_message?: number;
}

interface State {
  number: number;
  table: Table;
  you: You;
  since: number;
  view: View | null;
}

interface Mistake {
  number: number;
  seat: number;
  played: string[];
  better: string[];
  played_buttons: string[];
  better_buttons: string[];
  chance: number;
  cost: number;
  score?: number;
  score_cost?: number;
  gain: string;
  margin: number;
  worlds: number;
}

interface Review {
  simulations: number;
  judged_by: "win" | "score";
  chances: { number: number; seat: number; chance: number; score?: number }[];
  mistakes: Mistake[];
  turning_point:
    | { kind: "mistake"; seat: number; number: number }
    | { kind: "swing"; seat: number; number: number; until: number; before: number; after: number }
    | null;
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
  choices: Choice[];
  /** What the viewer has chosen in this round. Its `choices` would then change that. */
  chosen?: Chosen;
  hinted: string[];
  replaying: boolean;
  play(...steps: string[]): void;
  passTurn(): void;
  /** Lists every card that the viewer can see. */
  inspect(): void;
}

/** A way to draw a game. It shows what the view says, and decides nothing. A game's own may leave out any part. */
interface Skin {
  poster(game: Game): Child;
  stage(scene: Scene): Child;
  actions(scene: Scene): Child;
  tip(scene: Scene): [id: string, text: string] | null;
  ending(scene: Scene): Child;
  /** Whether to fetch a way to finish each play as soon as it is begun. */
  suggests?: boolean;
  /** Whether to make a step of an unfinished play when it is the only one. */
  hurries?: boolean;
}

/** Something that adds to the pages. features.js lists them all. */
interface Feature {
  /** More buttons on a game's card. `attempt` runs one request at a time, and shows its refusal. */
  card?(game: Game, attempt: (work: () => Promise<void>) => void): Child;
  /** More of the set-up form, above its rules. */
  setup?(game: Game, form: import("./pages/rules-form.js").RulesForm): Child;
  /** Called once for each visit to a table. */
  table?(visit: TableVisit): TablePart;
}

interface TableVisit {
  session: import("./table/session.js").Session;
  site: Site;
  redraw(): void;
  signal: AbortSignal;
}

interface TablePart {
  /** Changes what the skin and the dock are given. */
  adjust?(scene: Scene): Scene;
  /** Buttons in the top bar. */
  tools?(state: State): Child;
  /** A strip above the cards. */
  banner?(state: State, scene: Scene): Child;
  /** Takes the place of the tip and the latest log line, above the dock. */
  commentary?(state: State, scene: Scene): Child;
  /** More of the lesser buttons after a game. */
  afterwards?(state: State, game: Game): Child;
  /** More of the Settings dialog. */
  settings?(state: State): Child;
  /** Return true to hold a move back, and call `send` if it is still wanted. Null passes the turn. */
  beforeMove?(scene: Scene, steps: string[] | null, send: () => void): boolean;
  /** Every message from the server, once the session has taken it in. */
  received?(message: any): void;
}
