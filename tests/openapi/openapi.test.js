// /openapi.json is valid, and true of the server that gives it.

import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { test } from "node:test";

import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";

import { startServer } from "../support/server.js";

const TRIANGLE = { name: "red", points: [[1, 1], [1, 5], [5, 1]], color: [1, 0, 0] };
const SCENE = JSON.stringify({ width: 8, height: 8, shapes: [TRIANGLE, { points: [] }] });
const PLOTS = "polygon\n1 1\n7 7\n";

const TOKEN = "sesame";
const server = await startServer({ PGON_TOKEN: TOKEN });
const document = await (await fetch(`${server.url}/openapi.json`)).json();
const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(closed(document), "pgon");

/**
 * A copy in which objects take only the keys that they list. The document itself leaves replies
 * open, so that clients survive new keys.
 * @param {unknown} schemas
 */
function closed(schemas) {
  return JSON.parse(JSON.stringify(schemas), (_, value) =>
    value?.properties && [value.type].flat().includes("object")
      ? { additionalProperties: false, ...value }
      : value,
  );
}

/**
 * Why `value` does not fit `schema`, whose references lead into the document; "" if it does.
 * @param {object} schema
 * @param {unknown} value
 */
function misfit(schema, value) {
  const absolute = JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"pgon#/'));
  return ajv.validate(absolute, value) ? "" : ajv.errorsText();
}

/**
 * The object itself or, for a reference, the component that it names.
 * @param {any} object
 */
function resolved(object) {
  const [, , kind, name] = object.$ref?.split("/") ?? [];
  return kind ? document.components[kind][name] : object;
}

/**
 * Sends a request, checks the reply against the document and returns its status.
 * @param {string} method
 * @param {string} path as the document has it
 * @param {string} target what is requested
 * @param {RequestInit} [init]
 */
async function checkedStatus(method, path, target, init = {}) {
  const reply = await fetch(server.url + target, { method: method.toUpperCase(), ...init });
  const body = await reply.text();
  const { responses } = document.paths[path][method];
  const promised = resolved(responses[reply.status] ?? responses.default);
  for (const [name, header] of Object.entries(promised.headers ?? {})) {
    assert.ok(!resolved(header).required || reply.headers.has(name), `${target} lacks ${name}`);
  }
  if (!promised.content) return reply.status;
  const type = reply.headers.get("content-type") ?? "";
  const media = promised.content[type] ?? promised.content[type.split(";")[0]];
  assert.ok(media, `${target} gave ${reply.status} as ${type}`);
  if (/json$/.test(type)) {
    assert.ok(media.schema, `${target} has no schema`);
    for (const value of type.endsWith("ndjson") ? body.trim().split("\n") : [body]) {
      assert.equal(misfit(media.schema, JSON.parse(value)), "", target);
    }
  }
  return reply.status;
}

/**
 * A value for each of an operation's inputs.
 * @param {any} operation
 */
function inputsFor(operation) {
  if (!operation.requestBody) return undefined;
  const form = new FormData();
  const { properties } = operation.requestBody.content["multipart/form-data"].schema;
  for (const name of Object.keys(properties)) {
    form.append(name, new Blob([name === "actual" ? PLOTS : SCENE]));
  }
  return form;
}

/**
 * The methods that the server has for a path.
 * @param {string} path
 */
async function methodsOf(path) {
  const reply = await fetch(server.url + path, { method: "OPTIONS" });
  await reply.text();
  return (reply.headers.get("allow") ?? "").toLowerCase().split(", ").filter((m) => m !== "head");
}

/** @param {unknown} scene */
const sceneMisfit = (scene) => misfit({ $ref: "#/components/schemas/Scene" }, scene);

await test("the document is valid OpenAPI 3.1", async () => {
  const validator = new Validator();
  assert.deepEqual(await validator.validate(structuredClone(document)), { valid: true });
  assert.equal(validator.version, "3.1");
  validator.resolveRefs();
  for (const schema of Object.values(document.components.schemas)) {
    assert.ok(ajv.validateSchema(schema), ajv.errorsText());
  }
});

await test("every route of the server is described", async () => {
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  const routes = new Set(Array.from(metrics.matchAll(/route="(\/.*?)"/g), ([, route]) => route));
  assert.ok(routes.has("/v1/render"));
  for (const route of routes) {
    const stem = route.replace(/\*$/, "");
    const described = Object.entries(document.paths)
      .filter(([path]) => (route === stem ? path === route : path.startsWith(`${stem}{`)))
      .flatMap(([, item]) => Object.keys(item).filter((key) => key !== "parameters"));
    assert.deepEqual(new Set(described), new Set(await methodsOf(route)), route);
  }
});

