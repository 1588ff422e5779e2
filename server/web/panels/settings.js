// The controls show the settings that the server applied, and write changes into the text.

import { button, byId, fieldset, showText } from "../dom.js";
import { editScene } from "../scene/history.js";
import { withSetting } from "../scene/source.js";
import { bind, state } from "../state.js";
import { addField, parametersOf } from "./fields.js";

/** @import { Parameter } from "./fields.js" */

/** An opaque colour loses its alpha, as people write it. @param {string | number} value */
const tidy = (value) => (typeof value === "number" ? value : value.replace(/^(#\w{6})ff$/, "$1"));

/** @param {Parameter} parameter */
function addSetting(parameter) {
  const { name, schema } = parameter;
  let typing = false;
  const control = addField(fieldset("settings"), parameter, (typed) => {
    const value = typed || String(schema.default);
    editScene(withSetting(state.source, name, schema.type === "integer" ? Number(value) : value));
  });
  for (const type of ["input", "change", "blur"]) {
    control.addEventListener(type, () => (typing = type === "input"));
  }
  bind(["picture"], () => {
    const applied = state.picture && String(tidy(state.picture.settings[name]));
    if (applied && applied !== control.value && !typing) control.value = applied;
  });
}

/**
 * Makes a stored case the user's own scene, with the settings that its suite gave it.
 * @param {Parameter[]} settings
 */
function editCopy(settings) {
  const applied = state.picture?.settings;
  let source = { ...state.source, storedCase: "" };
  for (const { name, schema } of settings) {
    const value = applied && tidy(applied[name]);
    if (value !== undefined && value !== schema.default) source = withSetting(source, name, value);
  }
  editScene(source);
}

/** @param {any} description the OpenAPI document */
export function startSettings(description) {
  const settings = parametersOf(description, "render").filter(
    ({ name }) => name in description.components.schemas.Scene.properties,
  );
  settings.forEach(addSetting);
  button("edit-copy").addEventListener("click", () => editCopy(settings));
  bind(["source"], () => {
    const { storedCase } = state.source;
    fieldset("settings").disabled = storedCase !== "";
    byId("case-note").hidden = storedCase === "";
    showText(byId("case-name"), storedCase);
  });
}
