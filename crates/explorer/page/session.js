// What is on show, and everything that a user can do to it. The panels only draw this.

/** @import { View } from "./address.js" */
/** @import { Bearing, Moves, Setup, Spot, Theme } from "./interface.js" */
import { HOME, NEW_GAME } from "./address.js";
import { ask, Latest } from "./ask.js";
import { Course } from "./course.js";
import { clamp, reducedMotion, sentence } from "./dom.js";

/** @typedef {{ view: View, setup: Setup, course: Course }} Loaded */

/** A search for the distance mostly serves the next move too, so it may run on for this long. */
const PATIENCE = 1500;

/** Milliseconds that a move takes to be seen. */
const MOVE_TIME = 280;

/**
 * @param {View} view
 * @param {AbortSignal | null} signal
 * @returns {Promise<Loaded>}
 */
export async function load(view, signal = null) {
  const setup = await ask(view, "setup", {}, signal);
  const course = await Course.load(view, signal);
  const at = view.at === null ? null : Math.min(view.at, course.length);
  const middles = view.middles && setup.has_middles;
  return { view: { ...view, disks: setup.disks, at, middles }, setup, course };
}

export class Session {
  /** @type {Theme} */
  theme = "light";
  /** @type {Bearing | null} Null while it is being worked out, or if it cannot be. */
  bearing = null;
  /** Why there is no bearing. */
  lost = "";
  /** @type {number | null} The peg, from 1, whose top disk is lifted. */
  held = null;
  /** Why the last move was not made. */
  objection = "";
  /** What went wrong with the last request. */
  error = "";
  isHinting = false;
  isPlaying = false;
  /** @type {View | null} The view that is being loaded. */
  coming = null;

  /** @type {(() => void)[]} */
  #listeners = [];
  #turn = Promise.resolve();
  #opening = new Latest((error) => this.#giveUp(error));
  #seeking = new Latest((error) => this.fail(error), PATIENCE);
  #measuring = new Latest((error) => this.update({ lost: sentence(error) }), PATIENCE);

  /** @param {Loaded} loaded */
  constructor({ view, setup, course }) {
    this.view = view;
    this.setup = setup;
    this.course = course;
    this.#arrive({});
  }

  get at() {
    return this.view.at ?? this.course.length;
  }

  get spot() {
    return /** @type {Spot} */ (this.course.spot(this.at));
  }

  get colors() {
    return this.setup[this.theme];
  }

  get hint() {
    return this.isHinting ? (this.bearing?.hint ?? null) : null;
  }

  get moveTime() {
    if (reducedMotion.matches || (this.isPlaying && this.view.speed > 10)) return 0;
    return this.isPlaying ? Math.min(MOVE_TIME, 900 / this.view.speed) : MOVE_TIME;
  }

