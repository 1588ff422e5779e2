// Passes https on a free port to the plain port in argv, with cert.pem and key.pem. It runs the
// shell command in argv with $PORT set, and ends as that does.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { createServer } from "node:tls";

const [plainPort, command] = process.argv.slice(2);
const keys = { cert: readFileSync("cert.pem"), key: readFileSync("key.pem") };
const front = createServer(keys, (client) => {
  client.on("error", () => client.destroy());
  client.pipe(connect(Number(plainPort), "127.0.0.1")).pipe(client);
});
front.listen(0, "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (front.address());
  const env = { ...process.env, PORT: String(port) };
  spawn("sh", ["-c", command], { env, stdio: "inherit" }).on("exit", (code) =>
    process.exit(code ?? 1),
  );
});
