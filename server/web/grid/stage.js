// Shows the server's picture, and has the layers over it redrawn at most once a frame.

import { byId, canvas, input, layer, select, showText } from "../dom.js";
import { bind, shownComparison, shownImage, state, update, watch } from "../state.js";
import { startGestures } from "./gestures.js";
import { drawHandles, startHandles } from "./handles.js";
import { drawCursor, drawLattice, drawRulers } from "./lattice.js";
import { drawMarks } from "./marks.js";
import { drawScanline } from "./scanline.js";
import { editableRings } from "./vertex_edits.js";
import { Viewport } from "./viewport.js";

/** @type {{draw: (view: Viewport) => void, keys: (keyof typeof state)[], drawnFrom?: unknown[]}[]} */
const LAYERS = [
  { draw: drawLattice, keys: [] },
  { draw: drawRulers, keys: [] },
  { draw: drawCursor, keys: ["pixel"] },
  { draw: drawMarks, keys: ["comparison", "marks", "tab"] },
  { draw: drawScanline, keys: ["trace", "row", "outlines", "tab"] },
  { draw: drawHandles, keys: ["source", "vertex", "dragging", "outlines", "tab"] },
];

const view = new Viewport();
/** @type {ImageBitmap | null} */
let painted = null;
let scheduled = false;

/** @param {ImageBitmap} bitmap */
function paint(bitmap) {
  const { width, height } = (painted = bitmap);
  Object.assign(canvas("picture"), { width, height }).getContext("2d")?.drawImage(bitmap, 0, 0);
  const verdict = shownComparison()?.verdict;
  const settings = state.picture?.settings;
  const resized = width !== view.frame.width || height !== view.frame.height;
  view.frame = {
    width,
    height,
    flipped: (verdict?.marks.origin ?? settings?.origin) === "bottom-left",
    sample: (verdict?.sample ?? settings?.sample) === "center" ? 0.5 : 0,
  };
  if (resized || view.fitted) view.fit();
  showText(byId("size"), `${width} × ${height}`);
}

function reasonForNoPicture() {
  if (!state.problem) return "";
  return state.source.storedCase
    ? "pgon cannot draw this case. If it has an expected picture, drop yours to compare them."
    : "There is no picture until the scene's text is mended.";
}

/** Draws the layers for which the view or a part of the state has changed. */
function drawLayers() {
  const { zoom, left, top, width, height, frame } = view;
  const place = JSON.stringify([zoom, left, top, width, height, frame]);
  for (const entry of LAYERS) {
    const inputs = [place, ...entry.keys.map((key) => state[key])];
    if (inputs.some((input, i) => input !== entry.drawnFrom?.[i])) entry.draw(view);
    entry.drawnFrom = inputs;
  }
}

function draw() {
  scheduled = false;
  const image = shownImage();
  const stage = byId("stage");
  stage.classList.toggle("empty", !image);
  showText(byId("no-picture"), image ? "" : reasonForNoPicture());
  stage.classList.toggle("stale", Boolean(state.problem) && !state.source.storedCase);
  if (image && image.bitmap !== painted) paint(image.bitmap);
  stage.classList.toggle("distant", view.zoom < 2.5);
  Object.assign(canvas("picture").style, {
    translate: `${view.left}px ${view.top}px`,
    width: `${view.frame.width * view.zoom}px`,
    height: `${view.frame.height * view.zoom}px`,
  });
  drawLayers();
  showText(
    byId("hint"),
    editableRings().length ? "Shift-drag for quarter pixels" : "Drag to pan, scroll to zoom",
  );
}

function redraw() {
  if (!scheduled) requestAnimationFrame(draw);
  scheduled = true;
}

function followSize() {
  const { width, height } = layer("overlay").getBoundingClientRect();
  Object.assign(view, { width, height });
  if (view.fitted) view.fit();
  redraw();
}

export function startStage() {
  new ResizeObserver(followSize).observe(byId("stage"));
  startGestures(view, redraw);
  startHandles(view);

  const outlines = input("show-outlines");
  outlines.addEventListener("change", () => update({ outlines: outlines.checked }));
  select("view").addEventListener("change", () => update({ view: select("view").value }));
  bind(["view", "comparison", "tab"], () => {
    Object.assign(select("view"), { value: state.view, disabled: shownComparison() !== null });
  });

  watch(["opened"], () => (view.fitted = true));
  watch(["pixel"], () => state.pixel && view.reveal(view.middleOf(state.pixel)));
  watch(["picture", "problem", "side", ...LAYERS.flatMap(({ keys }) => keys)], redraw);
}
