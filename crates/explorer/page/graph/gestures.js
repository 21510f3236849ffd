// Dragging, pinching, the wheel and keys, as movements of the camera.

/**
 * @typedef {object} Handles
 * @property {(dx: number, dy: number, isPan: boolean) => void} drag
 * @property {(factor: number, x?: number, y?: number) => void} zoom
 * @property {(x: number, y: number) => void} hover
 * @property {(x: number, y: number, reach: number) => void} tap
 * @property {() => void} leave
 * @property {() => void} reset
 */

/** Pixels that a pointer must travel before a press becomes a drag. */
const SLACK = 5;

/** The drag that each arrow key stands for. */
const ARROWS = new Map([
  ["ArrowLeft", [30, 0]],
  ["ArrowRight", [-30, 0]],
  ["ArrowUp", [0, 30]],
  ["ArrowDown", [0, -30]],
]);

/**
 * @param {HTMLElement} surface
 * @param {Handles} handles
 */
export function connectGestures(surface, handles) {
  /** @type {Map<number, { x: number, y: number }>} */
  const pointers = new Map();
  let travelled = 0;

  surface.onpointerdown = ({ pointerId, offsetX, offsetY, button }) => {
    if (button !== 0) return;
    travelled = pointers.size ? Infinity : 0;
    pointers.set(pointerId, { x: offsetX, y: offsetY });
    surface.setPointerCapture(pointerId);
  };
  surface.onpointermove = ({ pointerId, offsetX: x, offsetY: y, shiftKey }) => {
    const last = pointers.get(pointerId);
    if (!last) return handles.hover(x, y);
    const [dx, dy] = [x - last.x, y - last.y];
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    pointers.set(pointerId, { x, y });
    travelled += Math.hypot(dx, dy);
    if (other) {
      const [before, after] = [last, { x, y }].map((at) =>
        Math.hypot(at.x - other.x, at.y - other.y),
      );
      handles.drag(dx / 2, dy / 2, true);
      handles.zoom((after + 1) / (before + 1), (x + other.x) / 2, (y + other.y) / 2);
    } else if (travelled > SLACK) {
      handles.drag(dx, dy, shiftKey);
    }
  };
  surface.onpointerup = ({ pointerId, offsetX, offsetY, pointerType }) => {
    const reach = pointerType === "mouse" ? 14 : 26;
    if (pointers.delete(pointerId) && travelled <= SLACK) handles.tap(offsetX, offsetY, reach);
  };
  surface.onpointercancel = ({ pointerId }) => pointers.delete(pointerId);
  surface.onpointerleave = handles.leave;

  /** @param {WheelEvent} event A touchpad's pinch comes as the wheel with Ctrl. */
  const wheel = (event) => {
    event.preventDefault();
    handles.zoom(
      Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)),
      event.offsetX,
      event.offsetY,
    );
  };
  surface.addEventListener("wheel", wheel, { passive: false });

  surface.onkeydown = (event) => {
    const arrow = ARROWS.get(event.key);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) handles.drag(arrow[0], arrow[1], event.shiftKey);
    else if (event.key === "+" || event.key === "=") handles.zoom(2);
    else if (event.key === "-") handles.zoom(0.5);
    else if (event.key === "0") handles.reset();
    else if (event.key === "Enter")
      handles.tap(surface.clientWidth / 2, surface.clientHeight / 2, Infinity);
    else return;
    event.preventDefault();
  };
}
