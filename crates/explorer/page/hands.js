// The board that is played on, by dragging, tapping or keys.

/** @import { Session } from "./session.js" */
import { Board } from "./board.js";
import { changes, find, make, part } from "./dom.js";

/** Pixels that the pointer must travel before a press becomes a drag. */
const SLACK = 6;

/** @param {Session} session */
export function connectBoard(session) {
  const board = new Board(find("board", SVGSVGElement), false);
  const pegs = part("pegs");
  /** @type {{ peg: number, x: number, y: number } | null} */
  let press = null;
  /** @type {PointerEvent | null} Where the held disk is, from a drag until it is put down. */
  let dragged = null;

  /** @param {PointerEvent} event */
  const pegAt = ({ clientX }) => {
    const { left, width } = pegs.getBoundingClientRect();
    const share = (clientX - left) / width;
    return share >= 0 && share < 1 ? Math.floor(share * session.setup.pegs) + 1 : null;
  };
  pegs.onpointerdown = (event) => {
    const peg = pegAt(event);
    if (event.button !== 0 || !peg) return;
    press = { peg, x: event.clientX, y: event.clientY };
    dragged = null;
    pegs.setPointerCapture(event.pointerId);
  };
  pegs.onpointermove = (event) => {
    if (!press) return;
    if (!dragged) {
      if (Math.hypot(event.clientX - press.x, event.clientY - press.y) < SLACK) return;
      session.lift(press.peg);
    }
    dragged = event;
    board.drag(event);
  };
  pegs.onpointerup = (event) => {
    if (press && dragged) session.drop(pegAt(event));
    else if (press) session.choose(press.peg);
    press = null;
  };
  pegs.onpointercancel = () => {
    press = null;
    session.drop(null);
  };

  const hasNewPegs = changes();
  session.watch(() => {
    const { setup, colors, held, hint, spot } = session;
    part("table").style.setProperty("--disks", `${setup.disks}`);
    if (hasNewPegs(setup.pegs)) {
      const peg = (/** @type {unknown} */ _, /** @type {number} */ index) => {
        // A pointer's clicks are dealt with above; those of a key or a screen reader count 0.
        const onclick = (/** @type {MouseEvent} */ event) =>
          event.detail || session.choose(index + 1);
        return make("button", { type: "button", onclick });
      };
      pegs.replaceChildren(...Array.from({ length: setup.pegs }, peg));
    }
    [...pegs.children].forEach((peg, index) => {
      const disks = [...spot.state].flatMap((on, disk) =>
        on === `${index + 1}` ? [disk + 1] : [],
      );
      peg.ariaLabel = `Peg ${index + 1}: ${disks.length ? `disks ${disks.join(", ")}` : "empty"}`;
      peg.ariaPressed = `${held === index + 1}`;
    });
    if (!held && !press) dragged = null;
    const time = dragged ? 0 : session.moveTime;
    board.show({ setup, colors, state: spot.state, held, hint: hint?.move, time });
    if (dragged) board.drag(dragged);
  });
}
