// The text as it is seen: numbered, coloured lines behind the textarea, whose own letters are clear.

import { assign, byId, html, resize } from "../dom.js";

// A longer text is laid out in blocks of many lines, of which only the first has its number.
const MOST_BLOCKS = 3000;
const LONGEST_COLOURED = 5000;

/** What each child of the listing shows. @type {{block: string, start: number, mark: string}[]} */
let shown = [];

/** @param {string} block */
function coloured(block) {
  return block.split(/("[^"\n]*"|#.*)/).map((piece, i) => {
    const kind = piece.startsWith('"') || /^#\s*pgon:/i.test(piece) ? "name" : "comment";
    return i % 2 === 1 ? html("span", { class: kind }, piece) : piece;
  });
}

/**
 * Changes only the lines that differ from those shown.
 * @param {string} text
 * @param {Map<number, string>} marks a class for each of some lines, which count from 1
 */
export function showListing(text, marks) {
  const lines = text.split("\n");
  const stride = lines.length > MOST_BLOCKS ? Math.max(100, lines.length >> 10) : 1;
  const starts = [...lines.keys()].filter(
    (i) => i % stride === 0 || marks.has(i) || marks.has(i + 1),
  );
  const elements = resize(byId("listing"), starts.length, () => html("div"));
  shown = starts.map((start, i) => {
    const block = `${lines.slice(start, starts[i + 1]).join("\n")}\n`;
    const mark = marks.get(start + 1) ?? "";
    const old = shown[i];
    if (old?.block === block && old.start === start && old.mark === mark) return old;
    elements[i].replaceChildren(
      ...(stride > 1 || block.length > LONGEST_COLOURED ? [block] : coloured(block)),
    );
    assign(elements[i], { "data-line": start + 1, class: mark });
    return { block, start, mark };
  });
}

/** Scrolls the editor, and never the page, to the line with a mark. @param {string} mark */
export function revealMark(mark) {
  const editor = byId("editor");
  const line = byId("listing").querySelector(`.${mark}`);
  if (!(line instanceof HTMLElement)) return;
  const top = line.offsetTop - editor.scrollTop;
  if (top < 0 || top + line.offsetHeight > editor.clientHeight)
    editor.scrollTop += top - editor.clientHeight / 3;
}
