import { expect, test } from "vitest";
import { textOf } from "../../testing/connect.ts";
import { graphqlServer, TRACKER_SCHEMA } from "../../testing/services/graphql.ts";
import { httpClient } from "../../testing/http-client.ts";
import { importAll } from "../../testing/imports.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { startWorker } from "../../testing/services/worker.ts";
import { buildProject, npm } from "../../testing/workspace.ts";

test.each(["sdk-2", "sdk-1"])("a Worker on %s repeats a query, and no mutation", async (target) => {
  const tracker = graphqlServer(TRACKER_SCHEMA, { issue: ({ id }) => ({ title: `On ${id}` }) });
  await using api = await mockApi();
  const { project } = importAll(TRACKER_SCHEMA, { name: "tracker", baseUrl: `${api.url}/graphql` });
  await using built = await buildProject({
    ...project,
    server: { ...project.server, target, transport: "http", deploy: { worker: true } },
  });
  await npm(built.dir, "run", "build:worker");
  await using worker = await startWorker(built.dir);
  await using client = await httpClient(worker.url, "2025");

  api.answer({ status: 503 }, tracker);
  const found = await client.callTool({ name: "tracker_issue", arguments: { id: "A-1" } });
  expect(found.structuredContent).toMatchObject({ issue: { title: "On A-1" } });
  api.answer({ status: 503 }, tracker);
  const deleted = await client.callTool({ name: "tracker_issue_delete", arguments: { id: "A-1" } });
  expect(textOf(deleted)).toContain("may have taken effect");
  expect(api.requests).toHaveLength(3);
});
