// The choice of what to follow, and the controls that move along it.

/** @import { Session } from "./session.js" */
import { SPEEDS } from "./address.js";
import { button, enable, find, grouped, make, part, write } from "./dom.js";

/** The most stops of the scrubber. */
const STOPS = 1_000_000;

/** @param {Session} session */
export function connectPlayer(session) {
  const scrubber = find("scrubber", HTMLInputElement);
  const speed = find("speed", HTMLSelectElement);
  speed.append(...SPEEDS.map((rate) => make("option", { value: `${rate}` }, `${rate}/s`)));
  speed.onchange = () => session.look({ speed: Number(speed.value) });
  scrubber.oninput = () => {
    const at = Math.round((scrubber.valueAsNumber / Number(scrubber.max)) * session.course.length);
    session.isPlaying = false;
    session.seek(at);
  };
  button("undo").onclick = () => session.step(-1);
  button("redo").onclick = () => session.step(1);
  button("restart").onclick = () => session.step(-Infinity);
  button("play").onclick = () => {
    if (!session.course.length) return;
    if (!session.isPlaying && session.at === session.course.length) session.seek(0);
    session.update({ isPlaying: !session.isPlaying });
  };
  button("mode-play").onclick = () => session.open({ mode: "play", at: null, story: "" });
  button("mode-shortest").onclick = () =>
    session.open({ mode: "shortest", at: 0, story: "" }, true);
  button("mode-tour").onclick = () => {
    const { pegs, rules, from, to } = session.view;
    const fits = pegs === 3 && !from && !to && (rules === "complete" || rules === "linear");
    if (!fits) session.resize({ pegs: 3, rules: "linear" });
    session.open({ mode: "tour", at: 0, story: "" }, true);
  };

  let frame = 0;
  /** @param {number} since When the last move was due. */
  const run = (since) => {
    frame = requestAnimationFrame((now) => {
      const interval = 1000 / session.view.speed;
      // A hidden tab gets no frames, and should not leap ahead on its return.
      const due = Math.floor(Math.min(now - since, Math.max(interval, 250)) / interval);
      if (due > 0) session.seek(session.at + due);
      if (session.at === session.course.length) session.update({ isPlaying: false });
      if (session.isPlaying) run(due > 0 ? now - ((now - since) % interval) : since);
    });
  };

  session.watch(() => {
    const { at, course, isPlaying, view } = session;
    if (isPlaying && !frame) run(performance.now());
    if (!isPlaying) {
      cancelAnimationFrame(frame);
      frame = 0;
    }
    for (const tab of part("modes").children) tab.ariaPressed = `${tab.id === `mode-${view.mode}`}`;
    write("undo-label", view.mode === "play" ? "Undo" : "Back");
    write("redo-label", view.mode === "play" ? "Redo" : "Next");
    enable("undo", at > 0);
    enable("restart", at > 0);
    enable("redo", at < course.length);
    enable("play", course.length > 0);
    part("play").ariaLabel = isPlaying ? "Pause" : "Play the moves";
    part("play").classList.toggle("playing", isPlaying);
    // A screen reader could not keep up with every move of a replay.
    part("bearing").ariaLive = isPlaying ? "off" : "polite";

    const [share, stops] = [at / Math.max(1, course.length), Math.min(course.length, STOPS)];
    const place = `Move ${grouped(at)} of ${grouped(course.length)}`;
    Object.assign(scrubber, { max: stops, value: Math.round(share * stops), disabled: !stops });
    scrubber.ariaValueText = place;
    scrubber.style.setProperty("--share", `${share}`);
    write("place", place);
    speed.value = `${view.speed}`;
  });
}
