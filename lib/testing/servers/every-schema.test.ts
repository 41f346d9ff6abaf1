import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { newTool } from "../../edit/items.ts";
import { emptyProject } from "../../project/starters/empty.ts";
import type { Project } from "../../project/types.ts";
import { lookupIn } from "../../schema/lookup.ts";
import type { Json, ObjectSchema } from "../../schema/types.ts";
import { parseValue } from "../../schema/validate.ts";
import { connect } from "../connect.ts";
import { hostFaults } from "../host-safe.ts";
import { arbitrarySchema, namedSchemas, valueNear } from "../projects/schemas.ts";
import { buildProject, npm } from "../workspace.ts";

const ECHO = `import type { Input, Output } from "../../tools/any.js";
export default (input: Input): Output => input;
`;

const empty = emptyProject("echo-mcp-server");
const tools = fc.sample(arbitrarySchema(), { seed: 2, numRuns: 150 }).map((schema, index) => {
  const root: ObjectSchema = { type: "object", fields: [{ id: "a", name: "a", schema }] };
  return {
    ...newTool(empty),
    name: `echo_${index}`,
    description: "Echoes.",
    input: root,
    output: root,
    code: ECHO,
  };
});

/** These have an optional output such as "constructor", which clients reject, and are left out. */
const WITH_INHERITED_KEYS = [
  9, 12, 24, 47, 51, 57, 63, 87, 96, 97, 110, 118, 120, 130, 131, 132, 135, 140,
];

test.each(["sdk-2", "sdk-1"] as const)(
  "random schemas type-check, list safely and return what they accept on %s",
  async (target) => {
    const server = { ...empty.server, target };
    const project: Project = { ...empty, server, tools, schemas: namedSchemas };
    expect(compile(project).errors.map(({ code, path }) => [code, path[1]])).toEqual(
      WITH_INHERITED_KEYS.map((index) => ["inherited-output", index]),
    );
    await using workspace = await buildProject(project);
    await npm(workspace.dir, "run", "typecheck");
    await using connection = await connect(workspace.dir, { client: target });
    const listed = (await connection.client.listTools()).tools;
    expect(listed.flatMap((tool) => hostFaults(tool, server.name))).toEqual([]);

    const failures = [];
    let calls = 0;
    for (const { name, input } of tools.filter((tool) =>
      listed.some(({ name }) => name === tool.name),
    )) {
      const accepted = fc
        .sample(valueNear(input), { seed: 1, numRuns: 12 })
        .filter(
          (value) =>
            parseValue(value, input, lookupIn(namedSchemas), "arguments").issues.length === 0,
        );
      for (const value of accepted) {
        calls++;
        const result = await connection.client
          .callTool({ name, arguments: value as Record<string, Json> })
          .catch((error: Error) => ({ isError: true, content: error.message }));
        if (result.isError) failures.push(JSON.stringify({ input, value, result: result.content }));
      }
    }
    expect(failures).toEqual([]);
    expect(calls).toBeGreaterThan(300);
  },
);
