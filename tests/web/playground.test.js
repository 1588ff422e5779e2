// The playground in Chromium. The parts run in turn, and share one server and one browser.

import { stop } from "./browser.js";

try {
  for (const part of ["editing", "lessons", "judging", "sharing", "access", "timing"]) {
    await import(`./${part}.js`);
  }
} finally {
  await stop();
}
