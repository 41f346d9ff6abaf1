import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { sdkTargets } from "../../project/choices.ts";
import { apiProject } from "../../testing/projects/api-project.ts";
import { connect, textOf } from "../../testing/connect.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { buildProject, npm } from "../../testing/workspace.ts";
import { searchListing } from "./search-listing.ts";
import { searchMode } from "./search.ts";
import { createSearch } from "./search-ranking.ts";

describe("ranking", () => {
  const search = createSearch(
    Object.entries({
      listFileVersions: "Lists the earlier versions of a file.",
      get_file: "Gives one file's details.",
      delete_file: "Moves a file to the trash.",
      createHTTPWebhook: "Registers an address to notify.",
      list_policies: "Every retention rule.",
      find_order: "注文を検索する",
    }).map(([name, description]) => ({ name, description, inputSchema: {} })),
  );

  test.each([
    ["get file", "get_file"],
    ["remove a file", "delete_file"],
    ["version", "listFileVersions"],
    ["add webhooks", "createHTTPWebhook"],
    ["http", "createHTTPWebhook"],
    ["policy", "list_policies"],
    ["retent", "list_policies"],
    ["trash a file", "delete_file"],
    ["注文", "find_order"],
  ])("%s finds %s first", (query, name) => {
    expect(search(query)[0].name).toBe(name);
  });

  test("a short form is the word itself", () => {
    const names = ["list_repository_invitations", "list_repos"];
    const among = createSearch(names.map((name) => ({ name, inputSchema: {} })));
    expect(among("repositories")[0].name).toBe("list_repos");
  });

  test.each([
    ["issue", "issue"],
    ["list issues", "issues"],
    ["add comment", "comment_create"],
    ["change issue", "issue_update"],
  ])("where a name starts with its thing, %s finds %s first", (query, wanted) => {
    const names =
      "issue_labels issues issue issue_create issue_update comment_update comment_create";
    const tools = names.split(" ").map((name) => ({
      name,
      inputSchema: {},
      annotations: { readOnlyHint: !/_(create|update)/.test(name) },
    }));
    expect(createSearch(tools)(query)[0].name).toBe(wanted);
  });

  test("an empty query gives everything, and an unknown word nothing", () => {
    expect([search(" ").length, search("zebra").length]).toEqual([6, 0]);
  });
});

