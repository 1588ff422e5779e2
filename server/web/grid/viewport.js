// The map between scene coordinates and the stage. Each pixel's cell is centred on its sample, so
// a cell is painted exactly when the outline encloses its middle.

/** @import { Point } from "../state.js" */

/**
 * @typedef {object} Frame
 * @property {number} width
 * @property {number} height
 * @property {boolean} flipped whether y runs upward
 * @property {number} sample how far a pixel's sample is from its corner: 0 or ½
 */

export const RULER = { left: 38, top: 24 };
const MARGIN = 18;
// Under the picture, for the values of the crossings.
const FOOT = 16;
const LARGEST_ZOOM = 160;

export class Viewport {
  /** @type {Frame} */
  frame = { width: 1, height: 1, flipped: false, sample: 0 };
  /** The stage's size. */
  width = 0;
  height = 0;
  /** The side of a cell, and the picture's top left corner, on the stage. */
  zoom = 1;
  left = 0;
  top = 0;
  /** Whether it should go on showing the whole picture when the stage changes size. */
  fitted = true;

  get #fittingZoom() {
    const across = (this.width - RULER.left - 2 * MARGIN) / this.frame.width;
    const down = (this.height - RULER.top - FOOT - 2 * MARGIN) / this.frame.height;
    const zoom = Math.max(Math.min(across, down, LARGEST_ZOOM), 0.001);
    return zoom >= 6 ? Math.floor(zoom) : zoom;
  }

  fit() {
    this.zoom = this.#fittingZoom;
    this.left = Math.round((this.width + RULER.left - this.zoom * this.frame.width) / 2);
    this.top = Math.round((this.height + RULER.top - FOOT - this.zoom * this.frame.height) / 2);
    this.fitted = true;
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed] the point of the stage that stays where it is
   */
  zoomBy(factor, fixed = { x: this.width / 2, y: this.height / 2 }) {
    const zoom = Math.min(Math.max(this.zoom * factor, this.#fittingZoom / 8), LARGEST_ZOOM);
    const change = zoom / this.zoom - 1;
    this.zoom = zoom;
    this.panBy((this.left - fixed.x) * change, (this.top - fixed.y) * change);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  panBy(x, y) {
    this.left += x;
    this.top += y;
    this.fitted = false;
  }

  /** Pans no further than it takes to bring a point of the stage into view. @param {Point} point */
  reveal({ x, y }) {
    const room = Math.min(this.zoom / 2, MARGIN);
    const across = Math.max(RULER.left + room - x, 0) + Math.min(this.width - room - x, 0);
    const down = Math.max(RULER.top + room - y, 0) + Math.min(this.height - room - y, 0);
    if (across || down) this.panBy(across, down);
  }

  /** @param {Point} point in the scene */
  toStage({ x, y }) {
    const { height, flipped, sample } = this.frame;
    const row = y + 0.5 - sample;
    return {
      x: this.left + (x + 0.5 - sample) * this.zoom,
      y: this.top + (flipped ? height - row : row) * this.zoom,
    };
  }

  /** @param {Point} point on the stage */
  toScene({ x, y }) {
    const { height, flipped, sample } = this.frame;
    const row = (y - this.top) / this.zoom;
    return {
      x: (x - this.left) / this.zoom - 0.5 + sample,
      y: (flipped ? height - row : row) - 0.5 + sample,
    };
  }

  /** The middle of a pixel's cell. @param {Point} pixel */
  middleOf({ x, y }) {
    return this.toStage({ x: x + this.frame.sample, y: y + this.frame.sample });
  }

  /** The pixel under a point of the stage, if there is one. @param {Point} point */
  pixelAt(point) {
    const { x, y } = this.toScene(point);
    const pixel = {
      x: Math.round(x - this.frame.sample) + 0,
      y: Math.round(y - this.frame.sample) + 0,
    };
    return this.contains(pixel) ? pixel : null;
  }

  /** @param {Point} pixel */
  contains({ x, y }) {
    return x >= 0 && x < this.frame.width && y >= 0 && y < this.frame.height;
  }

  /** The box of a span's cells. @param {import("../api.js").Span} span */
  boxOf([y, begin, end]) {
    const first = this.middleOf({ x: begin, y });
    const half = this.zoom / 2;
    return {
      x: first.x - half,
      y: first.y - half,
      width: (end - begin) * this.zoom,
      height: this.zoom,
    };
  }

  /** The scene's least and greatest coordinates in view, cut to the canvas with its far edges. */
  get visible() {
    const one = this.toScene({ x: 0, y: 0 });
    const other = this.toScene({ x: this.width, y: this.height });
    return {
      x0: Math.max(Math.floor(one.x) - 1, 0),
      x1: Math.min(Math.ceil(other.x) + 1, this.frame.width),
      y0: Math.max(Math.floor(Math.min(one.y, other.y)) - 1, 0),
      y1: Math.min(Math.ceil(Math.max(one.y, other.y)) + 1, this.frame.height),
    };
  }
}

/**
 * The step in the scene for an arrow key, or null for another key.
 * @param {string} key
 * @param {Frame} frame
 * @returns {Point | null}
 */
export function arrowStep(key, { flipped }) {
  const down = flipped ? -1 : 1;
  /** @type {Record<string, Point>} */
  const steps = {
    ArrowLeft: { x: -1, y: 0 },
    ArrowRight: { x: 1, y: 0 },
    ArrowUp: { x: 0, y: -down },
    ArrowDown: { x: 0, y: down },
  };
  return steps[key] ?? null;
}
