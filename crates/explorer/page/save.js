// Saving the graph or the board as a file.

/** @import { Shot } from "./interface.js" */
/** @import { Session } from "./session.js" */
import { ask } from "./ask.js";
import { make, part } from "./dom.js";

/** @param {Session} session */
export function connectSave(session) {
  const menu = part("save");
  for (const choice of menu.querySelectorAll("button")) {
    choice.onclick = () => {
      menu.hidePopover();
      save(session, choice.name, choice.value).catch((error) => session.fail(error));
    };
  }
}

/**
 * @param {Session} session
 * @param {string} subject
 * @param {string} format
 */
async function save(session, subject, format) {
  const { view, setup, theme, spot } = session;
  const options = { theme, turn: setup.view.turn + view.turn, tilt: setup.view.tilt + view.tilt };
  /** @type {Shot} */
  const shot = subject === "board" ? { of: "board", state: spot.state } : graphShot(session);
  const href = URL.createObjectURL(await ask(view, "picture", { shot, format, options }));
  const download = `hanoi-${shot.of}-${setup.pegs}-pegs-${setup.disks}-disks.${format}`;
  make("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Session} session
 * @returns {Shot}
 */
function graphShot(session) {
  const { view, setup, course, at } = session;
  if (view.mode === "tour") return { of: "tour" };
  const { solutions: all, middles, distance } = view;
  const solution = view.mode === "shortest";
  const show = Object.entries({ solution, all, middles, distance }).filter(([, is]) => is);
  const moves = solution
    ? ""
    : course.whole.moves.slice(0, view.mode === "play" ? 2 * at : undefined);
  if (setup.disks > setup.most_marked && (moves || show.length)) {
    session.fail(`beyond ${setup.most_marked} disks, the graph is saved without moves or marks`);
    return { of: "graph", show: [], moves: "" };
  }
  return { of: "graph", show: show.map(([name]) => name), moves };
}
