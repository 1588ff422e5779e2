import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const PROGRAM = process.env.PGON ?? fileURLToPath(new URL("../../build/pgon", import.meta.url));

/**
 * Starts the built `pgon serve` on a free port, with an empty data folder.
 * @param {Record<string, string>} [environment] such as `{PGON_TOKEN: "..."}`
 * @returns {Promise<{url: string, stop: () => Promise<void>}>} `url` has no final slash
 */
export async function startServer(environment = {}) {
  const data = await mkdtemp(join(tmpdir(), "pgon-test-"));
  const child = spawn(PROGRAM, ["serve", "--port", "0", "--log-level", "warning"], {
    env: { PGON_DATA: data, ...environment },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  process.on("exit", () => child.kill());
  const stop = async () => {
    child.kill();
    await exited;
    await rm(data, { recursive: true });
  };
  for await (const line of createInterface(child.stdout)) {
    return { url: line.replace("pgon listening on ", ""), stop };
  }
  throw new Error(`${PROGRAM} did not start`);
}
