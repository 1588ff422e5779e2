// Files that the user drops, pastes or chooses.

import { button, input } from "./dom.js";
import { openScene } from "./scene/history.js";
import { decodeText, LARGEST_SCENE, sourceFrom } from "./scene/source.js";
import { update } from "./state.js";
import { toast } from "./toast.js";

const LARGEST_ANSWER = 256 << 20;

/**
 * A browser refuses to send a file that has changed on disk, so its bytes are kept instead.
 * @param {File} file
 * @param {number} limit
 */
async function bytesOf(file, limit) {
  if (file.size > limit) throw new Error(`the page takes at most ${limit >> 20} MiB`);
  return file.arrayBuffer();
}

/** @param {File} file */
async function takeScene(file) {
  openScene(sourceFrom(decodeText(await bytesOf(file, LARGEST_SCENE))));
}

/** @param {File} file */
async function takeAnswer(file) {
  const answer = new File([await bytesOf(file, LARGEST_ANSWER)], file.name);
  update({ answer, tab: "check", side: "actual" });
}

/**
 * @param {Iterable<File>} files
 * @param {(file: File) => Promise<void>} take
 */
function takeAll(files, take) {
  for (const file of files) {
    take(file).catch((error) => toast(`${file.name} cannot be opened: ${error.message}`));
  }
}

/** @param {File} file */
const takeByName = (file) => (/\.(pgon|json|obj)$/i.test(file.name) ? takeScene : takeAnswer)(file);

/**
 * @param {HTMLButtonElement} opener
 * @param {HTMLInputElement} chooser
 * @param {(file: File) => Promise<void>} take
 */
function offerChooser(opener, chooser, take) {
  opener.addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    takeAll([...(chooser.files ?? [])], take);
    chooser.value = ""; // so that the same file can be chosen again once it is mended
  });
}

export function startFiles() {
  offerChooser(button("open-scene"), input("scene-file"), takeScene);
  offerChooser(button("choose-answer"), input("answer-file"), takeAnswer);

  /** @param {boolean} over */
  const highlight = (over) => document.body.classList.toggle("dropping", over);
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const receive = (event, data) => {
    highlight(false);
    if (!data?.files.length) return;
    event.preventDefault();
    takeAll(data.files, takeByName);
  };
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    highlight(true);
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || highlight(false));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("paste", (event) => {
    // Text copied from a word processor comes with a picture of itself.
    if (!event.clipboardData?.types.includes("text/plain")) receive(event, event.clipboardData);
  });
}
