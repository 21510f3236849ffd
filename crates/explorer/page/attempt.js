// Pasting an attempt, and its grade.

/** @import { Grade } from "./interface.js" */
/** @import { Session } from "./session.js" */
import { button, changes, counted, find, grouped, part, sentence, write } from "./dom.js";

/** Characters. The address holds the text, and browsers limit its length. */
const LONGEST = 500_000;

const VERDICTS = {
  optimal: "Optimal",
  solved: "Solved",
  unfinished: "Unfinished",
  illegal: "Illegal",
  unreadable: "Unreadable",
};

const FORMS = {
  complete: "",
  cut_off: "The text is cut off.",
  elided: "The text leaves moves out.",
  program: "The text is a program, which is never run.",
  none: "No moves were found in the text.",
};

/** @param {Session} session */
export function connectAttempt(session) {
  const dialog = find("attempt", HTMLDialogElement);
  const [text, notation] = [
    find("attempt-text", HTMLTextAreaElement),
    find("notation", HTMLSelectElement),
  ];
  button("mode-attempt").onclick = () => {
    const { pegs, disks, start, goal } = session.setup;
    write(
      "attempt-puzzle",
      `${counted(disks, "disk")} on ${pegs} pegs, from ${start.state} to ${goal}`,
    );
    text.value ||= session.view.attempt;
    notation.value = session.view.notation;
    dialog.showModal();
    text.select();
  };
  text.oninput = () => {
    const limit = `At most ${grouped(LONGEST)} characters. “hanoi check” grades longer texts.`;
    text.setCustomValidity(text.value.length > LONGEST ? limit : "");
  };
  find("attempt-form", HTMLFormElement).onsubmit = () => {
    session.open(
      { mode: "attempt", attempt: text.value, notation: notation.value, at: 0, story: "" },
      true,
    );
  };
  /** @param {number} at */
  const jump = (at) => session.step(at - session.at);
  button("detour").onclick = () => jump(session.course.grade?.first_detour ?? 0);
  button("illegal").onclick = () => jump(session.course.length);

  const hasNewGrade = changes();
  session.watch(() => {
    const { grade, length } = session.course;
    if (!hasNewGrade(grade)) return;
    part("report").hidden = !grade;
    /** @type {[id: string, name: string, move: number | null | undefined][]} */
    const faults = [
      ["detour", "First detour", grade?.first_detour],
      ["illegal", "First illegal move", grade?.first_illegal],
    ];
    for (const [id, name, move] of faults) {
      part(id).hidden = part(`${id}-tick`).hidden = !move;
      if (!move) continue;
      write(id, `${name}: ${grouped(move)}`);
      part(`${id}-tick`).style.setProperty("--share", `${Math.min(1, move / length)}`);
    }
    if (!grade) return;
    write("verdict", VERDICTS[grade.verdict]);
    part("verdict").dataset.tone = grade.verdict;
    write("summary", summary(grade));
  });
}

/** @param {Grade} grade */
function summary({
  moves,
  optimal_length,
  optimality,
  answer_form,
  read_from_0,
  draft,
  drafts,
  note,
}) {
  const shortest = optimality === "presumed" ? "presumed shortest" : "shortest";
  const best =
    optimal_length === null ? "" : `; the ${shortest} solution has ${grouped(optimal_length)}`;
  const parts = [
    moves > 0 && `${counted(moves, "move")}${best}.`,
    FORMS[answer_form],
    draft && drafts > 1 && `This is draft ${draft} of ${drafts}.`,
    read_from_0 && "Its pegs were taken to count from 0.",
    note && answer_form !== "none" && sentence(note),
  ];
  return parts.filter(Boolean).join(" ");
}
