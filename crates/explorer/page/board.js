// A board, drawn as SVG at the size of its element.

/** @import { Colors, Moves, Setup } from "./interface.js" */
import { changes, clamp, shape } from "./dom.js";

/**
 * @typedef {object} Pose
 * @property {Setup} setup
 * @property {Colors} colors
 * @property {string} state A `?` leaves a disk out.
 * @property {number | null} [held] The peg whose top disk is lifted.
 * @property {Moves | undefined} [hint]
 * @property {number} [time] Milliseconds in which disks go to their places.
 *
 * @typedef {{ x: number, y: number }} Place
 */

export class Board {
  /** @type {Pose | null} */
  #pose = null;
  /** @type {{ element: SVGElement, place: Place | null }[]} */
  #disks = [];
  #arrow = shape("g", { class: "hint" });
  #needsBuilding = changes();
  #size = { width: 0, height: 0 };
  /** The measures that follow from the size and the puzzle. */
  #grid = { column: 0, floor: 0, thickness: 0, top: 0 };

  /**
   * @param {SVGSVGElement} svg
   * @param {boolean} isSmall Whether to leave out all but pegs and disks.
   */
  constructor(svg, isSmall) {
    this.svg = svg;
    this.isSmall = isSmall;
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      if (this.#pose) this.show(this.#pose);
    }).observe(svg);
  }

  /** @param {Pose} pose */
  show(pose) {
    this.#pose = pose;
    if (!this.#size.width) return;
    if (this.#needsBuilding(pose.setup, pose.colors, this.#size)) this.#build(pose);
    const lifted = pose.held ? pose.state.indexOf(`${pose.held}`) : -1;
    this.#stack(pose.state).forEach((place, disk) => {
      this.#disks[disk].element.classList.toggle("absent", !place);
      if (place) this.#put(disk, disk === lifted ? { ...place, y: this.#above } : place, pose.time);
    });
    const [from, to] = [...(pose.hint ?? "")].map((peg) => this.#centre(Number(peg)));
    this.#arrow.replaceChildren(...(to ? arrow(from, to, this.#grid.top - 8, -26, false) : []));
  }

  /**
   * Holds the lifted disk under the pointer.
   * @param {PointerEvent} event
   */
  drag({ clientX, clientY }) {
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    const place = { x: clamp(clientX - left, 0, width), y: clamp(clientY - top, 0, height) };
    if (this.#pose?.held) this.#put(this.#pose.state.indexOf(`${this.#pose.held}`), place);
  }

  get #above() {
    return this.#grid.top - this.#grid.thickness / 2 - 6;
  }

  /** @param {number} peg */
  #centre(peg) {
    return (peg - 0.5) * this.#grid.column;
  }

  /**
   * @param {string} state
   * @returns {(Place | null)[]} The centre of each disk.
   */
  #stack(state) {
    const { floor, thickness } = this.#grid;
    return [...state].map((peg, disk) => {
      const below = [...state.slice(disk + 1)].filter((other) => other === peg).length;
      const y = floor - (below + 0.5) * thickness;
      return peg === "?" ? null : { x: this.#centre(Number(peg)), y };
    });
  }

  /**
   * @param {number} index
   * @param {Place} to
   */
  #put(index, to, time = 0) {
    const disk = this.#disks[index];
    const from = disk.place;
    if (from?.x === to.x && from.y === to.y) return;
    disk.place = to;
    /** @param {Place} place */
    const frame = ({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` });
    Object.assign(disk.element.style, frame(to));
    for (const animation of disk.element.getAnimations()) animation.cancel();
    if (!from || !time) return;
    const crosses = Math.abs(from.x - to.x) > this.#grid.column / 2;
    const over = crosses ? [from, to].map(({ x }) => ({ x, y: this.#above })) : [];
    const way = [from, ...over.slice(from.y <= this.#above ? 1 : 0), to];
    disk.element.animate(way.map(frame), { duration: crosses ? time : time / 2, easing: "ease" });
  }

  /** @param {Pose} pose */
  #build({ setup, colors }) {
    const { width, height } = this.#size;
    const { isSmall } = this;
    const hasArcs = !isSmall && setup.rules !== "complete";
    const column = width / setup.pegs;
    const [over, under] = isSmall ? [0, 2] : [38, hasArcs ? 58 : 36];
    const room = height - over - under;
    const thickest = isSmall ? Math.min(8, column / 2.6) : clamp(column / 4.2, 15, 34);
    const thickness = Math.min(thickest, room / (setup.disks + 0.7));
    const tall = Math.min(room, Math.max(setup.disks + 1.2, 4.5) * thickness);
    const floor = height - under - (room - tall) / 3;
    const top = floor - tall;
    this.#grid = { column, floor, thickness, top };

    const rod = isSmall ? 1.5 : clamp(column / 24, 3, 6);
    const widest = column - (isSmall ? 2 : clamp(column / 10, 3, 14));
    const narrowest = Math.max(2.5 * rod, widest / Math.min(3.2, setup.disks));
    /** @param {number} disk */
    const outline = (disk, inset = 0) => {
      const wide = narrowest + ((widest - narrowest) * disk) / Math.max(1, setup.disks - 1) - inset;
      const high = thickness - Math.min(2, thickness / 8) - inset;
      return { x: -wide / 2, y: -high / 2, width: wide, height: high, rx: high / 2.6 };
    };
    this.#disks = colors.disks.map(([fill, text], disk) => {
      const element = shape("g", { class: "disk" }, shape("rect", { ...outline(disk), fill }));
      if (thickness >= 12) element.append(shape("text", { fill: text }, `${disk + 1}`));
      return { element, place: null };
    });

    const parts = [shape("path", { class: "rod", d: `M${rod} ${floor + rod / 2}H${width - rod}` })];
    for (let peg = 1; peg <= setup.pegs; peg++) {
      const x = this.#centre(peg);
      parts.push(shape("path", { class: "rod", d: `M${x} ${floor}V${top + rod / 2}` }));
      if (isSmall) continue;
      const name = shape("text", { class: "peg-name", x, y: floor + 21 }, `${peg}`);
      const stroke = colors.copies[peg - 1];
      parts.push(
        shape("circle", { class: "peg-ring", cx: x, cy: floor + 21, r: 10, stroke }),
        name,
      );
    }
    this.#stack(isSmall ? "" : setup.goal).forEach((place, disk) => {
      const transform = place && `translate(${place.x} ${place.y})`;
      if (transform)
        parts.unshift(shape("rect", { class: "ghost", ...outline(disk, 1.5), transform }));
    });
    for (const [from, to] of hasArcs ? setup.arcs : []) {
      const isTwoWay = setup.arcs.includes(to + from);
      if (isTwoWay && from > to) continue;
      const [a, b] = [from, to].map((peg) => this.#centre(Number(peg)));
      const [inset, isNext] = [Math.sign(b - a) * 14, Math.abs(b - a) < 1.5 * column];
      const bend = isNext ? 0 : 26 + (20 * Math.abs(b - a)) / width;
      const line = arrow(a + inset, b - inset, floor + (isNext ? 21 : 31), bend, isTwoWay);
      parts.push(shape("g", { class: "arc" }, ...line));
    }
    this.svg.style.setProperty("--rod-width", `${rod}px`);
    this.svg.style.setProperty("--thickness", `${thickness}px`);
    this.svg.replaceChildren(...parts, this.#arrow, ...this.#disks.map((disk) => disk.element));
  }
}

/**
 * A curved arrow between two places on one level.
 * @param {number} from
 * @param {number} to
 * @param {number} y
 * @param {number} bend
 * @param {boolean} isTwoWay
 */
function arrow(from, to, y, bend, isTwoWay) {
  const middle = (from + to) / 2;
  const head = (/** @type {number} */ x) => {
    const degrees = (Math.atan2(-bend, x - middle) * 180) / Math.PI;
    return shape("path", {
      d: "M-6 -4L0 0L-6 4",
      transform: `translate(${x} ${y}) rotate(${degrees})`,
    });
  };
  const line = shape("path", { d: `M${from} ${y}Q${middle} ${y + bend} ${to} ${y}` });
  return [line, ...(isTwoWay ? [from, to] : [to]).map(head)];
}
