// A large solid graph in three draw calls. It is sent to the graphics card once, and turning it
// changes only the uniforms.

/** @import { Colors, Graph } from "../interface.js" */
/** @import { Lens } from "./lens.js" */
import { changes, clamp } from "../dom.js";
import * as three from "../vendor/three.js";
import { DIMENSIONS } from "./lens.js";
import { OUT_OF_REACH } from "./painter.js";

const vertexShader = `
  in vec4 position, beyond;
  in vec3 color;
  uniform vec4 axes[6], view, tint;
  uniform float size, strength;
  out vec4 paint;
  void main() {
    vec3 seen;
    for (int i = 0; i < 3; i++) seen[i] = dot(axes[2 * i], position) + dot(axes[2 * i + 1], beyond);
    gl_Position = vec4((seen.xy - view.xy) * view.zw, 0.0, 1.0);
    gl_PointSize = size;
    paint = vec4(mix(color, tint.rgb, tint.a), strength * clamp(0.65 + 0.6 * seen.z, 0.2, 1.0));
  }`;

const fragmentShader = `
  precision mediump float;
  in vec4 paint;
  out vec4 pixel;
  void main() {
    #ifdef ROUND
      if (length(gl_PointCoord - 0.5) > 0.5) discard;
    #endif
    pixel = paint;
  }`;

/** @param {string} color */
const bytes = (color) => [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));

export class Cloud {
  #axes = { value: new Float32Array(3 * DIMENSIONS) };
  #view = { value: [0, 0, 1, 1] };
  #size = { value: 1 };
  #edges = new three.LineSegments(undefined, this.#material({}));
  #links = new three.LineSegments(undefined, this.#material({}));
  #nodes = new three.Points(undefined, this.#material({ ROUND: true }));
  #scene = new three.Scene().add(this.#edges, this.#links, this.#nodes);
  #camera = new three.Camera();
  #hasNewGraph = changes();
  #hasNewSize = changes();

  /** @param {HTMLCanvasElement} canvas Throws if it has no WebGL. */
  constructor(canvas) {
    const context = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!context) throw new Error("a graph this large needs WebGL, which this browser lacks");
    this.renderer = new three.WebGLRenderer({ canvas, context, alpha: true });
    this.renderer.setClearAlpha(0);
    this.renderer.sortObjects = false;
    for (const object of this.#scene.children) object.frustumCulled = false;
  }

  /** @param {Record<string, boolean>} defines */
  #material(defines) {
    const own = { tint: { value: [0, 0, 0, 0] }, strength: { value: 1 } };
    const uniforms = { axes: this.#axes, view: this.#view, size: this.#size, ...own };
    const look = { glslVersion: three.GLSL3, transparent: true, depthTest: false };
    return new three.RawShaderMaterial({
      vertexShader,
      fragmentShader,
      defines,
      uniforms,
      ...look,
    });
  }

  /**
   * @param {Lens} lens
   * @param {Graph} graph
   * @param {Colors} colors
   */
  draw(lens, graph, colors) {
    const { width, height, scale, step } = lens;
    if (this.#hasNewGraph(graph, colors)) this.#load(graph, colors);
    if (this.#hasNewSize(width, height, devicePixelRatio)) {
      this.renderer.setDrawingBufferSize(width, height, devicePixelRatio);
    }
    this.#axes.value.set(lens.axes.flat());
    this.#view.value = [lens.x, lens.y, (2 * scale) / width, (2 * scale) / height];
    this.#size.value = clamp(step / 3, 1, 5) * devicePixelRatio;
    // The more lines cross a pixel, the fainter each must be for the shape to show through.
    const strength = clamp(
      (0.2 * scale * devicePixelRatio) / Math.sqrt(graph.edges.length),
      0.06,
      0.9,
    );
    this.#edges.material.uniforms.strength.value = strength;
    this.#links.material.uniforms.strength.value = 0.6 * strength;
    this.#nodes.material.uniforms.strength.value = Math.min(1, 3 * strength);
    this.renderer.render(this.#scene, this.#camera);
  }

  /**
   * @param {Graph} graph
   * @param {Colors} colors
   */
  #load({ points, dimensions, shades, range, edges, links }, colors) {
    const halves = [0, 1].map(() => new Float32Array(4 * shades.length));
    const paints = new Uint8Array(3 * shades.length);
    const palette = [OUT_OF_REACH, ...(range ? colors.scale : colors.copies)].map(bytes);
    shades.forEach((shade, node) => {
      paints.set(palette[shade + 1], 3 * node);
      for (let axis = 0; axis < dimensions; axis++) {
        halves[axis >> 2][4 * node + (axis & 3)] = points[node * dimensions + axis];
      }
    });
    const [position, beyond] = halves.map((half) => new three.BufferAttribute(half, 4));
    const color = new three.BufferAttribute(paints, 3, true);
    [this.#edges, this.#links, this.#nodes].forEach((object, index) => {
      const pairs = [edges, links][index];
      object.geometry.dispose();
      object.geometry = new three.BufferGeometry();
      object.geometry.attributes = { position, beyond, color };
      if (pairs) object.geometry.setIndex(new three.BufferAttribute(new Uint32Array(pairs), 1));
    });
    const tint = bytes(colors.link).map((byte) => byte / 255);
    this.#links.material.uniforms.tint.value = [...tint, range ? 0 : 1];
  }
}
