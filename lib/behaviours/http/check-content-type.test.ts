import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { connect } from "../../testing/connect.ts";
import { importAll } from "../../testing/imports.ts";
import { mockApi } from "../../testing/services/mock-api.ts";
import { meaningOf } from "../../testing/replays.ts";
import { buildProject } from "../../testing/workspace.ts";

const [JSON_TYPE, FORM, PARTS] = [
  "application/json",
  "application/x-www-form-urlencoded",
  "multipart/form-data",
];

function withHeaders(origin, rows) {
  const { project } = importAll(`curl ${origin}/x -d a=b`);
  const [tool] = project.tools;
  const tools = rows.map(([bodyType, value], index) => {
    const header = { id: "type", in: "header", name: "content-Type", value };
    const request = { ...tool.request, bodyType, parameters: [...tool.request.parameters, header] };
    return { ...tool, id: `t${index}`, name: `post_${index}`, request };
  });
  return { ...project, tools };
}

test("fields are written as a fixed Content-Type header says", async () => {
  await using api = await mockApi();
  const project = withHeaders(api.url, [
    [JSON_TYPE, FORM],
    [FORM, JSON_TYPE],
    [PARTS, JSON_TYPE],
    [JSON_TYPE, PARTS],
  ]);
  await using built = await buildProject(project);
  await using server = await connect(built.dir);
  for (const { name } of project.tools)
    await server.client.callTool({ name, arguments: { a: "b" } });
  expect(await Promise.all(api.requests.map((request) => meaningOf(request)))).toMatchObject([
    { headers: { "content-type": FORM }, body: [["a", "b"]] },
    { headers: { "content-type": JSON_TYPE }, body: { a: "b" } },
    { headers: { "content-type": JSON_TYPE }, body: { a: "b" } },
    { headers: { "content-type": PARTS }, body: [["a", "b"]] },
  ]);
});

test.each([
  [FORM, ["warning"]],
  ["text/xml", ["error"]],
  ["application/vnd.api+json; charset=utf-8", []],
  ["text/plain", []],
])("%s beside a JSON body gives %j", (header, severities) => {
  const { problems } = compile(withHeaders("https://a.test", [[JSON_TYPE, header]]));
  expect(
    problems.filter(({ code }) => code === "request-content-type").map(({ severity }) => severity),
  ).toEqual(severities);
});
