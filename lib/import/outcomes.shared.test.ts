import { readFileSync } from "node:fs";
import { load } from "js-yaml";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sdkTargets } from "../project/choices.ts";
import { connect } from "../testing/connect.ts";
import { importAll, openApi, valueOf } from "../testing/imports.ts";
import { mockApi } from "../testing/services/mock-api.ts";
import { buildProject } from "../testing/workspace.ts";
import { mergeImport } from "./merge.ts";

const SECRET = "s3cret-value-1234";
const source = readFileSync("../shared/outcomes/cases.yaml", "utf8");
const calls = load(source).flatMap(({ kind, calls: own }, at) =>
  own.map((_, index) => ({ kind, at, index })),
);

function inputOf({ paths, components, curl, postman }, url) {
  const schema = "https://schema.getpostman.com/json/collection/v2.1.0/collection.json";
  if (postman) return { info: { name: "Shop", schema }, item: postman };
  return curl ?? openApi(paths, { components, servers: [{ url }] });
}

/** An input can stand inside another, as a GraphQL variable does. */
function argumentsFor({ request, input }, given = {}) {
  const entries = Object.entries(given).map(([name, value]) => {
    const id = request.parameters.find((each) => (each.name || "body") === name)?.input;
    const field = input.fields.find((each) => each.id === (id ?? name));
    if (field) return [field.name, value];
    const holder = input.fields.find(({ schema }) => schema.fields?.some((it) => it.name === name));
    return [holder.name, { [name]: value }];
  });
  return Object.fromEntries(entries);
}

const responder = (reply) => (_, response) => {
  const { status, headers, body, repeat } = reply;
  if (reply.then === "drop") return void response.destroy();
  if (reply.then === "hang") return void response.writeHead(status, headers).write(body);
  const longer = repeat && { [repeat.key]: Array(repeat.times).fill(body[repeat.key]).flat() };
  return { status, headers, body: longer ? { ...body, ...longer } : body };
};

function addressOf(url) {
  const [path, query] = url.split("?");
  return [path, [...new URLSearchParams(query)].map(String).sort()];
}

describe.each(sdkTargets)("on %s", (target) => {
  let api, elsewhere, cases, workspace, server, listed;
  const [toolsOf, addressesOf] = [[], []];

  // All the cases are added to one project, so there is one build for each target.
  beforeAll(async () => {
    [api, elsewhere] = [await mockApi(), await mockApi()];
    cases = load(
      source.replace(/http:\/\/127\.0\.0\.1:(1?)9\b/g, (_, other) => (other ? elsewhere : api).url),
    );
    const env = { API_TIMEOUT_SECONDS: "3" };
    let project;
    for (const [index, each] of cases.entries()) {
      const outputSchemas = each.flags?.includes("--output-schemas");
      const added = importAll(inputOf(each, api.url), { name: `c${index}`, outputSchemas }).project;
      project = project ? valueOf(mergeImport(project, added)).project : added;
      toolsOf.push(project.tools.slice(-added.tools.length));
      for (const { name, secret, default: fallback } of added.settings) {
        if (secret) env[name] = SECRET;
        else if (!fallback && name.endsWith("URL")) env[name] = api.url + (each.base ?? "");
      }
      addressesOf.push(added.settings.flatMap((setting) => setting.default || []));
    }
    workspace = await buildProject({ ...project, server: { ...project.server, target } });
    server = await connect(workspace.dir, { client: target, env });
    listed = (await server.client.listTools()).tools;
  });
  afterAll(async () => {
    for (const each of [server, workspace, api, elsewhere]) await each?.[Symbol.asyncDispose]();
  });

  test.each(calls)("$kind ($index)", async ({ at, index }) => {
    const call = cases[at].calls[index];
    const tool = toolsOf[at][call.tool ?? 0];
    // A misread input can give another address, which no test may call.
    expect(addressesOf[at].filter((url) => new URL(url).origin !== api.url)).toEqual([]);
    api.answer(...(call.replies ?? [{ body: {} }]).map(responder));
    api.requests.length = elsewhere.requests.length = 0;
    const result = await server.client.callTool({
      name: tool.name,
      arguments: argumentsFor(tool, call.arguments),
    });
    const texts = result.content.flatMap(({ text }) => text ?? []);
    const text = texts.join("\n");

    const { annotations } = listed.find(({ name }) => name === tool.name);
    const { arguments: _given, tool: _tool, replies: _replies, request = {}, ...wanted } = call;
    const isIn = (pattern) => new RegExp(pattern, "i").test(text);
    const [seen = { url: "", headers: {} }] = api.requests;
    const body = String(seen.body);
    const sentElsewhere = JSON.stringify(elsewhere.requests.map((it) => [it, String(it.body)]));

    expect({
      text,
      isError: result.isError ?? false,
      has: call.has?.filter(isIn),
      lacks: call.lacks?.filter((pattern) => !isIn(pattern)),
      json: call.json && typeof JSON.parse(texts[0]) === "object",
      requests: api.requests.length,
      elsewhere_lacks: body.includes(SECRET) && !sentElsewhere.includes(SECRET) && SECRET,
      hints: { destructiveHint: true, idempotentHint: false, ...annotations },
    }).toMatchObject(wanted);
    const headers = Object.entries(request.headers ?? {});
    expect({
      method: seen.method,
      url: addressOf(seen.url),
      headers: seen.headers,
      body: typeof request.body === "object" ? JSON.parse(body) : body,
      body_has: body.includes(request.body_has) && request.body_has,
    }).toMatchObject({
      ...request,
      ...(request.url && { url: addressOf(request.url) }),
      headers: Object.fromEntries(headers.map(([name, it]) => [name, expect.stringMatching(it)])),
    });
  });
});
