import { readdirSync, readFileSync } from "node:fs";
import { Validator } from "@cfworker/json-schema";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sdkTargets } from "../project/choices.ts";
import { connect } from "../testing/connect.ts";
import { hostFaults } from "../testing/host-safe.ts";
import { importAll, valueOf } from "../testing/imports.ts";
import { mockApi } from "../testing/services/mock-api.ts";
import { buildProject, npm } from "../testing/workspace.ts";
import { mergeImport } from "./merge.ts";

const CASES = "../shared/cases";
const read = (name, file) => readFileSync(`${CASES}/${name}/${file}`, "utf8");
const names = readdirSync(CASES).filter((name) => !name.includes("."));
const calls = names.flatMap((name) =>
  JSON.parse(read(name, "expect.json")).calls.map((call, index) => ({ name, index, ...call })),
);

const bytesOf = (body) => (body?.["(base64)"] ? Buffer.from(body["(base64)"], "base64") : body);

/** Names may come in any order, values of one name may not, and a comma differs from %2C. */
const pairsOf = (text = "") =>
  text
    .split("&")
    .filter(Boolean)
    .map((pair) =>
      pair
        .split("=")
        .map((side) =>
          side.split(",").map((part) => decodeURIComponent(part.replaceAll("+", " "))),
        ),
    )
    .sort(([a], [b]) => a.join().localeCompare(b.join()));

function partsOf({ headers, body }) {
  const [, boundary] = headers["content-type"].split("boundary=");
  return body
    .toString("latin1")
    .split(`--${boundary}`)
    .slice(1, -1)
    .map((part) => {
      const [head, content] = part.slice(0, -2).split("\r\n\r\n");
      const value = head.includes("filename=") ? { base64: btoa(content) } : { text: content };
      return {
        name: / name="(.*?)"/.exec(head)[1],
        "content-type": /content-type: (.*)/i.exec(head)?.[1],
        ...value,
      };
    });
}

/** The body that was sent and the one that should have been, in forms that compare. */
function bodies(seen, { headers, body }) {
  const text = seen.body.toString();
  if (body?.["(parts)"]) return [partsOf(seen), body["(parts)"]];
  if (body?.["(base64)"]) return [seen.body, bytesOf(body)];
  if (headers["content-type"]?.includes("urlencoded")) return [pairsOf(text), pairsOf(body)];
  return body === null || typeof body === "string" ? [text, body ?? ""] : [JSON.parse(text), body];
}

function argumentsFor({ request }, byWireName) {
  const given = Object.entries(byWireName).filter(([key]) => !key.startsWith("credential:"));
  return Object.fromEntries(
    given.map(([key, value]) => {
      const parameter = request.parameters.find((each) =>
        [each.name || "(body)", `${each.in}:${each.name}`].includes(key),
      );
      return [parameter.input, value?.["(base64)"] ?? value];
    }),
  );
}

function environmentFor(project, tool, byWireName) {
  const { credentials } = project.apis.find(({ id }) => id === tool.request.apiId);
  return Object.fromEntries(
    credentials.flatMap((credential) => {
      const value = byWireName[`credential:${credential.name}`];
      if (value === undefined) return [];
      if (credential.type !== "basic")
        return [[credential.valueSetting ?? credential.tokenSetting, value]];
      return [
        [credential.usernameSetting, value.username],
        [credential.passwordSetting, value.password],
      ];
    }),
  );
}

/** The content that carries a reply to the caller. */
function contentFor({ headers, body }) {
  const [mimeType, base64] = [headers["content-type"], body?.["(base64)"]];
  if (mimeType === "image/png") return { type: "image", mimeType, data: base64 };
  if (base64) return { type: "resource", resource: { mimeType, blob: base64 } };
  if (mimeType === "text/csv") return { text: body };
  const shown = typeof body === "string" ? /\d+/.exec(body)[0] : JSON.stringify(body);
  return { text: expect.stringContaining(body === null ? "succeeded" : shown) };
}

const variants = sdkTargets.flatMap((target) =>
  [false, true].map((outputSchemas) => ({ target, outputSchemas })),
);

