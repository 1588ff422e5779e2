// Everything that the page shows. Modules change it through `update` and follow it through `watch`.

/** @import { Image, Settings, Shape, Trace, Verdict } from "./api.js" */
/** @import { Source } from "./scene/source.js" */
/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Picture
 * @property {Source} source what it was drawn from
 * @property {Image} image
 * @property {Settings} settings
 * @property {Shape[]} shapes
 * @property {string} warning
 */

/**
 * @typedef {object} Comparison
 * @property {string} tab the one that asked for it
 * @property {Verdict} verdict
 * @property {Image} expected
 * @property {Image} actual
 */

/**
 * @typedef {object} State
 * @property {Source} source
 * @property {number} opened counts the scenes that have been opened, as opposed to edited
 * @property {string} view
 * @property {boolean} outlines
 * @property {Picture | null} picture the last one that could be drawn
 * @property {Error | null} problem why the present source cannot be drawn
 * @property {{ring: number, index: number} | null} vertex
 * @property {boolean} dragging whether that vertex is; what need not keep up then waits
 * @property {Point | null} pixel
 * @property {string} tab
 * @property {{shape: number, face: number}} subject the polygon to trace
 * @property {Trace | null} trace
 * @property {number | null} row the y of the scanline; null shows the finished picture
 * @property {File | null} answer
 * @property {Record<string, string>} judging options of `diff`
 * @property {string} mistake `cause` or `cause:form`
 * @property {Comparison | null} comparison
 * @property {Error | null} comparisonProblem
 * @property {"expected" | "actual"} side which picture of the comparison is on the grid
 * @property {boolean} marks
 */

/** @type {Readonly<State>} */
export const state = {
  source: { text: "", storedCase: "", overrides: {} },
  opened: 0,
  view: "pixels",
  outlines: true,
  picture: null,
  problem: null,
  vertex: null,
  dragging: false,
  pixel: null,
  tab: "scanlines",
  subject: { shape: 0, face: 0 },
  trace: null,
  row: null,
  answer: null,
  judging: {},
  mistake: "",
  comparison: null,
  comparisonProblem: null,
  side: "actual",
  marks: true,
};

/** @type {{keys: (keyof State)[], react: () => void}[]} */
const watchers = [];

/**
 * Calls `react` after each update that changes one of `keys`.
 * @param {(keyof State)[]} keys
 * @param {() => void} react
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
}

/**
 * The same, and once now.
 * @param {(keyof State)[]} keys
 * @param {() => void} show
 */
export function bind(keys, show) {
  watch(keys, show);
  show();
}

/** @param {Partial<State>} changes */
export function update(changes) {
  const before = { ...state };
  Object.assign(state, changes);
  const affected = watchers.filter(({ keys }) => keys.some((key) => state[key] !== before[key]));
  for (const { react } of affected) react();
}

/** The comparison that belongs on the grid now. */
export function shownComparison() {
  return state.comparison?.tab === state.tab ? state.comparison : null;
}

/** The image that belongs on the grid now. */
export function shownImage() {
  return shownComparison()?.[state.side] ?? state.picture?.image ?? null;
}
