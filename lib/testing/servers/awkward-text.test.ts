import type { Client } from "@modelcontextprotocol/client";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../compile.ts";
import { sdkTargets } from "../../project/choices.ts";
import type { Project, Prompt, Resource, Tool } from "../../project/types.ts";
import { normalizeUri, variablesOf } from "../../project/uri.ts";
import type { Schema } from "../../schema/types.ts";
import { awkwardProject } from "../projects/awkward-project.ts";
import { connect, textOf } from "../connect.ts";
import { buildProject, npm } from "../workspace.ts";

const VALUE = "a/b, `${c}` 注%";
const SEED = Number(process.env.SEED ?? 7);

const fillIn = (text: string, names: string[], value: (name: string) => string) =>
  text.replace(/\{\{[ \t]*([^{}\s]+)[ \t]*\}\}/g, (whole, name) =>
    names.includes(name) ? value(name) : whole,
  );

const notImplemented = ({ name }: { name: string }) =>
  expect.stringContaining(`${name} is not implemented yet.`);

function expectListed(listed: any, schema: Schema) {
  expect(listed.description).toBe(schema.description || undefined);
  expect(listed.default).toBe(schema.default);
  expect(new Set(listed.enum)).toEqual(new Set(schema.type === "enum" ? schema.values : []));
  const fields = schema.type === "object" ? schema.fields : [];
  expect(Object.keys(listed.properties ?? {}).sort()).toEqual(
    fields.map(({ name }) => name).sort(),
  );
  expect(listed.required?.toSorted() ?? []).toEqual(
    fields
      .filter((field) => !field.optional && field.schema.default === undefined)
      .map(({ name }) => name)
      .sort(),
  );
  for (const field of fields) expectListed(listed.properties[field.name], field.schema);
}

function leastValue(schema: Schema): any {
  if (schema.type === "enum") return schema.values[0];
  if (schema.type !== "object") return VALUE;
  const needed = schema.fields.filter(
    (field) => !field.optional && field.schema.default === undefined,
  );
  return Object.fromEntries(needed.map((field) => [field.name, leastValue(field.schema)]));
}

function expectDescribed(listed: any, { name, title, description }: Tool | Resource | Prompt) {
  expect([listed?.name, listed?.title ?? "", listed?.description ?? ""]).toEqual([
    name,
    title,
    description,
  ]);
}

async function expectTools(client: Client, tools: Tool[]) {
  const listed = (await client.listTools()).tools;
  expect(listed).toHaveLength(tools.length);
  for (const tool of tools) {
    const entry = listed.find(({ name }) => name === tool.name);
    expectDescribed(entry, tool);
    expectListed(entry?.inputSchema, tool.input);
    const result = await client.callTool({ name: tool.name, arguments: leastValue(tool.input) });
    expect(textOf(result)).toBe(
      tool.behaviour === "fixed" ? tool.reply : `${tool.name} is not implemented yet.`,
    );
  }
}

async function expectResources(client: Client, resources: Resource[]) {
  if (resources.length === 0) return;
  const listed: any[] = [
    ...(await client.listResources()).resources,
    ...(await client.listResourceTemplates()).resourceTemplates,
  ];
  for (const resource of resources) {
    const address = normalizeUri(resource.uri) ?? "";
    expectDescribed(
      listed.find((entry) => (entry.uri ?? entry.uriTemplate) === address),
      resource,
    );
    const names = variablesOf(resource.uri).map(({ name }) => name);
    const read = await client
      .readResource({ uri: address.replace(/\{[^}]*\}/g, encodeURIComponent(VALUE)) })
      .then(
        ({ contents: [content] }: any) => [content.text, content.mimeType ?? ""],
        (error: Error) => error.message,
      );
    expect(read).toEqual(
      resource.behaviour === "fixed"
        ? [fillIn(resource.text ?? "", names, () => VALUE), resource.mimeType]
        : notImplemented(resource),
    );
  }
}

async function expectPrompts(client: Client, prompts: Prompt[]) {
  if (prompts.length === 0) return;
  const listed = (await client.listPrompts()).prompts;
  for (const prompt of prompts) {
    const entry = listed.find(({ name }) => name === prompt.name);
    expectDescribed(entry, prompt);
    const summary = (args: { name: string; description?: string; required?: boolean }[] = []) =>
      new Set(args.map(({ name, description, required }) => [name, description ?? "", required]));
    expect(summary(entry?.arguments)).toEqual(summary(prompt.arguments));
    const required = prompt.arguments
      .filter((argument) => argument.required)
      .map(({ name }) => name);
    const got = await client
      .getPrompt({
        name: prompt.name,
        arguments: Object.fromEntries(required.map((name) => [name, VALUE])),
      })
      .then(
        ({ messages }) => messages.map(({ role, content }: any) => [role, content.text]),
        (error: Error) => error.message,
      );
    const names = prompt.arguments.map(({ name }) => name);
    expect(got).toEqual(
      prompt.behaviour === "messages"
        ? prompt.messages
            .filter(({ text }) => text.trim())
            .map(({ role, text }) => [
              role,
              fillIn(text, names, (name) => (required.includes(name) ? VALUE : "")),
            ])
        : notImplemented(prompt),
    );
  }
}

test.each(sdkTargets)(
  "on %s, awkward text is either reported or type-checks and is read back unchanged",
  async (target) => {
    let checked = 0;
    await fc.assert(
      fc.asyncProperty(awkwardProject(60), async (generated) => {
        const project: Project = { ...generated, server: { ...generated.server, target } };
        const leftOut = new Set(compile(project).leftOut.map(({ id }) => id));
        const kept = <Item extends { id: string }>(items: Item[]) =>
          items.filter(({ id }) => !leftOut.has(id));
        await using built = await buildProject(project);
        await npm(built.dir, "run", "typecheck");
        await npm(built.dir, "test");

        await using connection = await connect(built.dir, {
          transport: project.server.transport === "stdio" ? "stdio" : "http",
        });
        const { client } = connection;
        const { name, version, instructions } = project.server;
        expect(client.getServerVersion()).toMatchObject({
          ...(name && { name }),
          ...(version && { version }),
        });
        expect(client.getInstructions() ?? "").toBe(instructions);
        await expectTools(client, kept(project.tools));
        await expectResources(client, kept(project.resources));
        await expectPrompts(client, kept(project.prompts));
        checked += kept([...project.tools, ...project.resources, ...project.prompts]).length;
      }),
      // Each run builds a server, so shrinking would take minutes.
      { seed: SEED + sdkTargets.indexOf(target), numRuns: 4, endOnFailure: true, unbiased: true },
    );
    expect(checked).toBeGreaterThan(100);
  },
);
