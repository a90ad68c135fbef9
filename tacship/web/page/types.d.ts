// What the server sends. `session/players/snapshot.py` and `web/server/__init__.py` explain it.

type Span = { text: string; tone: string };
type Gauge = { label: string; value: number; maximum: number; tone: string; pips: boolean };
type Card = { title: string; tone: string; gauges: Gauge[]; lines: Span[][] };
type Clock = { name: string; value: number; size: number };
type Goal = { name: string; result: string; met: boolean };

type OrderRow = {
  id: string;
  name: string;
  tone: string;
  initiative: string;
  role: string;
  health: Span;
  notes: string;
  active: boolean;
  out: boolean;
  done: boolean;
};

type Square = [number, number];
type Block = { left: number; top: number; right: number; bottom: number };

type Token = {
  square: Square;
  sign: string;
  name: string;
  tone: string;
  who: string | null;
  body: Square[];
};

type DeckMap = {
  kind: "deck";
  title: string;
  plan: string;
  fixtures: Token[];
  tokens: Token[];
  focus: Square;
  smoke: Square[];
  marked: Square[];
};

type Contact = {
  who: string;
  zone: number;
  glyph: string;
  name: string;
  tone: string;
  note: string;
};

type ZoneMap = {
  kind: "zones";
  title: string;
  contacts: Contact[];
  origin: number;
  reach: number | null;
  weapon: { name: string; zones: [number, number] } | null;
};

type Marker = {
  who: string;
  block: Block;
  glyph: string;
  name: string;
  tone: string;
  sign: string;
};

type GridMap = {
  kind: "grid";
  title: string;
  markers: Marker[];
  feet: number;
  caption: string;
  ranges: { block: Block; kind: string; weapon: string }[];
};

type AnyMap = DeckMap | ZoneMap | GridMap;

type Target = { id: string; name: string; where: string; why_not: string; detail: string };
type Band = { cost: string; squares: string[] };

type Choice = {
  name: string;
  label: string;
  required: boolean;
  values: { value: number | string; label: string }[];
  usual: string;
  map: string;
  bands: Band[];
};

type Action = {
  key: string;
  name: string;
  group: "action" | "move" | "other" | "end";
  cost: string;
  range: string;
  summary: string;
  detail: string;
  why_not: string;
  needs_target: boolean;
  targets: Target[];
  choices: Choice[];
};

type Me = {
  id: string;
  name: string;
  my_turn: boolean;
  when: string;
  left: string[];
  sheet: Card;
  details: Span[][];
};

type Snapshot = {
  step: string;
  title: string;
  status: Span[];
  round: number;
  over: boolean;
  active: string;
  order_title: string;
  order: OrderRow[];
  me: Me | null;
  ship: Card | null;
  cards: Card[];
  maps: AnyMap[];
  clocks: Clock[];
  goals: Goal[];
  read_aloud: string;
  log: Span[];
  actor: string;
  actions: Action[];
};

type Preview = {
  refusal: string;
  title: string;
  lines: Span[];
  die: string;
  caught: string[];
  map: string;
  squares: string[];
};

type Proposal = {
  step: string;
  key: string;
  target: string | null;
  choices: Record<string, number | string>;
  die?: number | "roll";
};

type Question = {
  id: string;
  prompt: string;
  kind: "roll" | "amount" | "choice" | "offer";
  hint: string;
  choices: string[];
  notes: string[];
  dice: string;
  modifier: number | null;
  low: number;
  high: number;
};

type Outcome = {
  request: string;
  status: "waiting" | "done" | "declined" | "stale" | "refused" | "withdrawn";
  words: string;
};

/** One event of the stream. */
type Message = {
  status: "waiting" | "choosing" | "asking" | "turned-away" | "seated" | "watching";
  seat: string | null;
  asks_for: string | null;
  code: string;
  characters: { name: string; role: string; taken: boolean }[];
  snapshot: Snapshot | null;
  questions: Question[];
  rolls: { id: string; words: string }[];
  proposal: Outcome | null;
};

// The page's own.

/** What is drawn on a map beyond what the snapshot has. */
type Marks = {
  /** The id of whoever is ringed. */
  who: string;
  bands?: Band[];
  lit?: string[];
  picked?: string;
};

/** The part of a map that is in view, in squares. */
type Area = { x: number; y: number; width: number; height: number };
