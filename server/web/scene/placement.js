// Where the transforms of a JSON scene put a point, so that its handle can be there too.

/** @import { Point } from "../state.js" */

/**
 * @param {any} step as the scene has it, and so perhaps invalid
 * @returns {DOMMatrix}
 */
function stepMatrix({ translate, scale, rotate, axis = [0, 0, 1], matrix }) {
  const identity = new DOMMatrix();
  if (translate) return identity.translate(...translate);
  if (typeof scale === "number") return identity.scale3d(scale);
  if (scale) return identity.scale(...scale);
  if (matrix)
    return new DOMMatrix([...Array(16).keys()].map((i) => matrix[(i % 4) * 4 + (i >> 2)]));
  return identity.rotateAxisAngle(axis[0], axis[1], axis[2], rotate);
}

/**
 * A shape's own steps, and then those of the groups around it. Null if they cannot be followed.
 * @param {DOMMatrix} outer
 * @param {any} steps
 */
export function withSteps(outer, steps = []) {
  try {
    const all = [...steps]
      .reverse()
      .reduce((product, step) => product.multiply(stepMatrix(step)), outer);
    return all.m14 === 0 && all.m24 === 0 && all.m34 === 0 && all.m44 === 1 ? all : null;
  } catch {
    return null;
  }
}

/**
 * Where a point is on the canvas, and the x and y that would put it elsewhere. Null if none would.
 * @param {DOMMatrix} m
 * @param {number[]} point x, y and perhaps z and w
 */
export function place(m, [x, y, z = 0, w = 1]) {
  const { m11, m12, m21, m22 } = m;
  const shift = { x: m.m41 + (m.m31 * z) / w, y: m.m42 + (m.m32 * z) / w };
  const at = { x: (m11 * x + m21 * y) / w + shift.x, y: (m12 * x + m22 * y) / w + shift.y };
  if (!Number.isFinite(at.x + at.y + w / (m11 * m22 - m12 * m21))) return null;
  /** @param {Point} to */
  const local = (to) =>
    new DOMMatrix([m11 / w, m12 / w, m21 / w, m22 / w, shift.x, shift.y])
      .inverse()
      .transformPoint(to);
  return { at, local };
}
