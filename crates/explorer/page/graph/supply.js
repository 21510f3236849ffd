// Asks for the graph and its overlays whenever the view needs others.

/** @import { Window } from "../interface.js" */
/** @import { Session } from "../session.js" */
/** @import { Cloud } from "./cloud.js" */
/** @import { Layers } from "./marks.js" */
import { ask, Latest } from "../ask.js";
import { changes, find, sentence } from "../dom.js";

/** The most edges of a solid graph that a plain canvas can turn smoothly. */
const MOST_PAINTED = 3000;

/** Milliseconds for which a window that is no longer quite the right one is still waited for. */
const PATIENCE = 400;

export class Supply {
  /** @type {Layers} A new object after each change. */
  layers = { graph: null, bundle: null, middles: null };
  /** @type {Cloud | null} Set if the graph at hand is too large for a plain canvas. */
  cloud = null;
  /** Why the graph is missing. */
  trouble = "";

  /** @type {Promise<Cloud> | null} */
  #cloud = null;
  #stale = { shape: changes(), graph: changes(), bundle: changes(), middles: changes() };
  #jobs = {
    graph: new Latest((error) => this.#lose(error), PATIENCE),
    bundle: new Latest((error) => this.#switchOff("solutions", error)),
    middles: new Latest((error) => this.#switchOff("middles", error)),
  };

  /**
   * @param {Session} session
   * @param {() => void} changed
   */
  constructor(session, changed) {
    this.session = session;
    this.changed = changed;
  }

  get isBusy() {
    const { view, setup } = this.session;
    const { graph, bundle, middles } = this.layers;
    const isMissing = !graph || (view.solutions && !bundle) || (view.middles && !middles);
    return setup.step > 0 && !this.trouble && isMissing;
  }

  /** @param {Window | null} window */
  refresh(window) {
    const { view, setup } = this.session;
    const isDrawn = setup.step > 0;
    const shape = `${setup.pegs} ${setup.disks} ${setup.rules}`;
    if (this.#stale.shape(shape)) {
      this.#jobs.graph.stop();
      this.trouble = "";
      this.#set({ graph: null });
    }
    const from = view.distance && setup.start.state;
    if (this.#stale.graph(shape, from, JSON.stringify(window)) && isDrawn) {
      this.#jobs.graph.run((signal) => this.#fetchGraph(window, signal));
    }
    if (this.#stale.bundle(setup, view.solutions)) {
      this.#overlay("bundle", isDrawn && view.solutions, (signal) =>
        ask(view, "solutions", {}, signal),
      );
    }
    if (this.#stale.middles(setup, view.middles)) {
      this.#overlay("middles", isDrawn && view.middles, (signal) =>
        ask(view, "middles", {}, signal),
      );
    }
  }

  /**
   * @param {Window | null} window
   * @param {AbortSignal} signal
   */
  async #fetchGraph(window, signal) {
    const { view } = this.session;
    const graph = await ask(view, "graph", { window, by_distance: view.distance }, signal);
    const isLarge = !window && graph.edges.length + graph.links.length > 2 * MOST_PAINTED;
    if (isLarge) {
      this.#cloud ??= import("./cloud.js").then(
        ({ Cloud }) => new Cloud(find("cloud", HTMLCanvasElement)),
      );
    }
    const cloud = isLarge ? await this.#cloud : null;
    signal.throwIfAborted();
    Object.assign(this, { cloud, trouble: "" });
    this.#set({ graph });
  }

  /**
   * @template {"bundle" | "middles"} Name
   * @param {Name} name
   * @param {boolean} isWanted
   * @param {(signal: AbortSignal) => Promise<Layers[Name]>} fetch
   */
  #overlay(name, isWanted, fetch) {
    this.#jobs[name].stop();
    this.#set({ [name]: null });
    if (isWanted)
      this.#jobs[name].run(async (signal) => this.#set({ [name]: await fetch(signal) }));
  }

  /** @param {Partial<Layers>} layers */
  #set(layers) {
    this.layers = { ...this.layers, ...layers };
    this.changed();
  }

  /** @param {unknown} error */
  #lose(error) {
    this.trouble = sentence(error);
    this.#set({ graph: null });
  }

  /**
   * @param {"solutions" | "middles"} name
   * @param {unknown} error
   */
  #switchOff(name, error) {
    this.session.look({ [name]: false });
    this.session.fail(error);
  }
}
