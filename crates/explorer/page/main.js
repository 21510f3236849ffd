// Opens the view in the address, and connects each part of the page to it.

import { readAddress, USUAL, writeAddress } from "./address.js";
import { connectAttempt } from "./attempt.js";
import { button, changes, find, part, sentence, write } from "./dom.js";
import { GraphPanel } from "./graph/panel.js";
import { connectBoard } from "./hands.js";
import { connectKeys } from "./keys.js";
import { connectPlayer } from "./player.js";
import { connectPuzzle } from "./puzzle.js";
import { connectSave } from "./save.js";
import { load, Session } from "./session.js";
import { connectStatus } from "./status.js";
import { connectStories } from "./stories.js";

// Browsers refuse a page that changes its address too often. After a burst of changes, each next
// one waits for some milliseconds.
const [BURST, ADDRESS_TIME] = [30, 400];

/** @param {unknown} error */
const badAddress = (error) =>
  sentence(`this address cannot be shown: ${error instanceof Error ? error.message : error}`);

async function begin() {
  try {
    return new Session(await load(readAddress(location.hash)));
  } catch (error) {
    const session = new Session(await load(USUAL));
    session.error = badAddress(error);
    return session;
  }
}

/** @param {Session} session */
function connectAddress(session) {
  const hasNewView = changes();
  hasNewView(session.view);
  let [timer, due] = [0, 0];
  const record = () => {
    timer = 0;
    if (session.coming || !hasNewView(session.view)) return;
    history.replaceState(null, "", writeAddress(session.view));
    due = Math.max(due, performance.now() - BURST * ADDRESS_TIME) + ADDRESS_TIME;
    if (due > performance.now()) timer = setTimeout(record, ADDRESS_TIME);
  };
  session.watch(() => timer || record());
  addEventListener("hashchange", () => {
    try {
      session.open(readAddress(location.hash));
    } catch (error) {
      session.update({ error: badAddress(error) });
    }
  });
}

/** @param {Session} session */
function connectTheme(session) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  /** @param {boolean} isDark */
  const choose = (isDark) => {
    const theme = isDark ? "dark" : "light";
    document.documentElement.style.colorScheme = theme;
    session.update({ theme });
  };
  system.onchange = () => choose(system.matches);
  button("theme").onclick = () => choose(session.theme === "light");
  choose(system.matches);
}

try {
  const session = await begin();
  connectTheme(session);
  connectStories(session);
  connectAttempt(session);
  connectPuzzle(session);
  connectStatus(session);
  connectPlayer(session);
  connectBoard(session);
  connectKeys(session);
  connectSave(session);
  connectAddress(session);
  new GraphPanel(session);
  button("help-open").onclick = () => find("help", HTMLDialogElement).showModal();
} catch (error) {
  part("busy").hidden = true;
  part("error").hidden = false;
  write("error-text", sentence(error));
}