describe.each(variants)(
  "on $target, with output schemas $outputSchemas",
  ({ target, outputSchemas }) => {
    let api, project, workspace, shared, listed;
    const toolsOf = new Map();

    // All the cases are added to one project, so there is one build for each variant.
    beforeAll(async () => {
      api = await mockApi();
      for (const [index, name] of names.entries()) {
        const text = read(name, "openapi.yaml").replaceAll("http://127.0.0.1:9", api.url);
        const added = importAll(text, { name: `case${index}`, outputSchemas }).project;
        project = project ? valueOf(mergeImport(project, added)).project : added;
        const merged = project.tools.slice(-added.tools.length);
        toolsOf.set(name, new Map(added.tools.map(({ id }, position) => [id, merged[position]])));
      }
      workspace = await buildProject({ ...project, server: { ...project.server, target } });
      shared = await connect(workspace.dir, { client: target });
      listed = (await shared.client.listTools()).tools;
    });
    afterAll(async () => {
      for (const resource of [shared, workspace, api]) await resource?.[Symbol.asyncDispose]();
    });

    const inputSchemaOf = (name, id) =>
      listed.find((tool) => tool.name === toolsOf.get(name).get(id).name).inputSchema;

    test.each(calls)("$name $index: $operation", async (call) => {
      const tool = toolsOf.get(call.name).get(call.operation);
      const env = environmentFor(project, tool, call.arguments_by_wire_name);
      await using own =
        Object.keys(env).length > 0
          ? await connect(workspace.dir, { client: target, env })
          : undefined;
      const { client } = own ?? shared;
      const { body, ...reply } = call.upstream_replies;
      api.answer({ ...reply, body: bytesOf(body) ?? undefined });
      const before = api.requests.length;
      const result = await client.callTool({
        name: tool.name,
        arguments: argumentsFor(tool, call.arguments_by_wire_name),
      });
      expect(result.content).toMatchObject([contentFor(call.upstream_replies)]);
      expect(Boolean(result.isError)).toBe(reply.status >= 400);
      expect(JSON.stringify(result)).not.toMatch(/sample-(site|link|token)|9007199254740992/);

      const [seen, wanted] = [api.requests[before], call.request_must_be];
      const lineOf = ({ method, url }) => [method, url.split("?")[0], pairsOf(url.split("?")[1])];
      expect(lineOf(seen)).toEqual(lineOf(wanted));
      const sent = Object.keys(wanted.headers).map(
        (name) => seen.headers[name]?.split(";")[0] ?? null,
      );
      expect(sent).toEqual(Object.values(wanted.headers));
      const [sentBody, wantedBody] = bodies(seen, wanted);
      expect(sentBody).toEqual(wantedBody);
    });

    test.each([
      ["openapi-30-keywords", "POST /fares", { price: 0 }],
      ["path-value-encoding", "GET /shelves/{shelf}/labels/{label}", { shelf: "top", label: ".." }],
      ["awkward-patterns", "POST /stops", { gate: "closed" }],
      ["awkward-patterns", "POST /stops", { bay: "R7" }],
      ["top-level-union", "POST /deliveries", { body: { via: "door", locker: 31 } }],
    ])("%s: %s with %j is refused before any request", async (name, id, given) => {
      const before = api.requests.length;
      const result = await shared.client.callTool({
        name: toolsOf.get(name).get(id).name,
        arguments: given,
      });
      expect([result.isError, api.requests.length]).toEqual([true, before]);
    });

    test("the listing is host-safe, and shows what the cases ask for", () => {
      expect(listed.flatMap((tool) => hostFaults(tool, project.server.name))).toEqual([]);
      expect(listed).toHaveLength(project.tools.length);
      expect(inputSchemaOf("awkward-text", "GET /signs").properties.mode.description).toContain(
        '`mode` for ${price}; it\'s "fine". Ends a comment */ and a path C:\\new\\tab.',
      );
      expect(inputSchemaOf("credentials", "GET /usage").properties).toEqual({});
      expect(inputSchemaOf("openapi-30-keywords", "POST /fares").properties.day).toEqual({
        type: "string",
        enum: ["sat", "sun"],
      });
      expect(inputSchemaOf("recursive-schema", "POST /recipes").properties.first.type).toBe(
        "object",
      );
      const union = new Validator(inputSchemaOf("top-level-union", "POST /deliveries"));
      const forms = [{ via: "door", floor: 1 }, { via: "locker", locker: 1 }, { via: "door" }];
      expect(forms.map((body) => union.validate({ body }).valid)).toEqual([true, true, false]);
    });

    test("the project type-checks", async () => {
      await expect(npm(workspace.dir, "run", "typecheck")).resolves.not.toContain("error");
    });
  },
);
