// A server, a browser, and tests that fail on anything in the browser's console.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";

import { chromium } from "playwright-core";

import { startServer } from "../support/server.js";
import { Playground } from "./page.js";

const TOKEN = "token-of-the-playground-tests";

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = folders.flatMap((folder) =>
    ["chromium", "chromium-browser"].map((name) => join(folder, name)),
  );
  return (
    process.env.CHROMIUM ??
    candidates.find(existsSync) ??
    assert.fail("install chromium, or name a browser in CHROMIUM")
  );
}

export const server = await startServer({ PGON_TOKEN: TOKEN });
const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });

/** @param {import("playwright-core").BrowserContextOptions} device */
async function newPage(device) {
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    ...device,
  });
  context.setDefaultTimeout(30_000);
  return context.newPage();
}

// Starting a renderer costs more than most tests do, so those on a desktop reload one page.
const desktop = await newPage({ viewport: { width: 1280, height: 720 } });

export async function stop() {
  await browser.close();
  await server.stop();
}

/**
 * Stores a file of a suite.
 * @param {string} path
 * @param {string} body
 */
export async function store(path, body) {
  const headers = { Authorization: `Bearer ${TOKEN}` };
  const reply = await fetch(`${server.url}/v1/suites/${path}`, { method: "PUT", headers, body });
  assert.ok(reply.ok, await reply.text());
}

/**
 * A test that starts on the page as it first opens.
 * @param {string} name
 * @param {(playground: Playground) => Promise<void>} run
 * @param {object} [options]
 * @param {boolean} [options.refusals] whether requests fail on purpose; Chromium logs each that does
 * @param {import("playwright-core").BrowserContextOptions} [options.device]
 */
export function scenario(name, run, { refusals = false, device } = {}) {
  return test(name, async () => {
    const page = device ? await newPage(device) : desktop;
    /** @type {string[]} */
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(String(error.stack)));
    page.on("console", (message) => {
      const refusal = /^Failed to load resource: .*(status of 40[04]|ERR_FAILED)/.test(
        message.text(),
      );
      if (!(refusals && refusal)) complaints.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== server.url)
        complaints.push(`asked for ${request.url()}`);
    });
    try {
      const playground = new Playground(page);
      await playground.open(`${server.url}/`);
      await run(playground);
      assert.deepEqual(complaints, []);
    } finally {
      await page.unrouteAll({ behavior: "ignoreErrors" });
      await page.removeAllListeners(undefined, { behavior: "ignoreErrors" });
      if (device) await page.context().close();
    }
  });
}