describe("ranking an API", () => {
  const power = { type: "object", properties: { type: { enum: ["reboot", "power_off"] } } };
  const rows = [
    ["cloud_list_machines", "GET /machines"],
    ["cloud_list_machine_backup_policies", "GET /machines/{id}/backups/policies"],
    [
      "cloud_destroy_machine",
      "DELETE /machines/{id}",
      "Destroys a machine and turns its power off.",
    ],
    ["cloud_update_machine", "PUT /machines/{id}"],
    ["cloud_post_machine_action", "POST /machines/{id}/actions", "", { body: power }],
    ["cloud_list_ticket_notes", "GET /tickets/{id}/notes"],
    ["cloud_create_ticket_note", "POST /tickets/{id}/notes"],
    ["cloud_delete_ticket_note", "DELETE /tickets/{id}/notes/{n}"],
    ["cloud_get_ticket", "GET /tickets/{id}"],
    ["cloud_get_total", "GET /ledger/total"],
  ];
  const tools = rows.map(([name, route, description, properties]) => ({
    name,
    description,
    inputSchema: { properties },
    annotations: {
      readOnlyHint: route.startsWith("GET"),
      destructiveHint: !/^GET|create/.test(route) && !name.includes("create"),
    },
  }));
  const more = { cloud_get_total: { keywords: ["machine budget"], text: "arrears" } };
  const search = createSearch(tools, (name) => ({
    route: rows.find(([own]) => own === name)[1],
    ...more[name],
  }));

  test.each([
    ["power off", "cloud_post_machine_action"],
    ["shut down server", "cloud_post_machine_action"],
    ["comment on a ticket", "cloud_create_ticket_note"],
    ["leave comment", "cloud_create_ticket_note"],
    ["ticket comments", "cloud_list_ticket_notes"],
    ["erase comment", "cloud_delete_ticket_note"],
    ["machines", "cloud_list_machines"],
    ["rename machine", "cloud_update_machine"],
    ["note the ticket", "cloud_create_ticket_note"],
    ["repost a note", "cloud_create_ticket_note"],
    ["ledger", "cloud_get_total"],
    ["arrears", "cloud_get_total"],
    ["show the machine budget", "cloud_get_total"],
    ["cloud_destroy_machine", "cloud_destroy_machine"],
  ])("%s finds %s first", (query, name) => {
    expect(search(query)[0].name).toBe(name);
  });

  test("a query with no verb that writes never starts with a destructive tool", () => {
    const word = fc.constantFrom(
      ..."machine machines turns power off ticket note show backup the review".split(" "),
    );
    const property = fc.property(fc.array(word, { minLength: 1, maxLength: 4 }), (words) => {
      fc.pre(words[0] !== "power");
      expect(search(words.join(" "))[0]?.annotations.destructiveHint).not.toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test("the listing stays within 6,000 bytes, whatever the tools", () => {
  const operation = fc.record({
    name: fc.stringMatching(/^[a-z]{15,30}(_[a-z]{20}){0,3}$/),
    annotations: fc.record({ readOnlyHint: fc.boolean() }),
  });
  const property = fc.property(
    fc.array(operation, { maxLength: 300, size: "max" }),
    (operations) => {
      expect(
        Buffer.byteLength(JSON.stringify(searchListing("p".repeat(16), operations))),
      ).toBeLessThan(6000);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 10 });
});

test("a call tool is listed only when it has operations, with their worst hints", () => {
  const write = (...hints) =>
    searchListing(
      "",
      hints.map((annotations) => ({ name: "a", annotations })),
    ).slice(2);
  expect(write({ destructiveHint: false })).toMatchObject([
    { name: "call_write", annotations: { destructiveHint: false } },
  ]);
  expect(write({ destructiveHint: false }, {})[0].annotations.destructiveHint).toBe(true);
});

test("a description too long for a result keeps every input, and gives a part when asked", () => {
  const long = { type: "string", description: `Says how it ends. ${"X ".repeat(15_000)}` };
  const item = { type: "object", properties: { "a.b": long, c: long } };
  const inputSchema = { type: "object", properties: { items: { type: "array", items: item } } };
  const describeBig = (input?) =>
    textOf(
      searchMode("").route({ name: "describe_operation", arguments: { name: "big", input } }, [
        { name: "big", inputSchema },
      ]).result,
    );
  const { properties } = JSON.parse(describeBig()).inputSchema.properties.items.items;
  expect(Object.keys(properties)).toEqual(["a.b", "c"]);
  expect(JSON.parse(describeBig("items[0].a.b"))).toEqual({
    ...long,
    description: long.description.trim(),
  });
  expect(describeBig("items.d")).toContain('In place of "d" it has a.b, c.');
});

describe.each(sdkTargets)("search mode on %s", (target) => {
  const project = { ...apiProject, server: { ...apiProject.server, target, searchMode: true } };
  let built, api, connection;
  const call = (name, args) =>
    connection.client.callTool({ name: `shop_${name}`, arguments: args });

  beforeAll(async () => {
    [built, api] = await Promise.all([buildProject(project), mockApi()]);
    const transport = target === "sdk-2" ? "http" : "stdio";
    connection = await connect(built.dir, {
      transport,
      client: target,
      env: { SHOP_URL: api.url, SHOP_KEY: "sample-key" },
    });
  });
  afterAll(async () => {
    for (const each of [connection, api, built]) await each?.[Symbol.asyncDispose]();
  });

  test("type-checks, passes its own tests, and lists four tools at the stated cost", async () => {
    await npm(built.dir, "run", "typecheck");
    await npm(built.dir, "test");
    const { tools } = await connection.client.listTools();
    expect(tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual([
      true,
      true,
      true,
      false,
    ]);
    expect(compile(project).listingCost).toMatchObject({
      count: 4,
      bytes: Buffer.byteLength(JSON.stringify(tools)),
    });
  });

  test("goes from a search to a call", async () => {
    expect(textOf(await call("search_operations", { query: "edit an item" }))).toMatch(
      /^shop_update_item \(changes data\)/,
    );
    const described = JSON.parse(
      textOf(await call("describe_operation", { name: "shop_update_item" })),
    );
    expect(described).toMatchObject({
      callWith: "shop_call_write",
      inputSchema: { required: ["id"] },
    });
    await call("call_write", { name: "shop_update_item", arguments: '{"id":"a"}' });
    expect(api.requests.at(-1)).toMatchObject({ method: "PUT", url: "/items/a?v=1&v=2" });
    expect((await call("call_read", { name: "shop_stock" })).structuredContent).toEqual({
      ok: true,
    });
  });

  test("a name that is guessed is answered with the nearest", async () => {
    const answer = await connection.client
      .callTool({ name: "edit_items", arguments: {} })
      .then(textOf, ({ message }) => message);
    expect(answer).toMatch(/not found\. The closest are shop_update_item/);
  });

  test.each([
    [
      "call_read",
      { name: "shop_update_item", arguments: { id: "a" } },
      "call it with shop_call_write",
    ],
    ["call_write", { name: "shop_update_item", arguments: { id: {} } }, "id"],
    ["call_write", { name: "shop_uploads" }, "The closest are shop_upload"],
    ["call_write", { name: "shop_call_write" }, "no operation named"],
    ["call_read", {}, "name"],
    ["call_read", { name: "shop_stock", shelf: 1 }, "shelf"],
  ])("%s refuses %j before any request", async (name, args, reason) => {
    const before = api.requests.length;
    const result = await call(name, args);
    expect([result.isError, api.requests.length]).toEqual([true, before]);
    expect(textOf(result)).toContain(reason);
  });
});

test("a search with a misspelled argument is refused, and not taken for an empty one", () => {
  const [{ name }] = searchListing("shop", []);
  const { result } = searchMode("shop").route({ name, arguments: { qeury: "a" } }, []);
  expect([result.isError, textOf(result)]).toEqual([
    true,
    'Unknown argument "qeury", so the tool did not run. It takes query, page.',
  ]);
});
