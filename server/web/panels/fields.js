// Controls for an operation's options, made from the server's own description of them.

import { html } from "../dom.js";

/**
 * @typedef {object} Parameter as /openapi.json has it
 * @property {string} name
 * @property {string} description
 * @property {{type: string, enum?: string[], default?: string | number, minimum?: number, maximum?: number}} schema
 */

/**
 * @param {any} description the OpenAPI document
 * @param {string} operation
 * @returns {Parameter[]}
 */
export const parametersOf = (description, operation) =>
  description.paths[`/v1/${operation}`].post.parameters;

/** @param {Parameter} parameter */
function controlFor({ name, schema }) {
  if (schema.enum)
    return html("select", { name }, ...schema.enum.map((choice) => new Option(choice)));
  if (schema.type === "string")
    return html("input", { name, spellcheck: "false", autocapitalize: "off" });
  const limits = { min: schema.minimum ?? "", max: schema.maximum ?? "" };
  return html("input", {
    name,
    type: "number",
    step: schema.type === "integer" ? 1 : "any",
    ...limits,
  });
}

/**
 * Adds a labelled control and returns it.
 * @param {HTMLElement} parent
 * @param {Parameter} parameter
 * @param {(value: string) => void} change
 */
export function addField(parent, parameter, change) {
  const control = controlFor(parameter);
  control.addEventListener(
    "change",
    () => control.reportValidity() && change(control.value.trim()),
  );
  const name = html("span", {}, parameter.name.replaceAll("_", " "));
  parent.append(html("label", { title: parameter.description }, name, control));
  return control;
}
