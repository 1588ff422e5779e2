// The page follows the system's light or dark scheme until this button overrides it.

import { button } from "./dom.js";

export function startTheme() {
  const { style } = document.documentElement;
  button("theme").addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
  });
}
