import { afterAll, beforeAll, expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { connect } from "../connect.ts";
import { mockApi } from "../services/mock-api.ts";
import { teamProject } from "../projects/team-project.ts";
import { buildProject } from "../workspace.ts";

const TRACE = "0af7651916cd43dd8448eb211c80319c";
const CLIENT_SPAN = "b7ad6b7169203331";

function project(server) {
  const team = teamProject({ openTelemetry: true, ...server });
  const settings = team.settings.map(({ callerHeader: _header, ...setting }) => setting);
  return { ...team, settings, tools: team.tools.filter(({ name }) => name === "upstream") };
}

let built;
beforeAll(async () => void (built = await buildProject(project())));
afterAll(() => built[Symbol.asyncDispose]());

test.each(["stdio", "http"])(
  "over %s, a call continues the client's trace, and its request is a child span",
  async (transport) => {
    await using collector = await mockApi({ body: {} });
    await using api = await mockApi();
    const env = {
      OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
      API_URL: `${api.url}/private-path`,
      API_KEY: "a-secret-key",
    };
    {
      await using running = await connect(built.dir, { transport, env });
      const _meta = { traceparent: `00-${TRACE}-${CLIENT_SPAN}-01`, baggage: "role=admin" };
      expect((await running.client.callTool({ name: "upstream", _meta })).isError).toBeFalsy();
    }
    const sent = collector.requests.map(({ body }) => body.toString());
    const spans = sent
      .flatMap((text) => JSON.parse(text).resourceSpans)
      .flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans));
    const call = spans.find(({ name }) => name === "tools/call upstream");
    const request = spans.find(({ name }) => name === "GET");
    expect(call).toMatchObject({ traceId: TRACE, parentSpanId: CLIENT_SPAN });
    expect(request).toMatchObject({ traceId: TRACE, parentSpanId: call.spanId });
    expect(api.requests[0].headers.traceparent).toBe(`00-${TRACE}-${request.spanId}-01`);
    expect(api.requests[0].headers.baggage).toBeUndefined();
    expect(sent.join()).toContain("team-mcp-server");
    expect(sent.join()).not.toMatch(/private-path|a-secret-key/);
  },
);

test("a target that has no spans says so, and gets no packages for them", () => {
  const { problems, files } = compile(project({ target: "sdk-1" }));
  expect(problems.map(({ code }) => code)).toContain("traces-unsupported");
  expect(files.find(({ path }) => path === "package.json").text()).not.toContain("opentelemetry");
});
