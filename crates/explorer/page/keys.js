// Keys that work anywhere on the page, but for fields and dialogs.

/** @import { Session } from "./session.js" */
import { button } from "./dom.js";

/** The button that each key presses. */
const BUTTONS = new Map([
  ["h", "hint"],
  ["z", "undo"],
  ["y", "redo"],
  ["r", "restart"],
  ["p", "play"],
  ["?", "help-open"],
]);

/** @param {Session} session */
export function connectKeys(session) {
  addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey, altKey, shiftKey } = event;
    const key = event.key.toLowerCase();
    if (altKey || (target instanceof Element && target.closest("dialog, input[type=text]"))) return;
    if ((ctrlKey || metaKey) && key !== "z" && key !== "y") return;
    const id = key === "z" && shiftKey ? "redo" : BUTTONS.get(key);
    if (id) {
      button(id).click();
    } else if (Number(key) >= 1 && Number(key) <= session.setup.pegs) {
      session.choose(Number(key));
    } else {
      if (key === "escape") session.drop(null);
      return;
    }
    event.preventDefault();
  });
}
