// The controls for pegs, disks, rules, start and goal.

/** @import { Session } from "./session.js" */
import { NEW_GAME } from "./address.js";
import { Board } from "./board.js";
import { button, changes, enable, find, make, part, write } from "./dom.js";

/** @param {Session} session */
export function connectPuzzle(session) {
  connectCount(session, "pegs");
  connectCount(session, "disks");
  connectRules(session);
  connectEnd(session, "from");
  connectEnd(session, "to");
}

/** @param {string} rules */
const isCustom = (rules) => rules.includes(">");

/**
 * @param {Session} session
 * @param {"pegs" | "disks"} name
 */
function connectCount(session, name) {
  const [least, most] = session.setup.limits[name];
  /** @param {number} change */
  const add = (change) => {
    const view = session.coming ?? session.view;
    const count = (view[name] ?? least) + change;
    // Custom arcs are drawn for one number of pegs, and mean little on another.
    const rules = name === "pegs" && isCustom(view.rules) ? "complete" : view.rules;
    if (count >= least && count <= most) session.resize({ [name]: count, rules });
  };
  button(`${name}-fewer`).onclick = () => add(-1);
  button(`${name}-more`).onclick = () => add(1);
  session.watch(() => {
    write(`${name}-count`, `${session.setup[name]}`);
    enable(`${name}-fewer`, session.setup[name] > least);
    enable(`${name}-more`, session.setup[name] < most);
  });
}

/** @param {Session} session */
function connectRules(session) {
  const [dialog, table] = [find("rules", HTMLDialogElement), part("arcs")];
  const presets = [...part("presets").querySelectorAll("button")];
  const boxes = () => [...table.querySelectorAll("input")];
  button("rules-open").onclick = () => dialog.showModal();
  for (const preset of presets) {
    preset.onclick = () => session.open({ ...NEW_GAME, rules: preset.value });
  }
  table.onchange = ({ target }) => {
    const arcs = boxes().flatMap((box) => (box.checked ? [[...box.value].join(">")] : []));
    if (arcs.length) session.open({ ...NEW_GAME, rules: arcs.join(",") });
    else if (target instanceof HTMLInputElement) target.checked = true;
  };

  const [hasNewPegs, hasNewRules] = [changes(), changes()];
  session.watch(() => {
    const { pegs, rules, arcs } = session.setup;
    if (hasNewPegs(pegs)) table.replaceChildren(...arcRows(pegs));
    if (!hasNewRules(session.setup)) return;
    write("rules-name", isCustom(rules) ? "custom" : rules);
    for (const preset of presets) preset.ariaPressed = `${preset.value === rules}`;
    for (const box of boxes()) box.checked = arcs.includes(box.value);
  });
}

/** @param {number} count */
function arcRows(count) {
  const pegs = Array.from({ length: count }, (_, index) => `${index + 1}`);
  const row = (/** @type {string} */ from) => {
    const cells = pegs.map((to) => {
      const ariaLabel = `From peg ${from} to peg ${to}`;
      return make(
        "td",
        {},
        from === to ? "" : make("input", { type: "checkbox", value: from + to, ariaLabel }),
      );
    });
    return make("tr", {}, make("th", { scope: "row" }, `From ${from}`), ...cells);
  };
  const heads = pegs.map((to) => make("th", { scope: "col" }, to));
  return [make("tr", {}, make("th", {}, "To"), ...heads), ...pegs.map(row)];
}

/**
 * @param {Session} session
 * @param {"from" | "to"} end
 */
function connectEnd(session, end) {
  const field = find(end, HTMLInputElement);
  const board = new Board(find(`${end}-board`, SVGSVGElement), true);
  field.onchange = () => {
    const text = field.value.trim();
    const hasOtherDisks = /^[\d?]{2,}$/.test(text) && text.length !== session.setup.disks;
    if (hasOtherDisks) session.resize({ disks: text.length, [end]: text });
    else setEnd(session, end, text || null);
  };
  button(`${end}-here`).onclick = () => setEnd(session, end, session.spot.state);

  const isStale = changes();
  session.watch(() => {
    const { setup, colors } = session;
    if (!isStale(setup, colors, session.coming)) return;
    const state = end === "from" ? setup.start.state : setup.goal;
    if (!session.coming) field.value = state;
    board.show({ setup, colors, state });
  });
}

/**
 * Starts a new game from, or towards, a state.
 * @param {Session} session
 * @param {"from" | "to"} end
 * @param {string | null} state
 */
export function setEnd(session, end, state) {
  session.open({ ...NEW_GAME, [end]: state });
}
