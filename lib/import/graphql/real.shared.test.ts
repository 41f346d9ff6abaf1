// Every root field of a real schema, against a GraphQL server that executes that schema.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { servedTools } from "../../behaviours/served.ts";
import { withPrunedSchemas } from "../../behaviours/graphql/share.ts";
import { compile } from "../../compile.ts";
import { fragmentOf } from "../../project/load/link.ts";
import { asObject } from "../../schema/json.ts";
import { sampleOf } from "../../schema/samples/sample.ts";
import { graphqlServer } from "../../testing/services/graphql.ts";
import { importAll, valueOf } from "../../testing/imports.ts";
import { readImport } from "../read.ts";

const sdl = readFileSync("../shared/corpus/graphql/linear.graphql", "utf8");

test("each of Linear's root fields lists under 5 kB, and arguments made from its fields are accepted", async () => {
  const { project } = importAll(sdl, { name: "linear" });
  const { errors, listingCost } = compile(project);
  expect([project.tools.length, errors]).toEqual([535, []]);
  expect(Math.max(...[...listingCost.byTool.values()].map(({ bytes }) => bytes))).toBeLessThan(
    5_000,
  );

  const answer = graphqlServer(sdl);
  for (const { name, input, graphql } of servedTools(project)) {
    const variables = asObject(sampleOf(input, [], { optional: true }));
    const body = Buffer.from(JSON.stringify({ query: graphql.operation, variables }));
    expect([name, (await answer({ body })).body.errors]).toEqual([name, undefined]);
  }
});

test("a project of five of them fits in a link", async () => {
  const selection = ["issues", "issue", "projects", "teams"].map((name) => `Query.${name}`);
  const read = valueOf(readImport({ text: sdl }));
  const { project } = valueOf(read.build({ selection: [...selection, "Mutation.issueCreate"] }));
  const shared = withPrunedSchemas(project);
  expect(await fragmentOf(shared)).toMatchObject({ ok: true });
  expect(compile(shared).errors).toEqual([]);
});
