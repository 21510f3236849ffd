// From the graph's coordinates to the screen's: a parallel projection, as in saved pictures.

/** @import { Camera } from "../address.js" */
/** @import { Graph, Setup, Window } from "../interface.js" */

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Frame
 *   The centre and size of what the screen shows when it is not zoomed.
 * @typedef {[x: number, y: number, nearness: number]} Seen
 */

/** Nine pegs lie in eight dimensions. */
export const DIMENSIONS = 8;

/** @type {Frame} */
export const TRIANGLE = { x: 0, y: 0.25, width: Math.sqrt(3), height: 1.5 };

/** Pixels of the shortest edge of a flat graph that is drawn. */
const FINEST = 3.5;

export class Lens {
  /**
   * @param {Setup} setup
   * @param {Camera} camera
   * @param {Frame} frame
   * @param {{ width: number, height: number }} size
   */
  constructor(setup, camera, frame, { width, height }) {
    this.width = width;
    this.height = height;
    this.dimensions = setup.pegs - 1;
    this.axes = axes(setup, camera);
    const margin = 20 + Math.min(width, height) / 26;
    const fit = Math.min((width - 2 * margin) / frame.width, (height - 2 * margin) / frame.height);
    /** Pixels to a unit. */
    this.scale = Math.max(1, fit) * camera.zoom;
    /** Pixels to a move of the smallest disk. */
    this.step = setup.step * this.scale;
    this.x = frame.x + camera.x;
    this.y = frame.y + camera.y;
  }

  /**
   * @param {number[]} points One point, or the coordinates of many.
   * @param {number} index
   * @returns {Seen}
   */
  see(points, index = 0) {
    const { axes, dimensions, scale } = this;
    let [x, y, nearness] = [-this.x, -this.y, 0];
    for (let axis = 0; axis < dimensions; axis++) {
      const value = points[index * dimensions + axis];
      x += axes[0][axis] * value;
      y += axes[1][axis] * value;
      nearness += axes[2][axis] * value;
    }
    return [this.width / 2 + x * scale, this.height / 2 - y * scale, nearness];
  }

  /** @param {Seen} seen */
  shows([x, y], margin = 0) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /**
   * The part of a flat graph to ask for. It changes in steps, so that most pans need no new one.
   * @returns {Window}
   */
  window() {
    const finest = 2 ** Math.min(0, Math.round(Math.log2(FINEST / this.scale)));
    const tile = 64 * finest;
    const [across, up] = [this.width, this.height].map(
      (side) => Math.min(side, 4000) / 2 / this.scale,
    );
    const before = (/** @type {number} */ edge) => tile * Math.floor(edge / tile - 0.25);
    const after = (/** @type {number} */ edge) => tile * Math.ceil(edge / tile + 0.25);
    return {
      min: [before(this.x - across), before(this.y - up)],
      max: [after(this.x + across), after(this.y + up)],
      finest,
    };
  }
}

/**
 * The directions of right, up and towards the viewer.
 * @param {Setup} setup
 * @param {Camera} camera
 */
function axes({ pegs, view }, { turn, tilt, twist }) {
  const unit = (/** @type {unknown} */ _, /** @type {number} */ axis) =>
    Array.from({ length: DIMENSIONS }, (_, other) => Number(axis === other));
  const basis = Array.from({ length: DIMENSIONS }, unit);
  /** @type {(a: number, b: number, degrees: number) => void} */
  const rotate = (a, b, degrees) => {
    const [cos, sin] = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180));
    const [first, second] = [basis[a], basis[b]];
    basis[a] = first.map((value, axis) => value * cos - second[axis] * sin);
    basis[b] = first.map((value, axis) => value * sin + second[axis] * cos);
  };
  for (let axis = 3; axis < pegs - 1; axis++) rotate(axis % 3, axis, twist);
  if (pegs > 3) {
    rotate(0, 2, view.turn + turn);
    rotate(1, 2, view.tilt + tilt);
  }
  return basis.slice(0, 3);
}

/**
 * The frame round a solid graph in its usual view, with some room for it to turn.
 * @param {Setup} setup
 * @param {Graph} graph
 * @returns {Frame}
 */
export function frameOf(setup, { points, dimensions }) {
  const usual = axes(setup, { zoom: 1, x: 0, y: 0, turn: 0, tilt: 0, twist: 0 });
  const [[left, right], [bottom, top]] = usual.slice(0, 2).map((direction) => {
    let [least, most] = [0, 0];
    for (let first = 0; first < points.length; first += dimensions) {
      let along = 0;
      for (let axis = 0; axis < dimensions; axis++) along += direction[axis] * points[first + axis];
      least = Math.min(least, along);
      most = Math.max(most, along);
    }
    return [least, most];
  });
  return {
    x: 0,
    y: (bottom + top) / 2,
    width: 2.1 * Math.max(right, -left),
    height: 1.04 * (top - bottom),
  };
}
