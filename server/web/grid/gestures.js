// The mouse, fingers and keys on the grid: dragging, panning, zooming and choosing a pixel.

import { button, layer, plainKey } from "../dom.js";
import { state, update } from "../state.js";
import { focusSelected, grainOf, handleAt } from "./handles.js";
import { addVertex, moveVertex, removeVertex, selectVertex } from "./vertex_edits.js";
import { arrowStep } from "./viewport.js";

/** @import { Point } from "../state.js" */
/** @import { Viewport } from "./viewport.js" */

const CLICK_RADIUS = 4;
const ZOOM_STEP = 1.5;

/** @param {MouseEvent} event @returns {Point} */
function stagePoint({ clientX, clientY }) {
  const { left, top } = layer("overlay").getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** What happens from the first pointer down to the last one up. */
class Gesture {
  /** @type {Map<number, Point>} */
  pointers = new Map();
  travelled = false;

  /**
   * @param {Viewport} view
   * @param {PointerEvent} event
   */
  constructor(view, event) {
    this.view = view;
    this.start = stagePoint(event);
    this.handle = handleAt(event.target);
    this.edited = this.handle?.midpoint ?? false;
    if (this.handle) selectVertex(this.handle.ring, this.handle.index);
    if (this.edited) addVertex();
  }

  /** @param {PointerEvent} event */
  move(event) {
    const before = this.pointers.get(event.pointerId);
    const point = stagePoint(event);
    if (!before || !(this.travelled ||= distance(point, this.start) > CLICK_RADIUS)) return;
    this.pointers.set(event.pointerId, point);
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) this.view.zoomBy(distance(point, other) / (distance(before, other) || 1), other);
    else if (this.handle) this.drag(point, grainOf(event));
    else this.view.panBy(point.x - before.x, point.y - before.y);
  }

  /**
   * @param {Point} point
   * @param {number} grain
   */
  drag(point, grain) {
    update({ dragging: true });
    const { x, y } = this.view.toScene(point);
    const snapped = { x: Math.round(x / grain) * grain, y: Math.round(y / grain) * grain };
    this.edited = moveVertex(snapped, this.edited) || this.edited;
  }

  finish() {
    if (!this.travelled && !this.edited) update({ pixel: this.view.pixelAt(this.start) });
    if (this.handle) focusSelected();
  }
}

/**
 * @param {Viewport} view
 * @param {() => void} redraw
 */
function followPointers(view, redraw) {
  const overlay = layer("overlay");
  /** @type {Gesture | null} */
  let gesture = null;
  overlay.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    gesture ??= new Gesture(view, event);
    gesture.pointers.set(event.pointerId, stagePoint(event));
    overlay.setPointerCapture(event.pointerId);
  });
  overlay.addEventListener("pointermove", (event) => {
    if (!gesture) return;
    gesture.move(event);
    redraw();
  });
  /** @param {PointerEvent} event */
  const release = ({ pointerId, type }) => {
    if (!gesture?.pointers.delete(pointerId) || gesture.pointers.size > 0) return;
    update({ dragging: false });
    if (type === "pointerup") gesture.finish();
    gesture = null;
  };
  overlay.addEventListener("pointerup", release);
  overlay.addEventListener("pointercancel", release);
  overlay.addEventListener("contextmenu", (event) => {
    const handle = handleAt(event.target);
    if (!handle || handle.midpoint) return;
    event.preventDefault();
    // A finger that rests on a vertex is about to drag it.
    if (gesture) return;
    selectVertex(handle.ring, handle.index);
    removeVertex();
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {Viewport} view
 */
function pressOnPixels(event, view) {
  const step = arrowStep(plainKey(event), view.frame);
  if (event.key === "Escape") update({ pixel: null });
  if (!step) return;
  event.preventDefault();
  const { width, height } = view.frame;
  const stride = state.pixel ? (event.shiftKey ? 10 : 1) : 0;
  const from = state.pixel ?? { x: width >> 1, y: height >> 1 };
  const pixel = {
    x: Math.min(Math.max(from.x + step.x * stride, 0), width - 1),
    y: Math.min(Math.max(from.y + step.y * stride, 0), height - 1),
  };
  update({ pixel });
}

/**
 * @param {Viewport} view
 * @param {() => void} redraw
 */
function offerZoom(view, redraw) {
  /** @param {number} factor */
  const zoom = (factor) =>
    view.zoomBy(factor, state.pixel ? view.middleOf(state.pixel) : undefined);
  const commands = [
    { id: "zoom-in", keys: ["+", "="], run: () => zoom(ZOOM_STEP) },
    { id: "zoom-out", keys: ["-"], run: () => zoom(1 / ZOOM_STEP) },
    { id: "zoom-fit", keys: ["0"], run: () => view.fit() },
  ];
  for (const { id, keys, run } of commands) {
    button(id).addEventListener("click", () => {
      run();
      redraw();
    });
    layer("overlay").addEventListener("keydown", (event) => {
      if (keys.includes(plainKey(event))) button(id).click();
    });
  }
  /** @param {WheelEvent} event */
  const turn = (event) => {
    event.preventDefault();
    // A pinch on a touchpad arrives as small turns with Ctrl held.
    const amount = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    view.zoomBy(ZOOM_STEP ** -Math.min(Math.max(amount / 200, -1), 1), stagePoint(event));
    redraw();
  };
  layer("overlay").addEventListener("wheel", turn, { passive: false });
}

/**
 * @param {Viewport} view
 * @param {() => void} redraw
 */
export function startGestures(view, redraw) {
  followPointers(view, redraw);
  offerZoom(view, redraw);
  layer("pixels").addEventListener("keydown", (event) => pressOnPixels(event, view));
}
