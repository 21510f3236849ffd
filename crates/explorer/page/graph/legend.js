// The graph's size, the switches for what is shown on it, and what its colours mean.

/** @import { Session } from "../session.js" */
/** @import { Layers } from "./marks.js" */
import { button, counted, enable, grouped, make, part, write } from "../dom.js";

/** @param {Session} session */
export function connectSwitches(session) {
  const names = /** @type {const} */ (["solutions", "middles", "distance"]);
  /** @param {string} name */
  const applies = (name) =>
    session.setup.step > 0 && (name !== "middles" || session.setup.has_middles);
  for (const name of names) {
    button(`show-${name}`).onclick = () => {
      if (applies(name)) session.look({ [name]: !session.view[name] });
      else if (session.setup.step)
        session.fail("only a game from tower to tower under complete rules has middles");
    };
  }
  session.watch(() => {
    for (const name of names) {
      enable(`show-${name}`, applies(name));
      part(`show-${name}`).ariaPressed = `${applies(name) && session.view[name]}`;
    }
    write("states", counted(session.setup.states, "state"));
  });
}

/**
 * @param {Session} session
 * @param {Layers} layers
 */
export function explain({ colors, view, course }, { graph, bundle, middles }) {
  /** @type {(className: string, background?: string) => HTMLElement} */
  const swatch = (className, background = "") => {
    const element = make("i", { className });
    element.style.background = background;
    return element;
  };
  /** @type {(Node | string)[][]} */
  const keys = [];
  /** @type {(name: string, range: number[]) => void} */
  const scale = (name, [least, most]) => {
    const bar = swatch("scale", `linear-gradient(to right, ${colors.scale})`);
    keys.push([`${name} ${grouped(least)}`, bar, grouped(most)]);
  };
  if (view.mode === "tour") scale("Move of the tour:", [0, course.length]);
  if (graph?.range) {
    scale("Moves from the start:", graph.range);
    if (graph.shades.includes(-1)) keys.push([swatch("dot"), "Out of reach"]);
  } else if (graph && view.mode !== "tour") {
    keys.push([
      "Largest disk on peg",
      ...colors.copies.map((color, peg) => make("span", {}, swatch("dot", color), `${peg + 1}`)),
    ]);
    keys.push([swatch("line", colors.link), "Its moves"]);
  }
  if (bundle) {
    const length = bundle.count === "0" ? "" : ` of ${counted(bundle.length, "move")}`;
    keys.push([swatch("line bundle"), `${counted(bundle.count, "shortest solution")}${length}`]);
  }
  if (middles) {
    const regular = middles.filter((middle) => middle.regular).length;
    const others = `${grouped(middles.length - regular)} not regular`;
    keys.push([
      swatch("middle filled"),
      counted(regular, "regular middle"),
      swatch("middle"),
      others,
    ]);
  }
  part("legend").replaceChildren(...keys.map((key) => make("li", {}, ...key)));
}
