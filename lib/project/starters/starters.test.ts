import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { connect, textOf } from "../../testing/connect.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { buildProject, npm } from "../../testing/workspace.ts";
import { readProject } from "../load/load.ts";
import { saveProject } from "../format/save.ts";
import { docsStarter } from "./docs.ts";
import { starters } from "./index.ts";
import { promptsStarter } from "./prompts.ts";
import { restStarter } from "./rest.ts";

test.each(starters)("$title has no problems, and survives a save", async ({ load }) => {
  const project = await load();
  expect(compile(project).problems).toEqual([]);
  expect(readProject(saveProject(project))).toEqual({ ok: true, value: project });
});

test("the REST wrapper sends its requests, and keeps only the useful fields", async () => {
  const summary = { number: 7, title: "Crash", state: "open", html_url: "https://example.com/7" };
  const issue = { ...summary, body: "Steps", node_id: "x", user: { login: "me", id: 1 } };
  await using api = await mockApi({ body: [issue] }, { body: issue });
  await using built = await buildProject(restStarter);
  const call = ({ client }, name, input) =>
    client.callTool({ name, arguments: { owner: "acme", repo: "shop", ...input } });

  await using anonymous = await connect(built.dir, { env: { GITHUB_API_URL: api.url } });
  const listed = await call(anonymous, "github_list_issues", {});
  expect(JSON.parse(textOf(listed))).toEqual([{ ...summary, user: { login: "me" } }]);
  const read = await call(anonymous, "github_get_issue", { number: 7 });
  expect(JSON.parse(textOf(read))).toEqual({ ...summary, body: "Steps", user: { login: "me" } });
  const refused = await call(anonymous, "github_add_comment", { number: 7, body: "Seen" });
  expect([refused.isError, textOf(refused)]).toEqual([
    true,
    expect.stringContaining("GITHUB_TOKEN"),
  ]);

  const env = { GITHUB_API_URL: api.url, GITHUB_TOKEN: "test-token" };
  await using signedIn = await connect(built.dir, { env });
  const posted = await call(signedIn, "github_add_comment", { number: 7, body: "Seen" });
  expect(JSON.parse(textOf(posted))).toEqual({ html_url: summary.html_url });

  const seen = api.requests.map((r) => [r.method, r.url, r.headers.authorization, String(r.body)]);
  expect(seen).toEqual([
    ["GET", "/repos/acme/shop/issues?state=open&per_page=20&page=1", undefined, ""],
    ["GET", "/repos/acme/shop/issues/7", undefined, ""],
    ["POST", "/repos/acme/shop/issues/7/comments", "Bearer test-token", '{"body":"Seen"}'],
  ]);
  // GitHub refuses a request without one.
  expect(api.requests[0].headers["user-agent"]).toBeTruthy();
});

test("the documentation server searches, reads and lists its pages", async () => {
  await using built = await buildProject(docsStarter);
  await npm(built.dir, "run", "typecheck");
  await using connection = await connect(built.dir);
  const { client } = connection;

  const found = await client.callTool({
    name: "docs_search",
    arguments: { query: "Roll back release" },
  });
  expect(found.structuredContent).toMatchObject({
    matches: [
      { slug: "releases", excerpt: "To roll back a release, deploy the previous tag." },
      { slug: "on-call" },
    ],
  });
  const read = (slug) => client.callTool({ name: "docs_read", arguments: { slug } });
  const page = textOf(await read("releases"));
  expect(page).toMatch(/^# Releases\n\nA release goes out/);
  expect(textOf(await read("nothing"))).toContain("docs_search");

  const { resources } = await client.listResources();
  expect(resources.map(({ name }) => name)).toEqual(["Getting started", "Releases", "On call"]);
  expect((await client.readResource(resources[1])).contents).toMatchObject([{ text: page }]);
});

test("the prompt library fills in, suggests and builds its prompts", async () => {
  await using built = await buildProject(promptsStarter);
  await npm(built.dir, "run", "typecheck");
  await using connection = await connect(built.dir);
  const { client } = connection;
  const texts = async (name, values) =>
    (await client.getPrompt({ name, arguments: values })).messages.map(
      ({ role, content }) => `${role}: ${textOf({ content: [content] })}`,
    );

  expect(await texts("review-code", { code: "a + b", focus: "security" })).toEqual([
    expect.stringMatching(/^user: Review this code for security\..*\n\na \+ b$/),
  ]);
  expect(await texts("write-commit", { change: "faster" })).toEqual([
    expect.stringMatching(/^user: /),
    expect.stringMatching(/^assistant: Retry/),
    expect.stringMatching(/\nfaster$/),
  ]);
  expect(await texts("explain", { topic: "indexes", level: "expert" })).toEqual([
    "user: Explain indexes. Skip the basics, and dwell on the trade-offs.",
  ]);
  const { completion } = await client.complete({
    ref: { type: "ref/prompt", name: "review-code" },
    argument: { name: "focus", value: "sec" },
  });
  expect(completion.values).toEqual(["security"]);
});
