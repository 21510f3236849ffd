// A flat graph, or a small solid one, on a plain canvas: with round lines and arrowheads.

/** @import { Colors, Graph } from "../interface.js" */
/** @import { Lens, Seen } from "./lens.js" */
/** @import { Pen } from "./pen.js" */
import { clamp } from "../dom.js";
import { circle, segment } from "./pen.js";

/** A solid graph is drawn from the back in this many slices, each stronger than the last. */
const SLICES = 6;

export const OUT_OF_REACH = "#8b919c";

/**
 * @param {Graph} graph
 * @param {Colors} colors
 * @param {number} node
 */
export function colorOf({ shades, range }, colors, node) {
  return (range ? colors.scale : colors.copies)[shades[node]] ?? OUT_OF_REACH;
}

/**
 * @param {Pen} pen
 * @param {Lens} lens
 * @param {Graph} graph
 * @param {Colors} colors
 */
export function paint(pen, lens, graph, colors) {
  const seen = graph.shades.map((_, node) => lens.see(graph.points, node));
  const step = lens.step * 2 ** graph.hidden;
  const isFlat = graph.dimensions === 2;
  // With more pegs, more lines cross in the same room.
  const weight = isFlat ? 0.4 : 0.78 / graph.dimensions;
  const width = clamp(Math.sqrt(step) * weight, 0.9, 3.5);
  /** @type {Record<"lines" | "dots", Map<string, Path2D>>[]} */
  const slices = Array.from({ length: SLICES }, () => ({ lines: new Map(), dots: new Map() }));
  /** @type {(kind: "lines" | "dots", color: string, nearness: number) => Path2D} */
  const path = (kind, color, nearness) => {
    const slice = isFlat ? SLICES : Math.floor((0.55 + 0.7 * nearness) * SLICES);
    const paths = slices[clamp(slice, 0, SLICES - 1)][kind];
    const found = paths.get(color) ?? new Path2D();
    paths.set(color, found);
    return found;
  };
  /** @type {(pairs: number[], color: string | null, draw: typeof segment) => void} */
  const join = (pairs, color, draw) => {
    for (let at = 0; at < pairs.length; at += 2) {
      const [from, to] = [seen[pairs[at]], seen[pairs[at + 1]]];
      draw(
        from,
        to,
        path("lines", color ?? colorOf(graph, colors, pairs[at]), (from[2] + to[2]) / 2),
      );
    }
  };
  join(graph.edges, null, segment);
  join(graph.links, graph.range ? null : colors.link, segment);
  if (step > 14) join(graph.one_way, null, arrowhead);
  if (step > 9 || graph.range) {
    seen.forEach((place, node) => {
      circle(
        place,
        (step > 9 ? 1.7 : 1) * width,
        path("dots", colorOf(graph, colors, node), place[2]),
      );
    });
  }
  slices.forEach(({ lines, dots }, slice) => {
    const alpha = 0.25 + (0.75 * slice) / (SLICES - 1);
    for (const [color, path] of lines) pen.stroke(path, color, width, alpha);
    for (const [color, path] of dots) pen.fill(path, color, alpha);
  });
}

/**
 * @param {Seen} from
 * @param {Seen} to
 */
function arrowhead(from, to, path = new Path2D()) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const share = Math.min(0.14, 5 / Math.hypot(dx, dy));
  const [x, y] = [from[0] + dx * (0.5 + share / 2), from[1] + dy * (0.5 + share / 2)];
  path.moveTo(x - share * (dx + dy), y - share * (dy - dx));
  path.lineTo(x, y);
  path.lineTo(x - share * (dx - dy), y - share * (dy + dx));
  return path;
}
