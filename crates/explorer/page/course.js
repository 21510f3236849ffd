// The states that the scrubber runs through: a game, a solution, the tour or an attempt.

/** @import { View } from "./address.js" */
/** @import { Grade, Moves, Spot, Track } from "./interface.js" */
import { ask } from "./ask.js";

/** The moves before the wanted one that a stretch begins with. */
const LEAD_IN = 256;

export class Course {
  /** The moves before `stretch`. */
  skip = 0;

  /**
   * @param {Track} whole Every state or, if there are very many, an outline.
   * @param {Grade | null} grade
   */
  constructor(whole, grade = null) {
    this.whole = whole;
    this.grade = grade;
    /** The part whose every state is at hand. */
    this.stretch = this.isWhole ? whole : { ...whole, spots: whole.spots.slice(0, 1) };
  }

  /**
   * @param {View} view
   * @param {AbortSignal | null} signal
   */
  static async load(view, signal) {
    if (view.mode === "attempt") {
      const details = { text: view.attempt, notation: view.notation };
      const { track, grade } = await ask(view, "attempt", details, signal);
      return new Course(track, grade);
    }
    if (view.mode === "play") {
      return new Course(await ask(view, "walk", { moves: view.moves }, signal));
    }
    const course = new Course(await ask(view, view.mode, {}, signal));
    await course.fetch(view, Math.min(view.at ?? Infinity, course.length), signal);
    return course;
  }

  get length() {
    return this.whole.length;
  }

  get isWhole() {
    return this.whole.stride === 1;
  }

  /** @param {number} at */
  spot(at) {
    return /** @type {Spot | undefined} */ (this.stretch.spots[at - this.skip]);
  }

  /**
   * Whether the state after this many moves is at hand, and the one before it.
   * @param {number} at
   */
  holds(at) {
    return Boolean(this.spot(at) && this.spot(Math.max(0, at - 1)));
  }

  /**
   * @param {View} view
   * @param {number} at
   * @param {AbortSignal | null} signal
   */
  async fetch(view, at, signal) {
    if (this.holds(at)) return;
    const skip = Math.max(0, at - LEAD_IN);
    this.stretch = await ask(view, view.mode === "tour" ? "tour" : "shortest", { skip }, signal);
    this.skip = skip;
  }

  /**
   * The course that keeps `at` moves of this one and then makes another. An outline's moves are
   * too many to keep, so that course starts where it turns off.
   * @param {number} at
   * @param {Moves} move
   * @param {Spot} spot
   */
  turnOff(at, move, spot) {
    const first = this.isWhole ? 0 : at - this.skip;
    const spots = [...this.stretch.spots.slice(first, at - this.skip + 1), spot];
    const moves = this.whole.moves.slice(0, 2 * at) + move;
    return new Course({ length: spots.length - 1, stride: 1, spots, moves });
  }
}
