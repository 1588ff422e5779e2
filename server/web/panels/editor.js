// The scene's text, with the line of an error and the line of the selected vertex.

import { Problem } from "../api.js";
import { byId, showText, textarea } from "../dom.js";
import { selectedVertex } from "../grid/vertex_edits.js";
import { editScene } from "../scene/history.js";
import { offsetOfPointer } from "../scene/json_tree.js";
import { formatOf } from "../scene/source.js";
import { lineAt } from "../scene/text.js";
import { state, watch } from "../state.js";
import { revealMark, showListing } from "./listing.js";

const FORMATS = { pgon: ".pgon", json: "JSON", obj: "OBJ" };

const text = textarea("text");

/** 0 if there is no problem, or it has no place. */
function problemLine() {
  const { problem, source } = state;
  if (!(problem instanceof Problem)) return 0;
  if (problem.line) return problem.line;
  return problem.pointer ? lineAt(source.text, offsetOfPointer(source.text, problem.pointer)) : 0;
}

function showSource() {
  const { source } = state;
  // A textarea lays out all its lines at any change. Its letters are clear, so it can lag unseen.
  if (!state.dragging && text.value !== source.text) text.value = source.text;
  text.readOnly = source.storedCase !== "" || state.dragging;
  showText(byId("scene-format"), FORMATS[formatOf(source.text)]);

  const vertex = selectedVertex();
  const marks = new Map(vertex ? [[lineAt(source.text, vertex.offset), "vertex-line"]] : []);
  showListing(source.text, marks.set(problemLine(), "error-line"));
  if (document.activeElement !== text) revealMark(state.problem ? "error-line" : "vertex-line");
}

function showProblem() {
  const line = problemLine();
  const message = state.problem?.message ?? "";
  const placed = line && !message.startsWith("line ") ? `line ${line}: ${message}` : message;
  showText(byId("problem"), placed);
  showText(byId("warning"), state.problem ? "" : (state.picture?.warning ?? ""));
  text.setAttribute("aria-invalid", String(message !== ""));
}

function goToProblem() {
  const line = problemLine();
  const offset = text.value.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  if (line > 0) text.setSelectionRange(offset, offset);
  text.focus({ preventScroll: true });
  revealMark("error-line");
}

export function startEditor() {
  // A run of typing is one step for Undo.
  let typed = /** @type {unknown} */ (null);
  text.addEventListener("input", () => {
    // Text that is inserted at once may still come with an event for each of its lines.
    if (text.value === state.source.text) return;
    editScene({ text: text.value }, state.source === typed);
    typed = state.source;
  });
  byId("problem").addEventListener("click", goToProblem);
  watch(["opened"], () => byId("editor").scrollTo(0, 0));
  watch(["problem", "picture"], showProblem);
  watch(["source", "problem", "vertex", "dragging", "tab", "outlines"], showSource);
}
