// The view, and its form in the address. The part after `#` never leaves the browser.

/** @import { Moves, Puzzle } from "./interface.js" */

/**
 * @typedef {"play" | "shortest" | "tour" | "attempt"} Mode
 *
 * @typedef {object} Camera
 * @property {number} zoom
 * @property {number} x How far the view has moved to the right.
 * @property {number} y How far it has moved up.
 * @property {number} turn Degrees round the graph, from the usual view.
 * @property {number} tilt Degrees above the usual view.
 * @property {number} twist Degrees through the dimensions beyond three.
 *
 * @typedef {object} Showing
 * @property {Mode} mode
 * @property {Moves} moves The player's game, with any moves that were undone.
 * @property {number | null} at The moves done; null for all of them.
 * @property {number} speed Moves a second.
 * @property {boolean} solutions
 * @property {boolean} middles
 * @property {boolean} distance
 * @property {string} story
 * @property {string} notation The notation of the attempt.
 * @property {string} attempt
 *
 * @typedef {Puzzle & Showing & Camera} View
 */

const USUAL_DISKS = 4;
const MODES = ["play", "shortest", "tour", "attempt"];
export const SPEEDS = [1, 3, 10, 30, 100, 1000];

/** @type {Camera} */
export const HOME = { zoom: 1, x: 0, y: 0, turn: 0, tilt: 0, twist: 0 };

/** @type {Partial<View>} */
export const NEW_GAME = { mode: "play", moves: "", at: null, story: "" };

/** @type {View} */
export const USUAL = {
  pegs: 3,
  disks: USUAL_DISKS,
  rules: "complete",
  from: null,
  to: null,
  mode: "play",
  at: null,
  speed: 3,
  solutions: false,
  middles: false,
  distance: false,
  story: "",
  ...HOME,
  moves: "",
  notation: "",
  attempt: "",
};

/** @param {string} text */
const whole = (text) => (/^\d{1,16}$/.test(text) ? Number(text) : undefined);
/** @param {string} text */
const real = (text) => (Math.abs(Number(text)) < 1e15 ? Number(text) : undefined);
/** @param {string} text */
const flag = (text) => (/^(true|false)$/.test(text) ? text === "true" : undefined);

/**
 * For each part of a view, its value in a text, or undefined if the text will not do.
 * @type {Record<keyof View, (text: string) => unknown>}
 */
const READERS = {
  pegs: whole,
  disks: whole,
  rules: String,
  from: String,
  to: String,
  mode: (text) => MODES.find((mode) => mode === text),
  at: whole,
  speed: (text) => SPEEDS.find((speed) => `${speed}` === text),
  solutions: flag,
  middles: flag,
  distance: flag,
  story: String,
  zoom: (text) => (Number(text) > 0 ? real(text) : undefined),
  x: real,
  y: real,
  turn: real,
  tilt: real,
  twist: real,
  moves: String,
  notation: String,
  attempt: String,
};

/**
 * @param {string} hash
 * @returns {View}
 */
export function readAddress(hash) {
  const given = new URLSearchParams(hash.slice(1));
  const view = { ...USUAL, disks: given.has("from") || given.has("to") ? null : USUAL_DISKS };
  for (const [name, text] of given) {
    const value = Object.entries(READERS).find(([known]) => known === name)?.[1](text);
    if (value === undefined) throw new Error(`“${`${name}=${text}`.slice(0, 40)}” has no meaning`);
    Object.assign(view, { [name]: value });
  }
  return view;
}

/** @param {View} view */
export function writeAddress(view) {
  const usual = new Map(Object.entries(USUAL));
  const shown = view.mode === "attempt" ? view : { ...view, attempt: "", notation: "" };
  const parts = Object.entries(shown).filter(([name, value]) => value !== usual.get(name));
  const hash = new URLSearchParams(parts.map(([name, value]) => [name, `${value}`]));
  return hash.size ? `/#${hash}` : "/";
}