  /** @param {() => void} listener Called now, and after every change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** @param {Partial<Session>} changes */
  update(changes) {
    Object.assign(this, changes);
    for (const listener of this.#listeners) listener();
  }

  /** @param {unknown} error */
  fail(error) {
    this.update({ error: sentence(error), isPlaying: false, held: null });
  }

  /**
   * Changes parts of the view that need nothing from the library.
   * @param {Partial<View>} changes
   */
  look(changes) {
    if (this.coming) Object.assign(this.coming, changes);
    this.update({ view: { ...this.view, ...changes } });
  }

  /**
   * Changes the view. If the library refuses the new one, the old one stays.
   * @param {Partial<View>} changes
   * @param {boolean} isPlaying
   */
  open(changes, isPlaying = false) {
    const coming = { ...(this.coming ?? this.view), ...changes };
    this.update({ coming, isPlaying: false });
    this.#opening.run(async (signal) => {
      const loaded = await load(coming, signal);
      this.#seeking.stop();
      if (JSON.stringify(loaded.setup) === JSON.stringify(this.setup)) {
        loaded.setup = this.setup;
      } else {
        this.#measuring.stop();
      }
      isPlaying &&= !reducedMotion.matches;
      this.#arrive({ ...loaded, coming: null, error: "", isPlaying });
    });
  }

  /**
   * Starts a game between the towers of a puzzle of another size.
   * @param {Partial<View>} changes
   */
  resize(changes) {
    this.open({ ...NEW_GAME, ...HOME, from: null, to: null, ...changes });
  }

  /** @param {number} wanted The number of moves to have done. */
  seek(wanted) {
    const { course } = this;
    const at = clamp(wanted, 0, course.length);
    const arrive = () => this.#arrive({ view: { ...this.view, at } });
    if (course.holds(at)) {
      this.#seeking.stop();
      arrive();
    } else {
      this.#seeking.run((signal) => course.fetch(this.view, at, signal).then(arrive));
    }
  }

  /** @param {number} moves How many to go on; less than 0 to go back. */
  step(moves) {
    this.#inTurn(() => {
      this.isPlaying = false;
      this.seek(this.at + moves);
    });
  }

  /** @param {number} peg The peg to lift from or, if a disk is held, to drop it on. */
  choose(peg) {
    this.#inTurn(() => (this.held === null ? this.#lift(peg) : this.#drop(peg)));
  }

  /** @param {number} peg */
  lift(peg) {
    this.#inTurn(() => this.#lift(peg));
  }

  /** @param {number | null} peg Null puts the disk back. */
  drop(peg) {
    this.#inTurn(() => this.#drop(peg));
  }

  /** Shows a best move, or makes the one that is shown. */
  followHint() {
    this.#inTurn(() => {
      if (this.hint) return this.#move(this.hint.move);
      return this.update({ isHinting: true, isPlaying: false, held: null, objection: "" });
    });
  }

  /**
   * Keeps quick keys in order: each action sees the board that the one before left.
   * @param {() => void | Promise<void>} action
   */
  #inTurn(action) {
    this.#turn = this.#turn.then(action).catch((error) => this.fail(error));
  }

  /** @param {number} peg */
  #lift(peg) {
    const held = this.spot.state.includes(`${peg}`) ? peg : null;
    this.update({ held, objection: held ? "" : `Peg ${peg} is empty.`, isPlaying: false });
  }

  /** @param {number | null} peg */
  async #drop(peg) {
    if (this.held === null || peg === null || peg === this.held) this.update({ held: null });
    else await this.#move(`${this.held}${peg}`);
  }

  /** @param {Moves} move */
  async #move(move) {
    const { spot, at, course: old } = this;
    const answer = await ask(this.view, "step", { state: spot.state, move });
    if (this.course !== old || this.at !== at) return;
    if ("illegal" in answer) {
      this.update({ held: null, objection: sentence(answer.illegal) });
      return;
    }
    const course = old.turnOff(at, move, answer.spot);
    const story = this.view.mode === "play" ? this.view.story : "";
    const view = { ...this.view, ...NEW_GAME, story, moves: course.whole.moves };
    if (!old.isWhole && at > 0) {
      view.from = spot.state;
      this.open(view);
      return;
    }
    this.#opening.stop();
    this.#seeking.stop();
    this.#arrive({ view, course, coming: null, error: "" });
  }

  /** @param {unknown} error */
  #giveUp(error) {
    this.coming = null;
    this.fail(error);
  }

  /**
   * Shows a new position, and asks how far from the goal it is.
   * @param {Partial<Session>} changes
   */
  #arrive(changes) {
    const cleared = { bearing: null, lost: "", held: null, objection: "", isHinting: false };
    this.update({ ...cleared, ...changes });
    const { view, spot } = this;
    const details = { state: spot.state, previous: this.course.spot(this.at - 1)?.state ?? null };
    this.#measuring.run(async (signal) => {
      const bearing = await ask(view, "bearing", details, signal);
      if (this.spot === spot) this.update({ bearing, lost: "" });
    });
  }
}
