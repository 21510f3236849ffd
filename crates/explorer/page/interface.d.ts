/** The requests of `src/request.rs`, and their answers. */

/** Coordinates in which the towers lie at distance 1. Empty where the graph is not drawn. */
export type Point = number[];

/** The digits of a move's two pegs, such as `13`; a list of moves is those run together. */
export type Moves = string;

export type Theme = "light" | "dark";

/** Whatever is null takes the default of the command line. */
export interface Puzzle {
  pegs: number;
  disks: number | null;
  rules: string;
  from: string | null;
  to: string | null;
}

export interface Spot {
  state: string;
  point: Point;
}

export interface Colors {
  paper: string;
  ink: string;
  link: string;
  copies: string[];
  disks: [fill: string, text: string][];
  scale: string[];
}

export interface Setup extends Record<Theme, Colors> {
  pegs: number;
  disks: number;
  rules: string;
  arcs: Moves[];
  start: Spot;
  goal: string;
  goal_point: Point;
  states: string;
  has_middles: boolean;
  step: number;
  most_drawn: number;
  most_marked: number;
  view: { turn: number; tilt: number };
  limits: Record<"pegs" | "disks", [least: number, most: number]>;
}

export interface Track {
  length: number;
  stride: number;
  spots: Spot[];
  moves: Moves;
}

export interface Bearing {
  distance: number | null;
  optimality: "proved" | "presumed";
  effect: "closer" | "sideways" | "farther" | null;
  hint: { disk: number; move: Moves; point: Point } | null;
}

/** The part of `hanoi check`'s result that the page shows. */
export interface Grade {
  verdict: "optimal" | "solved" | "unfinished" | "illegal" | "unreadable";
  answer_form: "complete" | "cut_off" | "elided" | "program" | "none";
  moves: number;
  optimal_length: number | null;
  optimality: Bearing["optimality"] | null;
  first_detour: number | null;
  first_illegal: number | null;
  illegal_reason: string | null;
  read_from_0: boolean;
  draft: number | null;
  drafts: number;
  note: string | null;
}

export interface Window {
  min: [x: number, y: number];
  max: [x: number, y: number];
  finest: number;
}

export interface Graph {
  dimensions: number;
  states: string[];
  points: number[];
  shades: number[];
  range: [least: number, most: number] | null;
  edges: number[];
  links: number[];
  one_way: number[];
  hidden: number;
}

export interface Bundle {
  count: string;
  length: number;
  edges: [Point, Point][];
}

export interface Ring {
  point: Point;
  regular: boolean;
}

export type Shot =
  { of: "graph"; show: string[]; moves: Moves } | { of: "tour" } | { of: "board"; state: string };

export interface Questions {
  setup: [object, Setup];
  step: [{ state: string; move: Moves }, { spot: Spot } | { illegal: string }];
  bearing: [{ state: string; previous: string | null }, Bearing];
  walk: [{ moves: Moves }, Track];
  shortest: [{ skip?: number }, Track];
  tour: [{ skip?: number }, Track];
  attempt: [{ text: string; notation: string }, { track: Track; grade: Grade }];
  graph: [{ window: Window | null; by_distance: boolean }, Graph];
  solutions: [object, Bundle];
  middles: [object, Ring[]];
  picture: [
    { shot: Shot; format: string; options: { theme: Theme; turn: number; tilt: number } },
    Blob,
  ];
}
