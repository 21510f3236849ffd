// The card that shows the board of a node, and makes it the start or the goal.

/** @import { Graph } from "../interface.js" */
/** @import { Session } from "../session.js" */
/** @import { Lens } from "./lens.js" */
import { ask, Latest } from "../ask.js";
import { Board } from "../board.js";
import { button, clamp, counted, find, part, write } from "../dom.js";
import { setEnd } from "../puzzle.js";

/** Milliseconds for which the distance of a node that the pointer has left is still waited for. */
const PATIENCE = 200;

export class Inspector {
  #card = part("node");
  #board = new Board(find("node-board", SVGSVGElement), true);
  #state = "";
  #measuring = new Latest(() => write("node-distance", ""), PATIENCE);
  /** Whether the node was chosen, rather than just pointed at. */
  isPinned = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    const leave = () => {
      this.close();
      part("marks").focus({ preventScroll: true });
    };
    for (const end of /** @type {const} */ (["from", "to"])) {
      button(`node-${end}`).onclick = () => {
        setEnd(session, end, this.#state);
        leave();
      };
    }
    part("scene").onkeydown = ({ key }) => key === "Escape" && leave();
  }

  /**
   * Shows the node nearest to a place on the screen, if any is within reach.
   * @param {Lens} lens
   * @param {Graph} graph
   * @param {{ x: number, y: number, reach: number }} pointer
   * @param {boolean} isPinned
   */
  open(lens, graph, { x, y, reach }, isPinned) {
    let [node, least] = [-1, Infinity];
    for (let other = 0; other < graph.states.length; other++) {
      const seen = lens.see(graph.points, other);
      const away = Math.hypot(seen[0] - x, seen[1] - y);
      // Of two nodes in one place, the one in front wins.
      if (away <= reach && away - seen[2] < least) [node, least] = [other, away - seen[2]];
    }
    if (node < 0) return this.close();

    const { setup, colors } = this.session;
    if (this.#card.hidden || this.#state !== graph.states[node]) this.#measure(graph.states[node]);
    this.#state = graph.states[node];
    this.isPinned = isPinned;
    this.#card.hidden = part("node-ring").hidden = false;
    part("node-actions").hidden = !isPinned;
    this.#card.classList.toggle("pinned", isPinned);
    this.#board.show({ setup, colors, state: this.#state });
    write("node-state", this.#state);

    const [across, down] = lens.see(graph.points, node);
    const { offsetWidth: width, offsetHeight: height } = this.#card;
    const left = clamp(across - width / 2, 6, lens.width - width - 6);
    const top = down > height + 28 ? down - height - 22 : down + 22;
    this.#card.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
    part("node-ring").style.translate = `${across}px ${down}px`;
  }

  /** @param {string} state */
  #measure(state) {
    write("node-distance", "");
    this.#measuring.run(async (signal) => {
      const { distance } = await ask(
        this.session.view,
        "bearing",
        { state, previous: null },
        signal,
      );
      const way = distance === null ? "No way" : counted(distance, "move");
      if (state === this.#state) write("node-distance", `${way} to the goal`);
    });
  }

  close() {
    this.isPinned = false;
    this.#card.hidden = part("node-ring").hidden = true;
  }
}
