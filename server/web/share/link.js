// The address of the page holds the scene in its fragment, which is never sent to the server.

import { latest } from "../latest.js";
import { loadCase } from "../panels/library.js";
import { TABS } from "../panels/tabs.js";
import { openScene } from "../scene/history.js";
import { formatOf, LARGEST_SCENE, sourceFrom } from "../scene/source.js";
import { state, update, watch } from "../state.js";
import { toast } from "../toast.js";

// Browsers limit how often a page may change its address.
const QUIET_MS = 400;

/** Deflated, in base64url. @param {string} text */
async function pack(text) {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
async function unpack(packed) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, output) {
      if ((size += chunk.length) > LARGEST_SCENE) throw new Error("the scene is too large");
      output.enqueue(chunk);
    },
  });
  const deflated = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]).stream();
  return new Response(
    deflated.pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded),
  ).text();
}

export async function currentLink() {
  const { source, view, tab, mistake, subject, row, pixel } = state;
  const fields = {
    tab: tab !== TABS[0] && tab,
    view: view !== "pixels" && view,
    mistake: tab === "mistakes" && mistake,
    shape: subject.shape > 0 && subject.shape,
    face: subject.face > 0 && subject.face,
    row,
    x: pixel?.x,
    y: pixel?.y,
    settings:
      formatOf(source.text) === "obj" &&
      String(new URLSearchParams(stringValues(source.overrides))),
    case: source.storedCase,
    scene: !source.storedCase && (await pack(source.text)),
  };
  return new URL(`#${new URLSearchParams(stringValues(fields))}`, location.href).href;
}

/** The fields that have a value. @param {Record<string, unknown>} fields */
function stringValues(fields) {
  return Object.entries(fields).flatMap(([name, value]) =>
    value || value === 0 ? [[name, String(value)]] : [],
  );
}

/** @param {URLSearchParams} fields */
async function sourceIn(fields) {
  const storedCase = fields.get("case");
  if (storedCase) return loadCase(storedCase);
  const settings = fields.get("settings");
  const rest = settings ? { overrides: Object.fromEntries(new URLSearchParams(settings)) } : {};
  return sourceFrom(await unpack(fields.get("scene") ?? ""), rest);
}

/** @param {URLSearchParams} fields */
function restoreChoices(fields) {
  /** @param {string} name */
  const number = (name) =>
    /^\d{1,9}$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : null;
  const [x, y] = [number("x"), number("y")];
  const mistake = fields.get("mistake") ?? "";
  update({
    tab: TABS.find((tab) => tab === fields.get("tab")) ?? TABS[0],
    view: ["ids", "depth"].find((view) => view === fields.get("view")) ?? "pixels",
    mistake,
    subject: { shape: number("shape") ?? 0, face: number("face") ?? 0 },
    row: number("row"),
    pixel: x === null || y === null ? null : { x, y },
  });
}

/** Opens what an address holds, and returns whether that was a scene. @param {string} address */
export async function followLink(address) {
  const fields = new URLSearchParams(new URL(address).hash.slice(1));
  if (!fields.has("scene") && !fields.has("case")) return false;
  try {
    openScene(await sourceIn(fields));
  } catch (error) {
    const reason = fields.has("case")
      ? /** @type {Error} */ (error).message
      : "it is cut short, damaged or too large";
    toast(`The link cannot be opened: ${reason}.`);
    return false;
  }
  restoreChoices(fields);
  return true;
}

export function startLink() {
  const record = latest(
    currentLink,
    (link) => history.replaceState(null, "", link),
    (error) => toast(error.message),
  );
  let timer = 0;
  watch(["source", "view", "tab", "mistake", "subject", "row", "pixel"], () => {
    clearTimeout(timer);
    timer = window.setTimeout(record, QUIET_MS);
  });
  window.addEventListener("hashchange", ({ newURL }) => followLink(newURL));
}
