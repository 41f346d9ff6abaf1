import { expect, test } from "vitest";
import { renamed } from "../../testing/edits.ts";
import { exampleWith, objectOf } from "../../testing/projects/trees.ts";
import { setAt } from "../paths.ts";
import { exampleProject } from "../../project/starters/example.ts";

const text = { type: "string" };
const first = ["tools", 0, "input", "fields", 0];
const line = { id: "l", name: "Line", schema: objectOf({ id: text }) };
const lines = { type: "array", items: { type: "ref", schemaId: "l" } };
const lineId = ["schemas", 0, "schema", "fields", 0];
const handler = (code) => `export default ${code}`;

test.each([
  [
    "({ id }: Input) => get(id, { id }, a.id, `${id}`)",
    "ref",
    "({ ref }: Input) => get(ref, { id: ref }, a.id, `${ref}`)",
  ],
  ["({ id = '' }) => { const ref = id; }", "ref", "({ ref: id = '' }) => { const ref = id; }"],
  ["({ id }) => fetch(id)", "fetch", "({ fetch: id }) => fetch(id)"],
  ["({ id }) => id", "class", "({ class: id }) => id"],
  ["({ id }) => id", "a-b", '({ "a-b": id }) => id'],
  ["({ id: ref }) => ref", "ref", "({ ref }) => ref"],
  ["({ id }) => id.map((id: A) => id)", "ref", "({ ref }) => ref.map((ref: A) => ref)"],
  [
    "(input: Input) => [input.id, input?.['id'], other.id]",
    "ref",
    '(input: Input) => [input.ref, input?.["ref"], other.id]',
  ],
  ["(input) => input.id", "a b", '(input) => input["a b"]'],
  [
    "(input) => { const { id } = input; return id; }",
    "ref",
    "(input) => { const { ref } = input; return ref; }",
  ],
  ["({ x, ...rest }) => rest.id", "ref", "({ x, ...rest }) => rest.ref"],
  ["run; function run({ id }) { return id; }", "ref", "run; function run({ ref }) { return ref; }"],
  ["(input) => rows.map((input) => input.id)", "ref", "(input) => rows.map((input) => input.id)"],
  ["({ id }) => id(", "ref", "({ id }) => id("],
  ["({ id }) => id", "", "({ id }) => id"],
  ["({ id }) => id", "other", "({ id }) => id"],
])("%s, with id renamed to %j", (code, to, expected) => {
  const project = exampleWith({ input: objectOf({ id: text, other: text }), code: handler(code) });
  const [tool] = renamed(project, first, to).tools;
  expect(tool.input.fields[0].name).toBe(to);
  expect(tool.code).toBe(handler(expected));
});

test("a named schema's field is followed into each tool's code, defaults, reply and examples", () => {
  const toolWith = (key) => ({
    input: objectOf({
      id: text,
      lines: { ...lines, default: [{ [key]: "1" }], examples: [[{ [key]: "3" }]] },
    }),
    output: objectOf({ lines }),
    reply: `{ "lines":[ {"${key}":  "1"} ] }`,
    examples: [
      {
        arguments: { id: "1", lines: [{ [key]: "2" }] },
        result: { structuredContent: { lines: [{ [key]: "2" }] } },
      },
    ],
    code: handler(`({ id, lines }) => {
      for (const line of lines) log(line.${key}, lines[0].${key}, id);
      return { lines: lines.map((each) => ({ ${key}: each.${key} })) };
    }`),
  });
  const edited = renamed(exampleWith(toolWith("id"), [line]), lineId, "sku");
  expect(edited.tools[0]).toMatchObject(toolWith("sku"));
  expect(edited.tools[1]).toBe(exampleProject.tools[1]);
});

test("a recursive schema's field is followed at each level", () => {
  const node = { id: "l", name: "Line", schema: objectOf({ id: text, lines }) };
  const code = (key) =>
    handler(`({ top: { ${key}, lines } }) => [${key}, lines.map(({ ${key} }) => ${key})]`);
  const project = exampleWith({ input: objectOf({ top: lines.items }), code: code("id") }, [node]);
  expect(renamed(project, lineId, "sku").tools[0].code).toBe(code("sku"));
});

test("an output field is renamed where the handler returns it", () => {
  const { code } = renamed(exampleProject, ["tools", 0, "output", "fields", 0], "state").tools[0];
  expect(code).toContain(
    "const { status, eta } = findOrder(orderId);\n  return { state: status, eta };",
  );
});

test("a discriminator is renamed in its union and in every option", () => {
  const projectWith = (key) => {
    const tagged = (value) =>
      setAt(objectOf({ kind: { type: "literal", value } }), ["fields", 0, "name"], key);
    const options = [tagged("a"), { type: "ref", schemaId: "b" }];
    const pay = { type: "union", discriminator: key, options, default: { [key]: "b" } };
    return exampleWith({ input: objectOf({ pay }) }, [{ id: "b", name: "B", schema: tagged("b") }]);
  };
  expect(renamed(projectWith("kind"), lineId, "type")).toEqual(projectWith("type"));
});

test("in a union, only a value of the renamed option changes", () => {
  const options = [objectOf({ id: text }), objectOf({ id: { type: "number" } })];
  const items = {
    type: "array",
    items: { type: "union", options },
    default: [{ id: "a" }, { id: 1 }],
  };
  const path = [...first, "schema", "items", "options", 0, "fields", 0];
  const { input } = renamed(exampleWith({ input: objectOf({ items }) }), path, "name").tools[0];
  expect(input.fields[0].schema.default).toEqual([{ name: "a" }, { id: 1 }]);
});

test("an object's own rules follow, and its values do not", () => {
  const also = (key) => ({
    oneOf: [{ required: [key] }, { properties: { [key]: { const: "id" } } }],
    dependentRequired: { x: [key] },
  });
  const project = exampleWith({ input: { ...objectOf({ id: text }), also: also("id") } });
  expect(renamed(project, first, "ref").tools[0].input.also).toEqual(also("ref"));
});

test("imports follow a named schema", () => {
  const code = (name, constant, more = "") =>
    `import { type ${name}, ${constant} } from '../../schemas/${name}.js';\nlet a: ${name}[] = ${constant}.parse(b.Line);${more}`;
  const edited = (text) =>
    renamed(exampleWith({ code: text }, [line]), ["schemas", 0], "row item").tools[0].code;
  expect(edited(code("Line", "lineSchema"))).toBe(code("RowItem", "rowItemSchema"));
  expect(edited(code("Line", "lineSchema", "type RowItem = 1;"))).toContain(
    "{ type RowItem as Line, rowItemSchema }",
  );
});

test("a prompt's argument and a template's variable are followed into own code", () => {
  const prompted = setAt(
    exampleProject,
    ["prompts", 0, "code"],
    handler("({ orderId }) => [orderId]"),
  );
  expect(renamed(prompted, ["prompts", 0, "arguments", 0], "id").prompts[0].code).toBe(
    handler("({ id }) => [id]"),
  );
  const project = setAt(exampleProject, ["resources", 1, "text"], "{{orderId}}");
  expect(renamed(project, ["resources", 1], "orders://{id}", "uri").resources[1]).toMatchObject({
    text: "{{id}}",
    code: expect.stringContaining("findOrder(id)"),
  });
  expect(
    renamed(project, ["resources", 1], "orders://{shop}/{orderId}", "uri").resources[1].text,
  ).toBe("{{orderId}}");
});
