// The tabs, of which only the chosen one is a stop for Tab; the arrow keys reach the others.

import { button, byId, plainKey } from "../dom.js";
import { bind, state, update } from "../state.js";

export const TABS = ["scanlines", "check", "mistakes"];

/** @param {KeyboardEvent} event */
function press(event) {
  const now = TABS.indexOf(state.tab);
  const next = { ArrowRight: now + 1, ArrowLeft: now - 1, Home: 0, End: -1 }[plainKey(event)];
  if (next === undefined) return;
  event.preventDefault();
  update({ tab: TABS.at(next % TABS.length) });
  button(`${state.tab}-tab`).focus();
}

export function startTabs() {
  byId("tabs").addEventListener("keydown", press);
  for (const tab of TABS) {
    const control = button(`${tab}-tab`);
    control.addEventListener("click", () => update({ tab }));
    bind(["tab"], () => {
      const chosen = tab === state.tab;
      control.setAttribute("aria-selected", String(chosen));
      control.tabIndex = chosen ? 0 : -1;
      byId(tab).hidden = !chosen;
    });
  }
}
