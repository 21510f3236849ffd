// The distance to the goal, the effect of the last move, and the line under the board.

/** @import { Session } from "./session.js" */
import { button, counted, enable, grouped, part, sentence, write } from "./dom.js";

const EFFECTS = { closer: "↓ Closer", sideways: "→ Sideways", farther: "↑ Farther" };

/** @param {Session} session */
export function connectStatus(session) {
  button("hint").onclick = () => session.followHint();
  button("error-close").onclick = () => session.update({ error: "" });

  session.watch(() => {
    const { bearing, lost, error } = session;
    // Until an answer comes the old figures stay, and they fade only if it is slow.
    part("bearing").ariaBusy = `${!bearing && !lost}`;
    part("busy").hidden = !session.coming;
    if (bearing || lost) {
      const distance = bearing?.distance ?? null;
      const figure = lost ? "?" : distance === null ? "∞" : grouped(distance);
      write("distance", figure);
      part("distance").classList.toggle("long", figure.length > 9);
      const unit = `${distance === 1 ? "move" : "moves"} to the goal`;
      write("distance-unit", bearing?.optimality === "presumed" ? `${unit}, presumed` : unit);
      const effect = distance === null ? null : bearing?.effect;
      write("effect", distance === 0 ? "✓ Goal" : effect ? EFFECTS[effect] : "");
      part("effect").dataset.tone = distance === 0 ? "closer" : (effect ?? "");
      enable("hint", Boolean(bearing?.hint));
    }
    write("hint-label", session.hint ? "Play it" : "Hint");
    const [text, tone] = remark(session);
    write("remark", text);
    part("remark").dataset.tone = tone;
    part("error").hidden = !error;
    write("error-text", error);
  });
}

/**
 * @param {Session} session
 * @returns {[text: string, tone: "" | "bad" | "good" | "hint"]}
 */
function remark({ objection, hint, held, bearing, lost, at, view, course, spot, isHinting }) {
  const { grade } = course;
  if (objection) return [objection, "bad"];
  if (held) return [`Holding disk ${spot.state.indexOf(`${held}`) + 1}. Choose a peg for it.`, ""];
  if (hint)
    return [`Move disk ${hint.disk} from peg ${hint.move[0]} to peg ${hint.move[1]}.`, "hint"];
  if (grade?.first_illegal === at + 1) {
    return [sentence(`move ${grouped(at + 1)} is illegal: ${grade.illegal_reason}`), "bad"];
  }
  if (grade?.first_detour === at) return [`Move ${grouped(at)} is the first detour.`, "hint"];
  if (lost) return [`The distance is not known. ${lost}`, "bad"];
  if (isHinting && !bearing) return ["Searching…", ""];
  if (bearing?.distance === null) return ["The goal cannot be reached from here.", "bad"];
  if (bearing?.distance === 0) {
    return [at ? `Solved in ${counted(at, "move")}.` : "The start is the goal.", "good"];
  }
  if (view.mode !== "play") return ["Move a disk at any time to play on from here.", ""];
  return [at ? "" : "Drag a disk, or tap or type two pegs.", ""];
}
