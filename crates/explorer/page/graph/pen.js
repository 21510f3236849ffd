// Lines, dots and labels on a canvas, in CSS pixels.

/** @import { Lens, Seen } from "./lens.js" */

export class Pen {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.family = getComputedStyle(canvas).fontFamily;
  }

  /** @param {Lens} lens */
  clear({ width, height }) {
    const { canvas, context } = this;
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
    }
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineCap = context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.font = `600 11px ${this.family}`;
  }

  /**
   * @param {Path2D} path
   * @param {string} color
   * @param {number} width
   */
  stroke(path, color, width, alpha = 1) {
    Object.assign(this.context, { strokeStyle: color, lineWidth: width, globalAlpha: alpha });
    this.context.stroke(path);
  }

  /**
   * @param {Path2D} path
   * @param {string} color
   */
  fill(path, color, alpha = 1) {
    Object.assign(this.context, { fillStyle: color, globalAlpha: alpha });
    this.context.fill(path);
  }

  /**
   * The rounded box that holds a text, with some more room round it.
   * @param {string} text
   * @param {number[]} centre
   */
  box(text, [x, y], room = 0) {
    const half = Math.max(9, this.context.measureText(text).width / 2 + 5) + room;
    const box = new Path2D();
    box.roundRect(x - half, y - 9 - room, 2 * half, 18 + 2 * room, 9 + room);
    return box;
  }

  /**
   * Text in its box.
   * @param {string} text
   * @param {number[]} centre
   * @param {{ ink: string, fill: string, edge: string }} look
   */
  label(text, [x, y], { ink, fill, edge }) {
    const box = this.box(text, [x, y]);
    this.fill(box, fill);
    this.stroke(box, edge, 1.5);
    this.context.fillStyle = ink;
    this.context.fillText(text, x, y + 0.5);
  }
}

/**
 * @param {Seen} centre
 * @param {number} radius
 */
export function circle([x, y], radius, path = new Path2D()) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/**
 * @param {Seen} centre
 * @param {number} radius
 */
export function diamond([x, y], radius) {
  const r = 1.2 * radius;
  return new Path2D(`M${x - r} ${y}L${x} ${y - r}L${x + r} ${y}L${x} ${y + r}Z`);
}

/**
 * @param {Seen} from
 * @param {Seen} to
 */
export function segment(from, to, path = new Path2D()) {
  path.moveTo(from[0], from[1]);
  path.lineTo(to[0], to[1]);
  return path;
}
