/** What studio/state.py sends. */
declare namespace Studio {
  type Value = boolean | number | string;
  type Question = "diagnose" | "cards";
  type RunKind = "check" | "playtest" | "vary" | "train" | Question;

  interface Line {
    kind: "same" | "added" | "removed" | "changed" | "gap" | "fault";
    number: number | null;
    text: string;
  }
  interface Fault {
    message: string;
    file: string | null;
    line: number | null;
    lines: Line[];
  }
  interface Finding {
    kind: string;
    tone: "warning" | "change" | "good" | "note";
    headline: string;
    detail?: string;
    points?: string[];
    next?: string;
    place?: Fault;
    watch?: string | null;
    card?: string | null;
    urgent?: boolean;
    button?: "harder" | "train" | null;
  }
  interface Cell {
    mean: number;
    low: number;
    high: number;
    text: string;
    range: string;
    fair: number | null;
    change?: { text: string; range: string; sure: boolean };
  }
  interface Figure {
    name: string;
    label: string;
    help: string;
    group: string;
    lead: number | null;
    cells: (Cell | null)[];
  }
  interface Worth {
    card: string;
    name: string;
    group: string;
    worth: number | null;
    low: number | null;
    high: number | null;
    text: string;
    range: string;
    uptake: Record<string, number>;
  }
  interface Rated {
    version: number;
    label: string;
    games: number;
    ratings: number;
    metrics: Record<string, { mean: number } | undefined>;
    comments: { name: string; rating: number | null; comment: string }[];
    questions: { question: string; counts: Record<string, number>; replies: string[] }[];
  }
  interface Run {
    status: "idle" | "running" | "done" | "failed" | "cancelled";
    error: Fault | null;
    findings: Finding[];
    examples: { title: string; of: string; description: string; watch: string }[];
    version?: number;
    baseline?: number | null;
    passed_over?: { version: number; fault: Fault }[];
    endless?: boolean;
    harder?: number;
    answered?: number;
    bots?: string | null;
    cards?: Worth[];
    unit?: string;
    own_cards?: boolean;
    option?: string;
    began?: number;
    share?: number;
    basis?: string;
    labels?: string[];
    figures?: Figure[];
    notes?: Finding[];
    seen?: Finding[];
    checked?: { question: string; status: string; figure: string }[];
    not_looked_at?: { what: string; command: string }[];
    groups?: Rated[];
    reason?: string;
  }
  interface State {
    path: string;
    file: string;
    built_in: boolean;
    hosted: string[];
    game: Game | null;
    version: number | null;
    pinned: number | null;
    versions: { number: number; saved: number; edit: string; failed: boolean }[];
    reading: boolean;
    error: Fault | null;
    changes: { file: string; lines: Line[]; cut: number; folded: boolean }[];
    build: "off" | "compiling" | "compiled" | "impossible";
    bots: string;
    wanted_bots: string;
    offered: string[];
    shared_url: string | null;
    runs: Record<RunKind | "ratings" | "obstacle", Run>;
  }
}
