// The graph's half of the page: it moves the camera, and redraws what has changed.

/** @import { Camera } from "../address.js" */
/** @import { Point } from "../interface.js" */
/** @import { Session } from "../session.js" */
import { HOME } from "../address.js";
import { button, changes, clamp, counted, find, part, write } from "../dom.js";
import { connectGestures } from "./gestures.js";
import { Inspector } from "./inspector.js";
import { connectSwitches, explain } from "./legend.js";
import { frameOf, Lens, TRIANGLE } from "./lens.js";
import { mark } from "./marks.js";
import { paint } from "./painter.js";
import { Pen } from "./pen.js";
import { Supply } from "./supply.js";

const DEGREES_A_PIXEL = 0.4;

/** Pixels to a move of the smallest disk, in a view of the player's surroundings. */
const CLOSE_UP = 48;

export class GraphPanel {
  #base = new Pen(find("base", HTMLCanvasElement));
  #marks = new Pen(find("marks", HTMLCanvasElement));
  #twist = find("twist", HTMLInputElement);
  #size = { width: 0, height: 0 };
  #frame = TRIANGLE;
  #request = 0;
  /** @type {{ from: Point, to: Point, began: number, time: number }} The way of the player's dot. */
  #glide = { from: [], to: [], began: 0, time: 0 };
  #stale = { frame: changes(), base: changes(), legend: changes(), puzzle: changes() };

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.supply = new Supply(session, () => this.#redraw());
    this.inspector = new Inspector(session);
    connectSwitches(session);
    connectGestures(this.#marks.canvas, {
      drag: (dx, dy, isPan) => this.#drag(dx, dy, isPan),
      zoom: (factor, x, y) => this.#zoom(factor, x, y),
      hover: (x, y) => this.inspector.isPinned || this.#inspect({ x, y, reach: 14 }, false),
      tap: (x, y, reach) => this.#inspect({ x, y, reach }, true),
      leave: () => this.inspector.isPinned || this.inspector.close(),
      reset: () => this.#move(HOME),
    });
    button("zoom-in").onclick = () => this.#zoom(2);
    button("zoom-out").onclick = () => this.#zoom(0.5);
    button("zoom-home").onclick = () => this.#move(HOME);
    button("zoom-me").onclick = () => {
      this.#zoom(Math.max(2, CLOSE_UP / this.#lens.step));
      this.#centre();
    };
    button("fewer-disks").onclick = () => session.resize({ disks: session.setup.most_drawn });
    this.#twist.oninput = () => this.#move({ twist: this.#twist.valueAsNumber });
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect;
      this.inspector.close();
      this.#draw();
    }).observe(part("scene"));
    session.watch(() => this.#redraw());
  }

  get #lens() {
    return new Lens(this.session.setup, this.session.view, this.#frame, this.#size);
  }

  /** @param {Partial<Camera>} camera */
  #move(camera) {
    this.inspector.close();
    this.session.look(camera);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   * @param {boolean} isPan
   */
  #drag(dx, dy, isPan) {
    const { view, setup } = this.session;
    if (isPan || setup.pegs === 3) {
      const { scale } = this.#lens;
      this.#move({
        x: clamp(view.x - dx / scale, -1.2, 1.2),
        y: clamp(view.y + dy / scale, -1.2, 1.2),
      });
    } else {
      const turn = (view.turn - dx * DEGREES_A_PIXEL) % 360;
      const tilt = clamp(
        view.tilt + dy * DEGREES_A_PIXEL,
        -90 - setup.view.tilt,
        90 - setup.view.tilt,
      );
      this.#move({ turn: Number(turn.toFixed(1)), tilt: Number(tilt.toFixed(1)) });
    }
  }

  /**
   * Magnifies the view about a place on the screen.
   * @param {number} factor
   */
  #zoom(factor, x = this.#size.width / 2, y = this.#size.height / 2) {
    const { view, setup } = this.session;
    const { scale, width, height } = this.#lens;
    const zoom = clamp(view.zoom * factor, 1, Math.max(4, 1 / setup.step));
    const shift = (1 - view.zoom / zoom) / scale;
    const place = { x: view.x + (x - width / 2) * shift, y: view.y - (y - height / 2) * shift };
    this.#move({ zoom, ...(zoom > 1 ? place : { x: 0, y: 0 }) });
  }

  /** Puts the player's state in the middle of a magnified view. */
  #centre() {
    const { view, spot } = this.session;
    const lens = this.#lens;
    const [x, y] = lens.see(spot.point);
    if (view.zoom > 1) this.#drag(lens.width / 2 - x, lens.height / 2 - y, true);
  }

  /**
   * @param {{ x: number, y: number, reach: number }} pointer
   * @param {boolean} isPinned
   */
  #inspect(pointer, isPinned) {
    const { graph } = this.supply.layers;
    if (graph) this.inspector.open(this.#lens, graph, pointer, isPinned);
  }

  #redraw() {
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      this.#draw();
    });
  }

  #draw() {
    if (!this.#size.width) return;
    const { session, supply } = this;
    const { setup, colors } = session;
    if (setup.pegs === 3) this.#frame = TRIANGLE;
    const dot = this.#dot();
    supply.refresh(setup.pegs === 3 ? this.#lens.window() : null);
    const { layers } = supply;
    const { graph } = layers;
    if (graph && setup.pegs > 3 && this.#stale.frame(graph)) this.#frame = frameOf(setup, graph);
    this.#describe();
    // The last picture stays until the next is ready, and fades if that takes long.
    if (!graph && supply.isBusy) return;

    const lens = this.#lens;
    const cloud = graph && supply.cloud;
    if (this.#stale.base(graph, colors, JSON.stringify(lens), devicePixelRatio)) {
      part("cloud").hidden = !cloud;
      this.#base.clear(lens);
      if (cloud) cloud.draw(lens, graph, colors);
      else if (graph) paint(this.#base, lens, graph, colors);
    }
    this.#marks.clear(lens);
    if (graph) mark(this.#marks, lens, session, layers, dot);
    if (this.#stale.legend(layers, colors, session.view.mode)) explain(session, layers);
  }

  /** Where the player's dot is now. If it has left a magnified view, the view follows. */
  #dot() {
    const { setup, spot, moveTime, course, at } = this.session;
    const isNewPuzzle = this.#stale.puzzle(setup);
    if (isNewPuzzle) this.inspector.close();
    if (spot.point !== this.#glide.to) {
      const from = this.#glide.to;
      const isOneMove = [at - 1, at + 1].some((other) => course.spot(other)?.point === from);
      this.#glide = {
        from,
        to: spot.point,
        began: performance.now(),
        time: isOneMove ? moveTime : 0,
      };
      const lens = this.#lens;
      if (!isNewPuzzle && setup.step && !lens.shows(lens.see(spot.point), -30)) this.#centre();
    }
    const { from, to, began, time } = this.#glide;
    const left = 1 - (performance.now() - began) / time;
    if (!(left > 0)) return to;
    this.#redraw();
    return to.map((end, axis) => end + (from[axis] - end) * left ** 2);
  }

  /** Everything round the picture. */
  #describe() {
    const { setup, view } = this.session;
    const { trouble, isBusy } = this.supply;
    const isMissing = !setup.step || trouble !== "";
    part("scene").ariaBusy = `${isBusy}`;
    part("scene").classList.toggle(
      "faint",
      view.mode === "tour" || ((view.solutions || view.middles) && !view.distance),
    );
    part("no-graph").hidden = !isMissing;
    part("camera").hidden = isMissing;
    part("twist-field").hidden = isMissing || setup.pegs < 5;
    this.#twist.valueAsNumber = view.twist;
    this.#twist.style.setProperty("--share", `${this.#twist.valueAsNumber / 360}`);
    part("fewer-disks").hidden = trouble !== "";
    write("fewer-disks", `Show ${counted(setup.most_drawn, "disk")}`);
    write("no-graph-title", trouble ? "The graph cannot be drawn" : "Too many states to draw");
    write("no-graph-text", trouble || "The board still plays, with exact distances and hints.");
    write(
      "handling",
      isMissing
        ? ""
        : setup.pegs === 3
          ? "Zoom in, or pick a point"
          : "Drag to turn, or pick a point",
    );
  }
}
