// For a projector: light or dark whatever the system prefers, and more room for the grid.

import { button } from "./dom.js";

export function startAppearance() {
  const { style } = document.documentElement;
  button("theme").addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
  });
  const fold = button("fold");
  fold.addEventListener("click", () => {
    fold.setAttribute("aria-expanded", String(!document.body.classList.toggle("folded")));
  });
}
