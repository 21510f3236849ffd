// Starting points, each of which shows one thing about the graph.

/** @import { View } from "./address.js" */
/** @import { Session } from "./session.js" */
import { USUAL } from "./address.js";
import { button, part, reducedMotion, write } from "./dom.js";

/** The disks at which the triangle stops growing, and the milliseconds between sizes. */
const [GROWN, GROWTH_TIME] = [7, 1100];

/** @type {Map<string, { text: string, view: Partial<View> }>} */
const STORIES = new Map([
  [
    "triangle",
    {
      text:
        "Every point is a way to stack the disks, and every line is a move. One more disk makes " +
        "three copies of the graph, one for each peg that it can lie on, with a single move " +
        "between each pair. Keep adding disks and Sierpiński’s triangle appears.",
      view: { disks: 1 },
    },
  ],
  [
    "tour",
    {
      text:
        "Allow moves only between neighbouring pegs, and no choice is left: the way from the " +
        "first tower to the last passes through all 81 states of four disks, each of them once.",
      view: { rules: "linear", mode: "tour", at: 0, speed: 10 },
    },
  ],
  [
    "edge",
    {
      text:
        "On three pegs the best way runs down the side of the triangle. On four, this walk along " +
        "the outer edge takes 7 moves. The two highlighted ways cross from copy to copy by a " +
        "link that looks longer, yet they take only 5.",
      view: { pegs: 4, disks: 3, moves: "14124214212414", at: 0, speed: 1, solutions: true },
    },
  ],
  [
    "irregular",
    {
      text:
        "A state is regular if each disk that rests on another rests on the next larger one. " +
        "Here, just before the largest disk moves, disk 1 lies on disk 3. Play on: the solution " +
        "still takes only 9 moves, and none takes fewer.",
      view: { pegs: 4, moves: "141213431431342414", at: 4, speed: 1, middles: true },
    },
  ],
]);

/** @param {Session} session */
export function connectStories(session) {
  let growth = 0;
  const grow = () => {
    const { story, moves } = session.view;
    const { disks } = session.setup;
    if (story !== "triangle" || moves || disks >= GROWN) clearInterval(growth);
    else if (!session.coming) session.open({ disks: disks + 1 });
  };
  for (const [story, { view }] of STORIES) {
    button(`story-${story}`).onclick = () => {
      clearInterval(growth);
      const isStill = story === "triangle" && reducedMotion.matches;
      session.open({ ...USUAL, ...view, ...(isStill && { disks: GROWN }), story }, view.at === 0);
      if (story === "triangle") growth = setInterval(grow, GROWTH_TIME);
      part("workspace").scrollIntoView();
    };
  }
  button("caption-close").onclick = () => session.look({ story: "" });

  session.watch(() => {
    const text = STORIES.get(session.view.story)?.text ?? "";
    part("caption").hidden = !text;
    write("caption-text", text);
    for (const story of STORIES.keys()) {
      part(`story-${story}`).ariaPressed = `${story === session.view.story}`;
    }
  });
}
