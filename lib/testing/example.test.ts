import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile } from "../compile.ts";
import { targets } from "../project/choices.ts";
import { exampleProject } from "../project/example.ts";
import { connect, textOf } from "./connect.ts";
import { buildProject, npm, type Workspace } from "./workspace.ts";

test("the example has no problems", () => {
  expect(compile(exampleProject).problems).toEqual([]);
});

describe.each(targets)("the example on %s", (target) => {
  let built: Workspace;
  beforeAll(async () => {
    built = await buildProject({ ...exampleProject, server: { ...exampleProject.server, target } });
  });
  afterAll(() => built[Symbol.asyncDispose]());

  test("type-checks and passes its own tests", async () => {
    await npm(built.dir, "run", "typecheck");
    expect(await npm(built.dir, "test")).toMatch(/pass 6\b/);
  });

  const routes = (["stdio", "http"] as const).flatMap((transport) =>
    targets.map((client) => ({ transport, client })),
  );

  test.each(["stdio", "http"] as const)("speaks its newest revision over %s", async (transport) => {
    await using connection = await connect(built.dir, { transport });
    const newest = target === "sdk-2" ? "2026-07-28" : "2025-11-25";
    expect(connection.client.getNegotiatedProtocolVersion()).toBe(newest);
  });

  test.each(routes)("answers a client of $client over $transport", async (route) => {
    await using connection = await connect(built.dir, route);
    const { client } = connection;
    expect(client.getInstructions()).toBe(exampleProject.server.instructions);

    const { tools } = await client.listTools();
    expect(tools).toMatchObject([
      {
        name: "orders_lookup",
        annotations: { readOnlyHint: true },
        inputSchema: { required: ["orderId"] },
      },
      { name: "orders_refund", annotations: { destructiveHint: true } },
    ]);
    expect(JSON.stringify(tools)).not.toMatch(/\$schema|pattern/);

    const found = await client.callTool({
      name: "orders_lookup",
      arguments: { orderId: "A-1001" },
    });
    expect(found.structuredContent).toEqual({ status: "shipped", eta: "2027-03-14" });
    expect(JSON.parse(textOf(found))).toEqual(found.structuredContent);

    const unknown = await client.callTool({ name: "orders_lookup", arguments: { orderId: "B" } });
    expect([unknown.isError, textOf(unknown)]).toEqual([
      true,
      'No order "B". Ids look like A-1001.',
    ]);
    const invalid = await client.callTool({ name: "orders_lookup", arguments: { orderId: [] } });
    expect([invalid.isError, textOf(invalid)]).toEqual([true, expect.stringContaining("orderId")]);

    const refunded = await client.callTool({
      name: "orders_refund",
      arguments: { orderId: "A-1003" },
    });
    expect(refunded.structuredContent).toEqual({ amount: 35 });

    const { resources } = await client.listResources();
    expect(resources.map(({ uri }) => uri)).toEqual([
      "docs://refund-policy",
      "orders://A-1001",
      "orders://A-1002",
      "orders://A-1003",
    ]);
    const policy = await client.readResource({ uri: "docs://refund-policy" });
    expect(policy.contents).toEqual([
      {
        uri: "docs://refund-policy",
        mimeType: "text/markdown",
        text: exampleProject.resources[0]?.text,
      },
    ]);
    const order = await client.readResource({ uri: "orders://A%2D1003" });
    expect(order.contents).toMatchObject([
      { text: '{"status":"refunded","item":"Kettle","total":35}' },
    ]);

    const prompt = await client.getPrompt({
      name: "summarize-order",
      arguments: { orderId: "A-1001" },
    });
    expect(prompt.messages).toMatchObject([
      { role: "user", content: { text: expect.stringContaining("order A-1001 and") } },
    ]);
  });
});
