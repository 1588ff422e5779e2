// Copying the link or the command, and saving the picture.

import { button, dialog, html, textarea } from "../dom.js";
import { bind, shownImage } from "../state.js";
import { briefToast } from "../toast.js";
import { curlCommand } from "./curl.js";
import { currentLink } from "./link.js";

/**
 * Browsers give the clipboard only to https and localhost, so elsewhere the text is shown instead.
 * @param {string} text
 * @param {string} done
 */
async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    briefToast(done);
  } catch {
    textarea("copy-text").value = text;
    dialog("copy-dialog").showModal();
    textarea("copy-text").select();
  }
}

function download() {
  const image = shownImage();
  if (!image) return;
  const href = URL.createObjectURL(image.png);
  html("a", { href, download: "scene.png" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function startSharing() {
  button("copy-link").addEventListener("click", async () =>
    copy(await currentLink(), "Link copied."),
  );
  button("copy-curl").addEventListener("click", () => copy(curlCommand(), "Command copied."));
  button("close-copy").addEventListener("click", () => dialog("copy-dialog").close());
  button("download").addEventListener("click", download);
  bind(["picture", "comparison", "tab"], () => (button("download").disabled = !shownImage()));
}
