// The request behind what is on the grid, as a command for a POSIX shell.

import { operationUrl } from "../api.js";
import { state } from "../state.js";

/** A control character could end the command early when it is pasted. @param {string} text */
const printable = (text) => text.replace(/[^\P{Cc}\n]/gu, " ");

/** @param {string} word */
const quoted = (word) => `'${printable(word).replaceAll("'", String.raw`'\''`)}'`;

/** With a quoted delimiter that the text lacks, so that the shell expands nothing. @param {string} text */
function hereDocument(text) {
  let delimiter = "SCENE";
  while (text.includes(delimiter)) delimiter += "_";
  return `<<'${delimiter}'\n${printable(text).replace(/\n?$/, "\n")}${delimiter}\n`;
}

export function curlCommand() {
  const { source, tab, answer, judging, mistake, view } = state;
  const { storedCase } = source;
  const scene = storedCase ? "\n" : ` ${hereDocument(source.text)}`;
  if (tab === "check" && answer) {
    const url = operationUrl("diff", source, { ...judging, format: "text" });
    const actual = `actual=@"./${answer.name.replace(/["\\]/g, "\\$&")}"`;
    return `curl -sS ${quoted(url)} ${storedCase ? "" : "-F 'reference=<-' "}-F ${quoted(actual)}${scene}`;
  }
  /** @type {import("../api.js").Options} */
  const options =
    tab === "mistakes" && mistake ? { variant: mistake } : view === "pixels" ? {} : { view };
  const url = operationUrl("render", source, options);
  return `curl -sS --fail ${quoted(url)} -o scene.png ${storedCase ? "-X POST" : "--data-binary @-"}${scene}`;
}
