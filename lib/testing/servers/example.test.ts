import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { sdkTargets } from "../../project/choices.ts";
import { exampleProject } from "../../project/starters/example.ts";
import { connect, textOf } from "../connect.ts";
import { expectExampleToAnswer, invalidCall } from "../example-calls.ts";
import { buildProject, npm, type Workspace } from "../workspace.ts";

test("the example has no problems", () => {
  expect(compile(exampleProject).problems).toEqual([]);
});

describe.each(sdkTargets)("the example on %s", (target) => {
  let built: Workspace;
  beforeAll(async () => {
    built = await buildProject({ ...exampleProject, server: { ...exampleProject.server, target } });
  });
  afterAll(() => built[Symbol.asyncDispose]());

  test("type-checks and passes its own tests", async () => {
    await npm(built.dir, "run", "typecheck");
    expect(await npm(built.dir, "test")).toMatch(/pass 5\b/);
  });

  const routes = (["stdio", "http"] as const).flatMap((transport) =>
    sdkTargets.map((client) => ({ transport, client })),
  );

  test.each(["stdio", "http"] as const)("speaks its newest revision over %s", async (transport) => {
    await using connection = await connect(built.dir, { transport });
    const newest = target === "sdk-2" ? "2026-07-28" : "2025-11-25";
    expect(connection.client.getNegotiatedProtocolVersion()).toBe(newest);
  });

  test.each(routes)("answers a client of $client over $transport", async (route) => {
    await using connection = await connect(built.dir, route);
    await expectExampleToAnswer(connection.client);
    const invalid = await connection.client.callTool(invalidCall);
    expect([invalid.isError, textOf(invalid)]).toEqual([true, expect.stringContaining("orderId")]);
  });
});