await test("every operation replies as described, under each choice of each option", async () => {
  const paths = Object.keys(document.paths).filter((path) => !path.includes("{"));
  assert.ok(paths.includes("/v1/render") && paths.includes("/healthz"));
  for (const path of paths) {
    for (const [method, operation] of Object.entries(document.paths[path])) {
      /** @type {{name: string, schema: any}[]} */
      const parameters = operation.parameters ?? [];
      const base = parameters.some(({ name }) => name === "x") ? "x=1&y=1" : "";
      /** @param {string} query */
      const status = (query) =>
        checkedStatus(method, path, `${path}?${base}&${query}`, { body: inputsFor(operation) });
      assert.equal(await status(""), 200, path);
      for (const { name, schema } of parameters) {
        if ("default" in schema) assert.equal(misfit(schema, schema.default), "", name);
        for (const value of schema.type === "boolean" ? [true] : (schema.enum ?? [])) {
          const unsuitable = ["pgon", "obj", "dots", "front"].includes(value);
          const expected = unsuitable ? [200, 400] : [200, 409];
          assert.ok(expected.includes(await status(`${name}=${value}`)), `${path} ${name}=${value}`);
        }
      }
      if (parameters.length > 0) assert.equal(await status("unheard=1"), 400);
    }
  }
});

await test("replies with the rarer keys are as described", async () => {
  const body = JSON.stringify({ shapes: [TRIANGLE], width: 8, height: 8, outline: "#ffffff" });
  const upsideDown = await fetch(`${server.url}/v1/render?variant=flipped-y`, { method: "POST", body });
  const pictures = new FormData();
  pictures.append("reference", body);
  pictures.append("actual", await upsideDown.blob());
  for (const [target, input] of /** @type {[string, string | FormData][]} */ ([
    ["/v1/explain?x=1&y=1&antialias=2", body],
    ["/v1/spans?input=ndjson", `${body}\n{\n`],
    ["/v1/diff?sample=any&ties=any", pictures],
    ["/v1/diff?allow=flipped-y", pictures],
  ])) {
    assert.equal(await checkedStatus("post", target.split("?")[0], target, { body: input }), 200, target);
  }
});

await test("the stored suites reply as described", async () => {
  const headers = { Authorization: `Bearer ${TOKEN}` };
  const suite = "/v1/suites/{suite}";
  /**
   * @param {string} method
   * @param {string} path
   * @param {RequestInit["body"]} [body]
   */
  const status = (method, path, body, query = "") => {
    const target = path.replace("{suite}", "hw").replace("{folder}/{file}", "cases/red.json");
    return checkedStatus(method, path, target + query, { headers, body });
  };
  const files = { [`${suite}/suite.json`]: "{}", [`${suite}/{folder}/{file}`]: SCENE };
  for (const [path, body] of Object.entries(files)) {
    assert.equal(await status("put", path, body), 201);
    assert.equal(await status("put", path, body), 204);
    assert.equal(await status("get", path), 200);
  }
  assert.equal(await status("get", "/v1/suites"), 200);
  assert.equal(await status("get", suite), 200);
  const form = new FormData();
  form.append("red", new Blob([PLOTS]));
  for (const report of document.paths[`${suite}/grade`].post.parameters[0].schema.enum) {
    assert.equal(await status("post", `${suite}/grade`, form, `?report=${report}`), 200);
  }
  assert.equal(await status("post", `${suite}/grade`, form, "?check=true"), 409);
  for (const path of [...Object.keys(files), suite]) {
    assert.equal(await status("delete", path), 204);
  }
  assert.equal(await status("get", suite), 404);
});

await test("the scene schema takes the examples", async () => {
  const folder = new URL("../../examples/", import.meta.url);
  for (const name of (await readdir(folder)).filter((file) => file.endsWith(".json"))) {
    assert.equal(sceneMisfit(JSON.parse(await readFile(new URL(name, folder), "utf8"))), "", name);
  }
  assert.equal(sceneMisfit(JSON.parse(SCENE)), "");
});

await test("the scene schema and the server refuse the same mistakes", async () => {
  for (const scene of [
    { shapes: [TRIANGLE], widht: 9 },
    { shapes: [TRIANGLE], sample: "centre" },
    { shapes: [{ ...TRIANGLE, color: [255, 0, 0] }] },
    { shapes: [{ ...TRIANGLE, colour: "#ff0000" }] },
    { shapes: [{ points: [[1]] }] },
    { shapes: [{ type: "circle", center: [1, 1] }] },
  ]) {
    const body = JSON.stringify(scene);
    assert.notEqual(sceneMisfit(scene), "", body);
    assert.equal(await checkedStatus("post", "/v1/render", "/v1/render", { body }), 400, body);
  }
});

await server.stop();
