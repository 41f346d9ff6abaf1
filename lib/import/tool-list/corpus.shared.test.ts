import { readdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { compile } from "../../compile.ts";
import { connect } from "../../testing/connect.ts";
import { buildProject } from "../../testing/workspace.ts";
import { readImport } from "../read.ts";

const folder = new URL("../../../../shared/corpus/mcp-lists/", import.meta.url);

// The client remarks on each list that a server does not offer.
vi.spyOn(console, "debug").mockImplementation(() => {});

const sorted = (names: string[] = []) => names.toSorted();

/** One catalogue lists a tool's inputs as arguments. */
function contractOf({ name, description, inputSchema, arguments: listed = [] }: any) {
  const names = (inputs: any[]) => inputs.map((input) => input.name);
  return {
    name,
    description: description || undefined,
    inputs: inputSchema ? Object.keys(inputSchema.properties ?? {}) : names(listed),
    required: sorted(
      inputSchema ? inputSchema.required : names(listed.filter((input: any) => !input.optional)),
    ),
  };
}

const promptOf = ({ name, arguments: declared }: any) => [
  name,
  (declared ?? []).map((argument: any) => [argument.name, Boolean(argument.required)]),
];

test.each(readdirSync(folder).filter((name) => name.endsWith(".json")))(
  "%s comes back from a built server",
  async (file) => {
    const text = readFileSync(new URL(file, folder), "utf8");
    const read = readImport({ text, path: file });
    const built = read.ok ? read.value.build() : read;
    if (!built.ok) throw new Error(built.message);
    expect(compile(built.value.project).leftOut).toEqual([]);

    await using workspace = await buildProject(built.value.project);
    await using server = await connect(workspace.dir);
    const { client } = server;
    const { tools, resources, resourceTemplates, prompts } = JSON.parse(text);
    const distinct = tools.filter(
      (tool: any, index: number) =>
        tools.findIndex(({ name }: any) => name === tool.name) === index,
    );
    expect((await client.listTools()).tools.map(contractOf)).toEqual(distinct.map(contractOf));
    expect((await client.listPrompts()).prompts.map(promptOf)).toEqual(prompts.map(promptOf));
    const uris = (list: any[]) => list.map(({ uri, uriTemplate }) => uri ?? uriTemplate);
    expect(uris((await client.listResources()).resources)).toEqual(uris(resources));
    expect(uris((await client.listResourceTemplates()).resourceTemplates)).toEqual(
      uris(resourceTemplates),
    );
  },
);
