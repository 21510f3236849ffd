// What is drawn over the graph: trails, solutions, labels, start, goal and the player's dot.

/** @import { Bundle, Graph, Point, Ring, Spot } from "../interface.js" */
/** @import { Session } from "../session.js" */
/** @import { Lens } from "./lens.js" */
/** @import { Pen } from "./pen.js" */
import { clamp } from "../dom.js";
import { colorOf } from "./painter.js";
import { circle, diamond, segment } from "./pen.js";

/**
 * @typedef {object} Layers
 * @property {Graph | null} graph
 * @property {Bundle | null} bundle
 * @property {Ring[] | null} middles
 */

/** The colours of the marks. The style sheet's `--accent`, `--warn` and `--bad` match them. */
const TONES = {
  light: { accent: "#6d3be0", warn: "#a85f00", bad: "#c42b2b" },
  dark: { accent: "#b79bff", warn: "#f5b544", bad: "#ff8585" },
};

/** The most nodes of a solid graph that are labelled: more would hide each other. */
const MOST_LABELLED = 16;

/**
 * @param {Pen} pen
 * @param {Lens} lens
 * @param {Session} session
 * @param {Layers} layers
 * @param {Point} dot Where the player's dot is, on its way to their state.
 */
export function mark(pen, lens, session, { graph, bundle, middles }, dot) {
  const { colors, setup, course, hint } = session;
  const { paper, ink } = colors;
  const { accent, warn, bad } = TONES[session.theme];
  const width = clamp(0.62 * Math.sqrt(lens.step), 2.5, 5);

  if (bundle) {
    const path = new Path2D();
    for (const [from, to] of bundle.edges) segment(lens.see(from), lens.see(to), path);
    const isDense = bundle.edges.length > 200;
    pen.stroke(path, accent, isDense ? width / 2 : 1.8 * width, isDense ? 0.7 : 0.6);
  }
  drawCourse(pen, lens, session, dot, width);
  if (hint) pen.stroke(segment(lens.see(dot), lens.see(hint.point)), accent, width + 1);

  const hasLabels = graph ? drawLabels(pen, lens, session, graph) : false;

  /** @type {(point: Point, color: string, fill: string, shape?: typeof circle) => void} */
  const ring = (point, color, fill, shape = circle) => {
    const seen = lens.see(point);
    const path = hasLabels ? pen.box(setup.goal, seen, 4) : shape(seen, 6);
    if (!hasLabels) pen.fill(path, fill);
    if (hasLabels && fill !== paper) pen.fill(path, fill, 0.25);
    pen.stroke(path, color, 2.5);
  };
  /** @type {(point: Point | undefined, text: string, color: string, side: number) => void} */
  const flag = (point, text, color, side) => {
    if (!point?.length) return;
    const [x, y] = lens.see(point);
    const look = { ink: paper, fill: color, edge: color };
    if (!hasLabels) ring(point, color, paper);
    pen.label(text, [x, y + side * 23], look);
  };
  for (const { point, regular } of middles ?? []) ring(point, ink, regular ? ink : paper, diamond);
  if (hint) ring(hint.point, accent, paper);
  /** @param {Point} point Above a state in the upper half, and below one in the lower. */
  const outwards = (point) =>
    point.length && lens.see(point)[1] > lens.see(point.map(() => 0))[1] ? 1 : -1;
  if (setup.start.state !== setup.goal)
    flag(setup.start.point, "Start", ink, outwards(setup.start.point));
  flag(setup.goal_point, "Goal", ink, outwards(setup.goal_point));
  const { first_detour, first_illegal } = course.grade ?? {};
  if (first_detour) flag(course.spot(first_detour)?.point, "Detour", warn, -1);
  if (first_illegal) flag(course.spot(course.length)?.point, "Illegal move", bad, 1);

  const seen = lens.see(dot);
  pen.fill(hasLabels ? pen.box(session.spot.state, seen, 7) : circle(seen, 15), accent, 0.22);
  if (hasLabels) {
    pen.label(session.spot.state, seen, { ink: paper, fill: accent, edge: accent });
  } else {
    pen.fill(circle(seen, 7.5), accent);
    pen.stroke(circle(seen, 7.5), paper, 2);
  }
}

/**
 * Writes each node's state, if there is room.
 * @param {Pen} pen
 * @param {Lens} lens
 * @param {Session} session
 * @param {Graph} graph
 */
function drawLabels(pen, lens, { setup, colors }, graph) {
  const isCrowded = graph.dimensions > 2 && graph.states.length > MOST_LABELLED;
  if (graph.hidden || isCrowded || lens.step < 7.5 * setup.disks + 26) return false;
  graph.states.forEach((state, node) => {
    const [seen, edge] = [lens.see(graph.points, node), colorOf(graph, colors, node)];
    if (lens.shows(seen, 150))
      pen.label(state, seen, { ink: colors.ink, fill: colors.paper, edge });
  });
  return true;
}

/**
 * The moves done as a bold line, and those to come as a faint one.
 * @param {Pen} pen
 * @param {Lens} lens
 * @param {Session} session
 * @param {Point} dot
 * @param {number} width
 */
function drawCourse(pen, lens, { course, at, colors, view }, dot, width) {
  const { whole, stretch, skip, length } = course;
  const isTour = view.mode === "tour";
  /** @type {(spots: Spot[], first: number, stride: number) => void} */
  const draw = (spots, first, stride) => {
    const ahead = new Path2D();
    /** @type {Map<string, Path2D>} */
    const done = new Map();
    let last = lens.see(spots[0].point);
    let span = 0;
    for (let index = 1; index < spots.length; index++) {
      const [move, seen] = [first + index * stride, lens.see(spots[index].point)];
      span = Math.hypot(seen[0] - last[0], seen[1] - last[1]);
      // An outline cuts corners, which would show once its pieces are long.
      if (stride > 1 && span > 24) return;
      if (move <= at) {
        const shade = Math.floor((move / (length + 1)) * colors.scale.length);
        const color = isTour ? colors.scale[shade] : colors.ink;
        done.set(color, segment(last, move === at ? lens.see(dot) : seen, done.get(color)));
      } else {
        segment(last, seen, ahead);
      }
      last = seen;
    }
    const bold = isTour ? clamp(0.45 * span, 1, width) : width;
    pen.stroke(ahead, colors.ink, 0.7 * bold, isTour ? 0.2 : 0.4);
    for (const [color, path] of done) pen.stroke(path, color, bold);
  };
  if (!course.isWhole) draw(whole.spots, 0, whole.stride);
  draw(stretch.spots, skip, 1);
}
